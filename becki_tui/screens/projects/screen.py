"""The page of projects, and what its keys do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from becki_core.agent import backfills, projects
from becki_core.agent.folders import Progress
from becki_core.agent.watched import unwatch
from becki_core.client.api import Api
from becki_core.model.errors import BeckiError
from becki_tui.phrases import describe_contents, plural, short_path, vault_of
from becki_tui.screens.page import Page
from becki_tui.screens.projects import changes
from becki_tui.screens.projects.items import Item, details, draw, list_items
from becki_tui.widgets.backfill import BackfillMeter, Surveyed, is_due
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import MUTED, empty_state, line, lines, text

_NAMED_BEFORE_ADDING = 8
_NO_FOLDERS = empty_state(
    "Becki reads no folder yet.",
    "Press [b]a[/] and choose a repository, your notes, or a folder that holds several."
    " Becki writes nothing in them.",
)


class ProjectsScreen(Page):
    CSS_PATH = "projects.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add", tooltip="Add a repository, notes, or a folder of them"),
        Binding("space", "switch", "On/off", tooltip="Switch this project on or off"),
        Binding("r", "sync", "Re-sync", tooltip="Compare it with the vault afresh, or resume it"),
        Binding("c", "cancel", "Cancel", tooltip="Cancel its backfill; what was read stays"),
        Binding("d", "remove", "Remove", tooltip="Stop watching it; what was read stays"),
        Binding("D", "purge", "Purge", tooltip="Delete all that it holds, after a preview"),
        Binding("s", "share", "Code", show=False, tooltip="Share its code with the server, or not"),
        Binding("v", "route", "Vault", show=False, tooltip="Send its memory to another vault"),
        Binding("R", "sync_all", "Re-sync all", show=False, tooltip="Re-sync every folder"),
        Binding("escape", "focus('ItemList')", show=False),
    ]

    def compose_body(self) -> ComposeResult:
        self._survey: dict[str, Any] = {}
        self._held: dict[str, list[str]] = {}
        self._list: ItemList[Item] = ItemList(lambda item: item.path or item.name, draw)
        self._list.add_class("pane").border_title = "Projects"
        self._details, self._meter = Static(), BackfillMeter("pane")
        self._meter.border_title = "Backfill"
        self._pane = VerticalScroll(self._details, id="details", classes="pane")
        yield Container(self._list, self._pane, id="projects")
        yield self._meter

    def reload(self) -> None:
        def take(held: dict[str, list[str]]) -> None:
            self._held = held

        self._meter.reload()
        if not self.app.vaults:
            take({})
        elif not self.app.health.problem:
            self.app.read(self, Api.projects_by_vault, take, lambda _: None, group="vaults")

    def on_surveyed(self, event: Surveyed) -> None:
        self._survey = event.survey
        known = self.app.health.status.get("memory", {}).get("projects", [])
        self._list.show(list_items(self._survey, known, self._held), _NO_FOLDERS)
        self.on_moved()

    def on_moved(self) -> None:
        item = self._list.current
        self._pane.display = item is not None
        if item:
            self._pane.border_title = line(item.name)
            has_vaults = bool(self.app.vaults)
            self._details.update(details(item, self._sends_code(item), has_vaults=has_vaults))

    def on_chosen(self) -> None:
        self._pane.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        item = self._list.current
        if item is None:
            return action not in (
                "switch",
                "sync",
                "sync_all",
                "cancel",
                "remove",
                "purge",
                "share",
                "route",
            )
        is_folder, is_project = item.kind == "folder", item.kind != "root"
        return {
            "switch": is_project,
            "sync": is_folder and item.facts["on"],
            "cancel": is_folder and is_due(item.facts),
            "remove": bool(item.path),
            "purge": is_project,
            "route": is_project and bool(self.app.vaults),
            "share": item.facts.get("kind") == "repository" and self._sends_code(item) is not None,
        }.get(action, True)

    def action_add(self, start: Path | None = None) -> None:
        from becki_tui.widgets.folder_picker import FolderPicker

        def look_into(path: Path | None) -> None:
            if path:
                failed = partial(self._pick_again, path)
                self.app.read(
                    self, lambda _: projects.find([path]), self._offer, failed, group="add"
                )

        self.app.push_screen(FolderPicker("Add a folder", "Add", start), look_into)

    def action_switch(self) -> None:
        item = self._item
        self.app.write(lambda api: changes.switch(api, item.name))

    def action_sync(self) -> None:
        item = self._item
        self._change(lambda api: changes.sync(api, item.path), f"Reading {item.name} again.")

    def action_sync_all(self) -> None:
        self._change(changes.sync, "Reading every folder again.")

    def action_cancel(self) -> None:
        item = self._item
        said = f"Cancelled. What was read of {item.name} stays, and r resumes."
        self._change(lambda api: backfills.cancel(Progress(api.home, Path(item.path))), said)

    def action_remove(self) -> None:
        item, paths = self._item, (Path(own["path"]) for own in self._survey["projects"])
        inside = sum(Path(item.path) in path.parents for path in paths)
        what = short_path(item.path) + f", with the {plural(inside, 'project')} in it," * bool(
            inside
        )
        detail = f"{what} is read no more. Your files stay as they are, and so does the vault."
        self._confirm(
            Confirm("Stop watching this folder?", detail, "Remove"),
            lambda api: unwatch(api.home, item.path),
            f"{short_path(item.path)} is no longer watched.",
        )

    def action_purge(self) -> None:
        name = self._item.name
        others = ", ".join(vault for vault, names in self._held.items() if name in names)

        def ask(held: list[dict[str, Any]]) -> None:
            detail = (
                f"{name} holds {describe_contents(held[0]['contents'])}.\n\n"
                "All of that is deleted for good."
                " The project is switched off, so that no other machine fills it again."
                " Your files stay as they are."
                + f" So does what it has in {others}."
                * bool(others)
            )
            self._confirm(
                Confirm("Purge this project?", detail, "Delete for good"),
                lambda api: projects.purge(api, name, confirmed=True),
                f"All that {name} held is deleted.",
            )

        self.app.read(
            self, lambda api: projects.purge(api, name, confirmed=False), ask, group="purge"
        )

    def action_route(self) -> None:
        from becki_tui.widgets.moving import route_project

        route_project(self.app, self._item.name, vault_of(self._item.facts))

    def action_share(self) -> None:
        name, on = self._item.name, not self._sends_code(self._item)
        if self._survey["sends_all_code"]:
            self.app.say("This machine sends the code of every project. Change that in Settings.")
            return
        server = self.app.health.hosted_at
        shares = f"The code of {name} goes to {server}, whose operator can read it."
        ends = f"The code of {name} is deleted from {server}. Its commits and notes stay."
        self._confirm(
            Confirm("Share this code?", shares, "Share", is_grave=False)
            if on
            else Confirm("Stop sharing this code?", ends, "Delete there"),
            lambda api: changes.share_code(api, name, on=on),
            f"{name} sends its code to the server."
            if on
            else f"{name} has no code on the server, unless in a vault that others share.",
        )

    @property
    def _item(self) -> Item:
        assert self._list.current, "`check_action` has seen to that."
        return self._list.current

    def _sends_code(self, item: Item) -> bool | None:
        is_sent = self._survey["sends_all_code"] or "sends_code" in item.facts
        return is_sent if self._survey["is_hosted"] else None

    def _change(self, work: Callable[[Api], object], said: str) -> None:
        self.app.write(work, lambda _: self.app.say(said))

    def _confirm(self, question: Confirm, work: Callable[[Api], object], said: str) -> None:
        self._ask(question, lambda is_sure: self._change(work, said) if is_sure else None)

    def _ask(self, question: Confirm, then: Callable[[bool | None], None]) -> None:
        """Not over another page, to which the user went while the server was asked."""
        if self.is_active:
            self.app.push_screen(question, then)

    def _offer(self, meant: projects.Meant) -> None:
        """What is not simply the folder that was chosen is shown first."""
        ((root, places),) = meant.items()

        def add(is_sure: bool | None) -> None:
            if is_sure:
                self.app.say(f"Adding {short_path(root)}…")
                failed = partial(self._pick_again, root)
                self.app.write(lambda api: changes.add(api, meant), failed=failed, in_order=False)

        if [place.path for place in places] == [root]:
            add(True)
            return
        named: list[Content] = [line(short_path(own.path)) for own in places[:_NAMED_BEFORE_ADDING]]
        if more := len(places) - len(named):
            named.append(text(f"and {more:,} more", MUTED))
        later = f"What is cloned or made in {short_path(root)} later is read too."
        detail = lines(
            [
                *(named or [text("It holds no repository and no notes yet.")]),
                Content(),
                text(later, MUTED),
            ]
        )
        question = f"Read {plural(len(places), 'folder')}?" if places else "Watch this folder?"
        self._ask(Confirm(question, detail, "Add", is_grave=False), add)

    def _pick_again(self, path: Path, error: BeckiError) -> None:
        self.app.complain(error)
        if self.is_active:
            self.action_add(path)
