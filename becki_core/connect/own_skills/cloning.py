"""Fetching a repository's latest commit. Nothing of it is checked out, so nothing of it can run."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from becki_core.model.errors import InvalidInputError, UnavailableError
from becki_core.sources.git.environment import git_environment
from becki_core.sources.git.process import Git
from becki_core.sources.repositories import git_complaint

_CLONE_SECONDS = 120
_PROTOCOLS = ("https", "http", "ssh", "git", "file")
_ADDRESS = re.compile(r"[\w+.-]+:(/{2}|:)|[^/]+@[^/]+:|[\w.-]{2,}:[^\\]|[^/]+:[^/]*@")
_PARTS = re.compile(r"(?P<scheme>\w+://)?(?P<user>.*@)?(?P<place>[^?#]*)(?P<query>.*)", re.DOTALL)
_NO_PROMPTS = {"GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never"}


def is_address(given: str) -> bool:
    return bool(_ADDRESS.match(given))


def public_part(address: str) -> str:
    """Without whatever may be a credential."""
    scheme, _, place, _ = _split(address)
    return scheme + place


@contextmanager
def cloned(address: str) -> Iterator[Git]:
    scheme, user, place, _ = _split(address)
    is_known = scheme.removesuffix("://") in _PROTOCOLS if scheme else "::" not in address
    if not is_known or "-" in (user[:1], place[:1]) or not address.isprintable():
        raise InvalidInputError(
            "That is not an address that Becki fetches from.",
            "Give a repository's https://, ssh://, git:// or file:// address, or git@HOST:PATH.",
        )
    with tempfile.TemporaryDirectory(prefix="becki-", ignore_cleanup_errors=True) as folder:
        _clone(address, Path(folder))
        with Git(Path(folder)) as git:
            yield git


def _clone(address: str, folder: Path) -> None:
    scheme, user, _, _ = _split(address)
    options = ["-c", f"core.hooksPath={os.devnull}"]
    if scheme.startswith("http") and ":" in user:
        # A helper would be handed the password to keep.
        options += ["-c", "credential.helper="]
    how = ["--quiet", "--depth=1", "--no-tags", "--no-checkout", "--template="]
    try:
        process = subprocess.Popen(
            ["git", *options, "clone", *how, "--", address, str(folder)],
            env=git_environment() | _NO_PROMPTS | {"GIT_ALLOW_PROTOCOL": ":".join(_PROTOCOLS)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            # Without a terminal, ssh has nowhere to ask.
            start_new_session=True,
        )
    except OSError as error:
        raise InvalidInputError(f"git cannot be run: {error.strerror}.", "Install it.") from None
    with process:
        try:
            _, errors = process.communicate(timeout=_CLONE_SECONDS)
        except subprocess.TimeoutExpired:
            raise UnavailableError(
                f"Fetching {public_part(address)} took over the limit of {_CLONE_SECONDS} seconds.",
                "Clone it yourself, and add the folder.",
            ) from None
        finally:
            _end(process)
    if process.returncode:
        complaint = git_complaint(_without_credentials(errors, address))
        raise InvalidInputError(
            f"git cannot fetch {public_part(address)}: {complaint}.",
            "Give the address of a whole repository that git can clone without asking anything,"
            " or clone it yourself and add the folder.",
        )


def _end(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _split(address: str) -> tuple[str, str, str, str]:
    if address.startswith("file://"):
        return "file://", "", address.removeprefix("file://"), ""
    parts = _PARTS.fullmatch(address)
    assert parts, "Each part may be empty."
    return parts["scheme"] or "", parts["user"] or "", parts["place"], parts["query"]


def _without_credentials(errors: bytes, address: str) -> bytes:
    """Piece by piece, as git may have split the address elsewhere."""
    _, user, _, query = _split(address)
    text = errors.decode(errors="replace")
    pieces = set(re.split(r"[:/@?&=#]", f"{user}:{query}:{unquote(user)}")) - {"", "git"}
    for piece in sorted(pieces, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(piece)}(?!\w)", "…", text)
    return text.encode()
