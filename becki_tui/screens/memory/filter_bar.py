"""Which entries are listed: the view, a word, and a value for each filter."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup
from textual.widgets import Input

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import ENTRY_KINDS, TASK_KINDS, Status
from becki_tui.phrases import label
from becki_tui.widgets.choice import PROJECT_KEY, Chip
from becki_tui.widgets.dialogs import Prompt
from becki_tui.widgets.frame import Link
from becki_tui.widgets.text import text

_STATUSES = {"": "live", **{str(own): str(own) for own in Status}, "all": "any status"}
_BETWEEN = "between"
# By how many days they go back.
_PERIODS = {
    "": "any time",
    "0": "today",
    "7": "past week",
    "30": "past month",
    "365": "past year",
    _BETWEEN: "between two dates…",
}
_TO = " to "
_ALL_VAULTS = {"": "all vaults"}


class DateChip(Chip[str]):
    def __init__(self) -> None:
        super().__init__("Date", _PERIODS, "", key="D", id="date")

    @property
    def bounds(self) -> dict[str, str]:
        if self.value.isdecimal():
            today = datetime.now().astimezone().date()
            return {"since": str(today - timedelta(days=int(self.value)))}
        since, _, until = self.value.partition(_TO)
        return {"since": since, "until": until or since}

    def chosen(self, value: str | None) -> None:
        if value != _BETWEEN:
            super().chosen(value)
            return
        hint = "One day, or the first and the last, as in 2026-03-02 2026-03-31."
        prompt = Prompt("Between", lambda _, typed: _read_days(typed), hint=hint, verb="Filter")
        self.app.push_screen(prompt, self.chosen)


class FilterBar(Container):
    def __init__(self) -> None:
        super().__init__()
        self.is_ledger = False
        self.words = Input(placeholder="/ Filter by a word", max_length=limits.NAME_CHARACTERS)
        self.project = Chip("Project", {"": "all projects"}, "", key=PROJECT_KEY, widest=14)
        self.vault = Chip("Vault", _ALL_VAULTS, "", key="V", widest=12)
        self.vault.display = False
        self.owner = Chip("Whose", {"me": "mine", "": "everyone's"}, "me", key="m", id="owner")
        self._kind = Chip("Kind", _kinds(ENTRY_KINDS, "all kinds"), "", key="K", id="kind")
        self._task_kind = Chip("Kind", _kinds(TASK_KINDS, "both kinds"), "", key="K", id="task")
        self.status = Chip("Status", _STATUSES, "", key="S", id="status")
        self.date = DateChip()

    @property
    def kind(self) -> Chip[str]:
        return self._task_kind if self.is_ledger else self._kind

    @property
    def is_set(self) -> bool:
        return bool(self.words.value) or any(chip.is_set for chip in self._narrowing())

    @property
    def wanted(self) -> dict[str, Any]:
        given: dict[str, Any] = {
            "kinds": self.kind.value,
            "project": self.project.value,
            "vault": self.vault.value,
            "words": self.words.value.strip(),
        }
        if self.is_ledger:
            given |= {"ledger": True, "owner": self.owner.value}
        else:
            given |= {"status": self.status.value, **self.date.bounds}
        return {name: value for name, value in given.items() if value}

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="views"):
            yield Link(text("Entries"), "screen.view(False)", "view entries")
            yield Link(text("Ledger"), "screen.view(True)", "view ledger")
            yield self.words
        with HorizontalGroup(id="chips"):
            yield from (
                self.owner,
                self._task_kind,
                self._kind,
                self.status,
                self.project,
                self.date,
                self.vault,
            )

    def on_mount(self) -> None:
        # Each has a key, and tab is left to go between the panes.
        for chip in self.query(Chip):
            chip.can_focus = False

    def show_view(self, *, is_ledger: bool) -> None:
        self.is_ledger = is_ledger
        self.set_class(is_ledger, "-ledger")

    def offer_vaults(self, names: list[str]) -> None:
        self.vault.options = _ALL_VAULTS | {name: name for name in names}
        self.vault.display = bool(names)
        if self.vault.value not in self.vault.options:
            self.vault.chosen("")

    def clear(self) -> None:
        self.words.value = ""
        for chip in self._narrowing():
            chip.reset()

    def _narrowing(self) -> Iterator[Chip[str]]:
        yield from (self.kind, self.project, self.vault)
        if not self.is_ledger:
            yield from (self.status, self.date)


def _kinds(kinds: tuple[str, ...], every: str) -> dict[str, str]:
    return {"": every} | {str(kind): label(kind) for kind in kinds}


def _read_days(typed: str) -> str:
    words = typed.replace(_TO, " ").split()
    with suppress(ValueError):
        if len(words) <= 2:
            return _TO.join(sorted({str(date.fromisoformat(word)) for word in words}))
    raise InvalidInputError("That is not one date or two.", "Write each as 2026-03-02.")
