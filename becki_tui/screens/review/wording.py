"""A proposal in plain words."""

from typing import Any

from textual.content import Content

from becki_core.client.waiting import Busy
from becki_tui.phrases import ago
from becki_tui.widgets.rows import headline, kind_of
from becki_tui.widgets.text import MUTED, empty_state, text

Proposal = dict[str, Any]

_WORDS = {
    "supersede": (
        "Does the newer replace the older?",
        "The newer stands. The older {kind} is kept as history.",
    ),
    "resolve": (
        "Does the newer finish the older?",
        "The older {kind} is marked done, and stays readable.",
    ),
    "merge": (
        "Do these say the same?",
        "Only the newer stands. The older {kind} is kept as history.",
    ),
}
_OF_A_LATER_SERVER = ("Is this right?", "The older {kind} is closed, and stays readable.")
_BAR_CELLS = 16


def question(proposal: Proposal) -> Content:
    return text(_WORDS.get(proposal["type"], _OF_A_LATER_SERVER)[0], "bold")


def approving(proposal: Proposal) -> Content:
    effect = _WORDS.get(proposal["type"], _OF_A_LATER_SERVER)[1]
    return _choice("y Approve", "$success", effect.format(kind=kind_of(proposal["older"])))


def rejecting() -> Content:
    return _choice(
        "n Reject", "$error", "Both stay as they are, and Becki proposes fewer like this."
    )


def in_a_line(proposal: Proposal) -> Content:
    older = headline(proposal["older"]).truncate(60, ellipsis=True, pad=True)
    sort = text(f"{proposal['type']:<11}", MUTED)
    return Content.assemble(sort, older, text("  →  ", MUTED), headline(proposal["newer"]))


def progress(busy: Busy) -> Content:
    if not busy.total:
        return text(f"{busy.doing}…" + f" {busy.left:,} left" * bool(busy.left), "$secondary")
    done = _BAR_CELLS * (busy.total - busy.left) // busy.total
    return Content.assemble(
        text(f"{busy.doing} {'━' * done}", "$secondary"),
        text("─" * (_BAR_CELLS - done), "$line"),
        text(f" {busy.left:,} left", MUTED),
    )


def nothing_pending(review: dict[str, Any], *, is_filtered: bool) -> Content:
    if is_filtered:
        return empty_state("Nothing to review in this project.", "[b]esc[/] shows every project.")
    last = f", last {ago(review['last_pass'])}" if "last_pass" in review else ""
    return empty_state(
        "Nothing to review.",
        "Becki looks for what was replaced, finished or said twice\n"
        f"each night{last}. [b]l[/] looks now.",
    )


def _choice(key: str, colour: str, effect: str) -> Content:
    return text(f"{key:<11}", f"bold {colour}") + text(effect, MUTED)
