"""The outcome of one check."""

from typing import Literal, NamedTuple

from becki_core.model.errors import BeckiError

# A warning is of something that Becki works without.
Status = Literal["ok", "warning", "fault", "skipped"]


class Finding(NamedTuple):
    name: str
    status: Status
    detail: str
    fix: str = ""

    @classmethod
    def of(cls, name: str, error: BeckiError) -> "Finding":
        return cls(name, "fault", error.cause, error.next_step)
