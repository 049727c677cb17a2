"""Exporting the vault, and the doctor's report."""

import os
import re
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from becki_core.client.api import Api, Json
from becki_core.model.errors import ConflictError
from becki_core.model.exports import COUNTED
from becki_tui.phrases import describe_checks, describe_export, short_path
from becki_tui.screens.board import NO_MARK, Item
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.text import MUTED, lines, text
from becki_tui.widgets.tick import Tick

_EXPORT_IS = "The whole vault as one JSON file, which only you may read."
_DOCTOR_DOES = "Checks every part of Becki and each AI tool, and says how to mend what is wrong."
# The worst first.
_MARKS = {
    "fault": text("✗", "bold $error"),
    "warning": text("!", "bold $warning"),
    "skipped": text("○", MUTED),
    "ok": text("✓", "$success"),
}

UPKEEP = [
    Item("export", NO_MARK, "Export…", Content(), [text(_EXPORT_IS)], ["export"], "export"),
    Item("doctor", NO_MARK, "Doctor…", Content(), [text(_DOCTOR_DOES)], ["doctor"], "doctor"),
]


class ExportForm(Dialog[str]):
    """Gives a sentence on what was saved."""

    def __init__(self, vault: str | None = None) -> None:
        super().__init__(f"Export {vault or 'the vault'}", "Export")
        self._vault = vault
        name = "-".join(["becki", *re.findall(r"\w+", vault or "")])
        self._file = Input(f"~/{name}-{datetime.now().astimezone().date()}.json")
        self._replaces = Tick("Replace the file if it is there", classes="apart")

    def compose_fields(self) -> ComposeResult:
        yield from (Static(_EXPORT_IS, classes="label"), self._file, self._replaces)

    def action_accept(self) -> None:
        typed, replaces = self._file.value.strip(), self._replaces.value
        if typed:
            export = partial(_export, vault=self._vault, typed=typed, replaces=replaces)
            self.save(export, "Exporting", in_order=False)
        else:
            self.remark(text("Name a file first, or press esc.", "$warning"))


def _export(api: Api, vault: str | None, typed: str, replaces: bool) -> str:
    from becki_core.agent.vaults import vaults_beside_default
    from becki_core.client.transfer import save_export

    # Not by pathlib, which fails on a name that is too long, or a ~user who does not exist.
    path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111
    if os.path.isfile(path) and not replaces:  # noqa: PTH113
        raise ConflictError(f"{short_path(path)} is there.", "Rename yours, or tick Replace.")
    counts = save_export(Api(api.connection, vault), path).counts
    held = describe_export({str(section): counts[section] for section in COUNTED})
    others = [] if vault else vaults_beside_default(api)
    left_out = f" Other vaults are not in it: {', '.join(others)}. Export each in Vaults (key v)."
    return f"Saved {held} to {short_path(path)}.{left_out * bool(others)}"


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
