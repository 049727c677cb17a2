"""The doctor's report."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from becki_core.client.api import Api, Json
from becki_tui.phrases import describe_checks
from becki_tui.screens.board import NO_MARK, Item
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.text import MUTED, lines, text

_DOCTOR_DOES = "Checks every part of Becki and each AI tool, and says how to mend what is wrong."
# The worst first.
_MARKS = {
    "fault": text("✗", "bold $error"),
    "warning": text("!", "bold $warning"),
    "skipped": text("○", MUTED),
    "ok": text("✓", "$success"),
}

DOCTOR = Item("doctor", NO_MARK, "Doctor…", Content(), [text(_DOCTOR_DOES)], ["doctor"], "doctor")


class DoctorReport(Dialog[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "examine", "Check again"),
        Binding("down,j", "read_on(1)", show=False),
        Binding("up,k", "read_on(-1)", show=False),
        Binding("pagedown,space", "read_on(10)", show=False),
        Binding("pageup", "read_on(-10)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__("The doctor's report", None)

    def compose_fields(self) -> ComposeResult:
        yield from ()

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "cancel", "esc")
        yield button("Check again", "examine", "r")

    def on_mount(self) -> None:
        self.action_examine()

    def action_examine(self) -> None:
        self.remark(text("Checking…", MUTED))
        self.app.read(self, _examine, self._show, self.remark)

    def _show(self, checks: list[Json]) -> None:
        page = self.query_one(VerticalScroll)
        page.remove_children()
        page.mount_all(map(_finding, sorted(checks, key=lambda c: [*_MARKS].index(c["status"]))))
        self.remark(text(describe_checks(checks), "bold"))


def _examine(_: Api) -> list[Json]:
    from becki_core.doctor.examination import examine

    return list(examine()["checks"])


def _finding(check: Json) -> HorizontalGroup:
    name = _MARKS[check["status"]] + text(f" {check['name']}", "bold")
    detail = text(check["detail"], "" if "fix" in check else MUTED)
    fix = text(check["fix"], "$secondary") if "fix" in check else None
    return HorizontalGroup(
        Static(name, classes="name"), Static(lines([detail, fix]), classes="said")
    )
