"""Holding the mirror's notes against its table, and its table against the vaults."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from becki_core.agent.mirror import sync_mirror
from becki_core.client.api import Api, Json
from becki_core.client.connection import OUTSIDE_SEALS
from becki_core.client.offline.mirror_notes import is_own_note, path_of
from becki_core.client.offline.mirror_store import MirrorStore, open_mirror, terms_of, vault_of
from becki_core.connect.machine import Machine
from becki_core.doctor.finding import REPAIR, Finding, Mending
from becki_core.model.home import Home

_BATCH = 200
_GARBLED = (ValueError, LookupError, TypeError, AttributeError)

# A vault's name and a row's id.
_Key = tuple[str, str]


def check_mirror(machine: Machine) -> list[Finding]:
    """It asks no server."""
    home = machine.home
    if not home.state.exists():
        return [Finding("mirror", "skipped", "There is none yet.")]
    garbled, altered = _damaged(home)
    if count := len(garbled) + len(altered) + len(_strays(home)):
        detail = f"Notes in {home.mirror} that are missing, altered or left over: {count:,}."
        return [Finding("mirror", "warning", detail, REPAIR)]
    return [Finding("mirror", "ok", "Its notes are as Becki wrote them.")]


def repair_mirror(api: Api) -> Mending:
    home = api.home
    garbled, altered = _damaged(home)
    with open_mirror(home) as mirror:
        unwritten = "update mirrored set is_written = 0 where vault = ? and row_id = ?"
        mirror.state.executemany(unwritten, altered)
        # Not by `remove`, which would delete whatever a garbled path names.
        mirror.state.executemany("delete from mirrored where vault = ? and row_id = ?", garbled)
    sync_mirror(api, home)
    with open_mirror(home) as mirror:
        vaults = list(mirror.positions)
    checked, wrong = 0, garbled | altered
    for vault in vaults:
        count, outdated = _compare(api, vault)
        checked, wrong = checked + count, wrong | outdated
        if outdated:
            with open_mirror(home) as mirror:
                mirror.remove((row_id for _, row_id in outdated), vault)
                # From its start, the feed brings every entry again.
                mirror.state.execute("update feeds set cursor = '' where vault = ?", (vault,))
            sync_mirror(api, home)
    for file in (strays := _strays(home)):
        file.unlink(missing_ok=True)
    return Mending("mirror", checked, len({row_id for _, row_id in wrong} | set(map(_id, strays))))


def _damaged(home: Home) -> tuple[set[_Key], set[_Key]]:
    """The rows that the table has garbled, and those whose note is not as it was written."""
    garbled, altered, after = set(), set(), 0
    query = (
        "select rowid, vault, row_id, path, terms, is_written, cast(row as blob) from mirrored"
        " where rowid > ? order by rowid limit ?"
    )
    while True:
        with open_mirror(home) as mirror:
            mirror.state.text_factory = lambda text: text.decode(errors="replace")
            batch = mirror.state.execute(query, (after, _BATCH)).fetchall()
            for _, vault, row_id, *listed, is_written, text in batch:
                note = _note(mirror, [vault, row_id, *listed], text)
                if note is None:
                    garbled.add((vault, row_id))
                elif is_written and not _holds(home.mirror / listed[0], note):
                    altered.add((vault, row_id))
        if not batch:
            return garbled, altered
        after = batch[-1][0]


def _note(mirror: MirrorStore, listed: list[str], text: bytes) -> str | None:
    with suppress(*_GARBLED):
        row = json.loads(text)
        if listed == [vault_of(row), row["row_id"], path_of(row), terms_of(row)]:
            return mirror.note_of(row)
    return None


def _holds(file: Path, note: str) -> bool:
    with suppress(OSError):
        return file.read_bytes() == note.encode()
    return False


def _strays(home: Home) -> list[Path]:
    """Notes of entries that the mirror no longer has, so that no forget would reach them."""
    # First, as a note is listed before it is written.
    files = list(home.mirror.glob("*/*.md"))
    with open_mirror(home) as mirror:
        known = {row_id for (row_id,) in mirror.state.execute("select row_id from mirrored")}
        return [file for file in files if _id(file) not in known and is_own_note(file)]


def _id(note: Path) -> str:
    return note.stem.rpartition(" ")[2]


def _compare(api: Api, vault: str) -> tuple[int, set[_Key]]:
    """How many entries the vault has, and those in which the table differs from it."""
    wanted: dict[str, int] = {}
    cursor = ""
    for page in _feed(api, vault, cursor):
        wanted |= {row["row_id"]: hash(json.dumps(row, sort_keys=True)) for row in page["rows"]}
        for gone in (*page["forgotten"], *page["removed"]):
            wanted.pop(gone, None)
        cursor = page["cursor"]
    sync_mirror(api, api.home)
    with open_mirror(api.home) as mirror:
        listed = mirror.state.execute("select row_id, row from mirrored where vault = ?", (vault,))
        held = {own: hash(json.dumps(json.loads(row), sort_keys=True)) for own, row in listed}
    differing = {row_id for row_id, _ in wanted.items() ^ held.items()}
    # What has changed meanwhile may differ rightly.
    for page in _feed(api, vault, cursor):
        differing -= {
            *(row["row_id"] for row in page["rows"]),
            *page["forgotten"],
            *page["removed"],
        }
    return len(wanted), {(vault, row_id) for row_id in differing}


def _feed(api: Api, vault: str, cursor: str) -> Iterator[Json]:
    while True:
        body = {"vault": vault, "cursor": cursor}
        page = api.connection.send("POST", "/api/v1/changes/rows", body, OUTSIDE_SEALS).body
        yield page
        if not page["more"]:
            return
        cursor = page["cursor"]
