"""The second step: which folders Becki reads."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_tui.phrases import plural, short_path
from becki_tui.screens.first_run.step import Offer, Offers, Step
from becki_tui.widgets.text import MUTED, empty_state, line, text

if TYPE_CHECKING:
    from becki_core.agent.projects import Meant
    from becki_core.client.api import Api

_NONE_FOUND = empty_state(
    "No repository was found here, in ~/Repos or in ~/repos.",
    "Press [b]a[/] to choose a repository, your notes, or a folder that holds several.",
)


class _Found(NamedTuple):
    meant: "Meant"
    # Whether each known folder is watched, or was left out.
    known: dict[Path, bool]


class FoldersStep(Step):
    TITLE = "Folders"
    HEADING = "Which folders should Becki read?"
    INTRODUCTION = (
        "It reads their commits, notes and code, and writes nothing in them.\n"
        "Press [b]a[/] to add another."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add a folder", tooltip="Add a repository, notes, or a folder of them")
    ]

    def compose_step(self) -> ComposeResult:
        self._offers = Offers()
        self._meant: Meant = {}
        self._is_busy = False
        yield self._offers

    def arrive(self) -> None:
        self._offers.focus()
        self._look(None)

    def action_add(self) -> None:
        from becki_tui.widgets.folder_picker import FolderPicker

        picker = FolderPicker("Add a folder", "Add")
        self.app.push_screen(picker, lambda path: self._look(path) if path else None)

    def proceed(self) -> None:
        meant, ticked = self._meant, {own.key for own in self._offers.items if own.is_on}

        def add(api: "Api") -> None:
            from becki_core.agent import projects

            chosen = {place for own in meant.values() for place in own if place.path in ticked}
            projects.add(api, projects.narrow(api.home, meant, chosen))
            projects.hand_to_agent(api)

        if not self._is_busy:
            self._is_busy = True
            self.remark(text(f"Adding {plural(len(ticked), 'folder')}…", MUTED))
            self.app.write(add, self._added, self._fail, in_order=False)

    def _added(self, _: None) -> None:
        self._is_busy, self._meant = False, {}
        self.finish()

    def _fail(self, error: BeckiError) -> None:
        self._is_busy = False
        self.remark(error)

    def _look(self, folder: Path | None) -> None:
        """In the usual places, unless one is given."""

        def find(api: "Api") -> _Found:
            from becki_core.agent import folders, projects

            known = folders.all_folders(api.home, with_removed=True)
            meant = projects.find([folder] if folder else projects.usual_folders())
            return _Found(meant, {own.path: not own.removed for own in known})

        self._is_busy = True
        self.remark(text("Looking…", MUTED))
        self.app.read(
            self, find, lambda found: self._show(found, folder), self._fail, group=f"find {folder}"
        )

    def _show(self, found: _Found, picked: Path | None) -> None:
        self._is_busy = False
        self._meant |= found.meant
        new = [place.path for own in found.meant.values() for place in own]
        # To name a folder is to want it, even if it was left out before.
        wanted = {own.key: own.is_on for own in self._offers.items} | {picked: True}
        places = {place.path for own in self._meant.values() for place in own}
        offers: list[Offer | Content] = [
            Offer(path, path.name, short_path(path), wanted.get(path, path not in found.known))
            for path in sorted(places)
            if not found.known.get(path)
        ]
        offers += [
            text(" ✓  ", "$success") + line(f"{short_path(path)} is watched already", MUTED)
            for path, is_watched in found.known.items()
            if is_watched
        ]
        self._offers.offer(offers, _NONE_FOUND)
        self.remark(None)
        if picked and new:
            self._offers.go_to(new[0])
        elif picked:
            said = "holds no repository or notes yet. Any that are put there will be read."
            self.remark(line(f"{short_path(picked)} {said}", "$warning"))
