"""Looking for texts in whatever form they may have been kept."""

import base64
import re

# A stem lacks a word's end, and a key may have lost its start.
_PIECE = 12
_RUN = re.compile(rb"[a-z0-9_+/]{%d,}" % _PIECE)


def _forms(word):
    ends = {word[:_PIECE], word[-_PIECE:]}
    for raw in {own.encode() for end in ends for own in (end, end.lower())}:
        yield from (raw, raw.hex().encode())
        # Base64, at each of its three alignments.
        yield from (base64.b64encode(raw[skip:][:9]) for skip in range(3))


def traces(places, words):
    """{name: places} for each named word that one of the places, {name: bytes}, holds."""
    runs = {name: b" ".join(set(_RUN.findall(own.lower()))) for name, own in places.items()}
    everything = b" ".join(runs.values())
    found = {}
    for name, word in words.items():
        if forms := {own.lower() for own in _forms(word) if own.lower() in everything}:
            found[name] = [place for place in runs if any(own in runs[place] for own in forms)]
    return found


def files_under(folder):
    """Links are followed: as root, the database may lie outside the home."""
    for path in folder.iterdir():
        if path.is_dir():
            yield from files_under(path)
        elif path.is_file():
            yield path


def content_of(path):
    """Its name too. A file may go while it is looked at."""
    try:
        return bytes(path) + b" " + path.read_bytes().rstrip(b"\0")
    except FileNotFoundError:
        return b""


def files_holding(folder, word):
    return [path for path in files_under(folder) if word.encode() in content_of(path)]
