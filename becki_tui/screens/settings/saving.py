"""Saving memory to a file: a backup, or an export."""

import os
import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from becki_core.client.api import Api
from becki_core.model.errors import ConflictError, InvalidInputError
from becki_core.model.paths import expanded
from becki_tui.phrases import describe_backup, describe_export, short_path
from becki_tui.screens.board import NO_MARK, Item
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.text import MUTED, text
from becki_tui.widgets.tick import Tick

_BACKUP_IS = "All vaults that you own, in one file. It keeps what you forget later."
_RESTORING = "`becki restore FILE` brings it back."
_EXPORT_IS = "The whole vault as one JSON file, which only you may read."
_BACKUP_DETAILS = [text(_BACKUP_IS), text(_RESTORING, MUTED)]
SAVING = [
    Item("back_up", NO_MARK, "Back up…", Content(), _BACKUP_DETAILS, [], "back_up"),
    Item("export", NO_MARK, "Export…", Content(), [text(_EXPORT_IS)], [], "export"),
]
# It writes the file, and gives a sentence on what was saved.
_Writer = Callable[[Api, Path], str]


class _FileForm(Dialog[str]):
    def __init__(self, title: str, verb: str, about: str, name: str) -> None:
        """`name` has a place for the date."""
        super().__init__(title, verb)
        self._about = about
        self._file = Input(f"~/{name.format(datetime.now().astimezone().date())}")
        self._replaces = Tick("Replace the file if it is there", classes="apart")

    def compose_fields(self) -> ComposeResult:
        yield from (Static(self._about, classes="label"), self._file, self._replaces)

    def writer(self) -> _Writer:
        """With what the fields hold now."""
        raise NotImplementedError

    def action_accept(self) -> None:
        typed, replaces, write = self._file.value.strip(), self._replaces.value, self.writer()

        def work(api: Api) -> str:
            path = expanded(typed).absolute()
            # Not by pathlib, which fails on a name that is too long.
            if os.path.isfile(path) and not replaces:  # noqa: PTH113
                raise ConflictError(
                    f"{short_path(path)} is there.", "Rename yours, or tick Replace."
                )
            return write(api, path)

        if typed:
            self.save(work, in_order=False)
        else:
            self.remark(text("Name a file first, or press esc.", "$warning"))

    def tell_saved(self, result: str) -> None:
        self.app.say(result)


class BackupForm(_FileForm):
    def __init__(self) -> None:
        super().__init__("Back up your vaults", "Back up", _BACKUP_IS, "becki-{}.backup")
        self._passphrase = Input(placeholder="Passphrase; optional", password=True)
        self._again = Input(placeholder="The same again", password=True, classes="apart")

    def compose_fields(self) -> ComposeResult:
        yield from super().compose_fields()
        yield Static("A passphrase encrypts it. Nobody can recover one.", classes="label apart")
        yield from (self._passphrase, self._again)

    def writer(self) -> _Writer:
        return partial(_back_up, self._passphrase.value, self._again.value)


class ExportForm(_FileForm):
    def __init__(self, vault: str | None = None) -> None:
        name = "-".join(["becki", *re.findall(r"\w+", vault or ""), "{}.json"])
        super().__init__(f"Export {vault or 'the vault'}", "Export", _EXPORT_IS, name)
        self._vault = vault

    def writer(self) -> _Writer:
        return partial(_export, self._vault)


def _back_up(passphrase: str, again: str, api: Api, path: Path) -> str:
    from becki_core.backups.saving import back_up

    if passphrase != again:
        raise InvalidInputError("The two passphrases differ.", "Type the same one in both.")
    return " ".join(describe_backup(back_up(api, path, passphrase or None)))


def _export(vault: str | None, api: Api, path: Path) -> str:
    from becki_core.agent.vaults import vaults_beside_default
    from becki_core.client.transfer import save_export

    held = describe_export(save_export(Api(api.connection, vault), path).counts)
    others = [] if vault else vaults_beside_default(api)
    left_out = f" Other vaults are not in it: {', '.join(others)}. Export each in Vaults (key v)."
    return f"Saved {held} to {short_path(path)}.{left_out * bool(others)}"
