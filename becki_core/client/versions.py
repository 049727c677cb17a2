"""What to tell a user whose server is of another release. Either way, the two go on working."""

from contextlib import suppress

from becki_core.model.errors import BeckiError
from becki_core.model.home import Home, write_private
from becki_core.model.installation import is_newer, plain_version
from becki_core.model.version import VERSION

UPGRADE = "Upgrade by installing Becki again."
# How every release's server begins its refusal of what it does not know.
_NOT_KNOWN = ("No route takes this", "There is no argument")


def outdated_note(server_version: str | None) -> str | None:
    if (version := plain_version(server_version)) and is_newer(version, VERSION):
        return f"The server runs Becki {version}, and this is {VERSION}."
    return None


def is_news(home: Home, note: str) -> bool:
    """True the first time that this home is to hear it."""
    with suppress(OSError, ValueError):
        if home.upgrade_note.read_text(encoding="utf-8") == note:
            return False
    with suppress(OSError, BeckiError):
        home.create()
        write_private(home.upgrade_note, note)
    return True


def explain_lack(error: BeckiError, server_version: str | None) -> None:
    """Adds to a refusal that an older server gave because it lacks a route or an argument."""
    version = plain_version(server_version)
    if version and is_newer(VERSION, version) and error.cause.startswith(_NOT_KNOWN):
        error.cause += f" The server runs Becki {version}, which is older than this {VERSION}."
        error.next_step = f"Have the server upgraded, or do without. {error.next_step}"
        error.args = (error.cause, error.next_step)
