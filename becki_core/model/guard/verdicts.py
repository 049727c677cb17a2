"""Guard's reply, which the user's machine and the server put together in the same way."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from becki_core.model.guard.violations import Violation
from becki_core.model.rows import Row

# For an agent, whose context they fill.
MOST_VIOLATIONS = 50


class Reminders(TypedDict):
    reminders: list[Row]
    # For each cited decision that was replaced, the row that stands today.
    superseded: dict[str, str]


class GuardReply(TypedDict):
    violations: list[Violation]
    reminders: list[Row]
    # How many more violations there were.
    omitted: NotRequired[int]
    # What was not checked, and why.
    note: NotRequired[str]


def cited_by(violations: Sequence[Violation]) -> list[str]:
    return list(dict.fromkeys(own["decision"] for own in violations if "decision" in own))


def guard_reply(
    violations: Sequence[Violation], recalled: Reminders, most: int | None = None
) -> GuardReply:
    errors_first = sorted(violations, key=lambda own: own["severity"] != "error")
    reply = GuardReply(violations=errors_first[:most], reminders=recalled["reminders"])
    for own in reply["violations"]:
        if successor := recalled["superseded"].get(own.get("decision", "")):
            own["superseded_by"] = successor
    if omitted := len(violations) - len(reply["violations"]):
        reply["omitted"] = omitted
    return reply
