"""Which hosted server this home is signed in to, and where its token is kept."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from urllib.parse import urlsplit

from becki_core.model.errors import ForbiddenError, InvalidInputError, UnauthorizedError
from becki_core.model.home import Home
from becki_core.model.kinds import SourceKind
from becki_core.model.login import is_loopback
from becki_core.model.settings import Settings
from becki_core.model.stored import read_stored, write_stored

# These stay on the machine until the user says otherwise.
PRIVATE_KINDS = (SourceKind.CODE, SourceKind.CONVERSATION, SourceKind.MEETING)
_KEYRING_SERVICE = "Becki"
_VERSION = 1


class Login(NamedTuple):
    url: str
    # Those of `PRIVATE_KINDS` that may go to it.
    sends: tuple[str, ...] = ()
    # None while it lies in the keyring.
    token: str | None = None
    # Differs for each sign-in, so that a running proxy notices a new token in the keyring.
    stamp: str = ""
    # It is one program's, in a home that has its own vault or sign-in, and may reach much less.
    is_guest: bool = False

    @property
    def withheld(self) -> list[SourceKind]:
        return [kind for kind in PRIVATE_KINDS if kind not in self.sends]


def current_login(settings: Settings) -> Login | None:
    """None means the local server. The settings override `becki login`."""
    if url := settings.get("url"):
        token = settings.get("token")
        if token is None:
            raise InvalidInputError(
                "BECKI_URL is set, and BECKI_TOKEN is not.",
                "Set it to an install token from that server.",
            )
        sends = private_kinds([settings.get("send") or ""])
        return Login(server_address(url), sends, checked_token(token), is_guest=is_guest(settings))
    return saved_login(settings.home)


def is_guest(settings: Settings) -> bool:
    """Whether this process's variables stand in for the way in that its home has."""
    home = settings.home
    if not (settings.get("url") and os.environ.get("BECKI_TOKEN")):
        return False
    return home.login.exists() or home.token.exists() or settings.is_in_file("token")


def saved_login(home: Home) -> Login | None:
    try:
        saved = read_stored(home.login, _VERSION)
        return Login(saved["url"], tuple(saved["sends"]), saved["token"], saved["stamp"])
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, KeyError, TypeError):
        raise InvalidInputError(
            f"{home.login} cannot be read.", "Delete it, and run `becki login URL` again."
        ) from None


def token_of(home: Home, login: Login) -> str:
    token = login.token
    if token is None:
        with suppress(Exception):  # Each keyring fails in ways of its own.
            token = _keyring().get_password(_KEYRING_SERVICE, str(home.folder))
    if token is None:
        raise UnauthorizedError(
            "The token cannot be read from the keyring.", "Unlock it, or run `becki login` again."
        )
    return token


def save_login(home: Home, login: Login) -> bool:
    """True if the token went to the keyring; else it is in a file that only the user can read."""
    home.create()
    home.note_python()
    login = login._replace(stamp=os.urandom(8).hex())
    if login.token:
        with suppress(Exception):  # There is no keyring, or it is locked.
            keyring = _keyring()
            keyring.set_password(_KEYRING_SERVICE, str(home.folder), login.token)
            # Read back, since the "null" keyring takes anything and keeps nothing.
            if keyring.get_password(_KEYRING_SERVICE, str(home.folder)) == login.token:
                login = login._replace(token=None)
    saved = {"url": login.url, "sends": login.sends, "token": login.token, "stamp": login.stamp}
    write_stored(home.login, _VERSION, saved)
    return login.token is None


def delete_login(home: Home, login: Login) -> None:
    if login.token is None:
        with suppress(Exception):
            _keyring().delete_password(_KEYRING_SERVICE, str(home.folder))
    home.login.unlink(missing_ok=True)


def server_address(given: str) -> str:
    """With or without its scheme and `/mcp`. A token never travels over a network unencrypted."""
    given = given.strip()
    try:
        parts = urlsplit(given if "://" in given else f"https://{given}")
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not given.isascii() or not given.isprintable() or {" ", "@"} & set(given):
        raise InvalidInputError("That is not a server's address.", "Write it as https://HOST.")
    if parts.scheme == "http" and not is_loopback(parts.hostname):
        raise InvalidInputError(
            f"{parts.hostname} would get your token unencrypted.", "Use its https:// address."
        )
    return f"{parts.scheme}://{parts.netloc.lower()}"


def checked_token(given: str) -> str:
    token = given.strip()
    if not (token.isascii() and token.isidentifier()):
        raise InvalidInputError(
            "That is not an install token.", "Make one on the server's account page."
        )
    return token


def private_kinds(given: list[str], already: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Those that are given and those that were on `already`; "none" switches the latter off."""
    named = {name.removesuffix("s") for name in " ".join(given).replace(",", " ").lower().split()}
    kinds = named - {"none"} if "none" in named else named.union(already)
    if kinds - set(PRIVATE_KINDS):
        raise InvalidInputError(
            "That is not something that can be switched on.",
            "Use code, conversations, meetings or none.",
        )
    return tuple(sorted(kinds))


def not_sent(kind: SourceKind) -> ForbiddenError:
    return ForbiddenError(
        f"This machine does not send {kind}s to the hosted server.",
        f"Switch that on with `becki login --send {kind}s`, or with BECKI_SEND={kind}s.",
    )


def _keyring() -> ModuleType:
    # Some agents start the proxy with an empty environment, and Linux's keyring is on this bus.
    if sys.platform == "linux" and (bus := Path(f"/run/user/{os.getuid()}/bus")).exists():
        os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", f"unix:path={bus}")
    import keyring

    return keyring
