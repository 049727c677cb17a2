"""The outcome of one check, and of one repair."""

from typing import Literal, NamedTuple

from becki_core.model.errors import BeckiError

# A warning is of something that Becki works without.
Status = Literal["ok", "warning", "fault", "skipped"]
REPAIR = "Run `becki doctor --repair`."


class Finding(NamedTuple):
    name: str
    status: Status
    detail: str
    fix: str = ""

    @classmethod
    def of(cls, name: str, error: BeckiError | OSError) -> "Finding":
        if isinstance(error, OSError):
            return cls(name, "fault", f"{error}.", "Make that file yours to read and write.")
        return cls(name, "fault", error.cause, error.next_step)


class Mending(NamedTuple):
    name: str
    checked: int
    mended: int
    note: str = ""
    # Empty for a part on this machine.
    vault: str = ""
    # Why it could not be checked.
    skipped: str = ""
