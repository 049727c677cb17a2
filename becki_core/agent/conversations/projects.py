"""Which project a conversation belongs to, and whether it may be stored there."""

import os
from pathlib import Path

from becki_core.agent.folders import all_folders
from becki_core.client.api import Api
from becki_core.client.offline.outbox import is_passing
from becki_core.client.offline.routing import Whereabouts
from becki_core.model.errors import BeckiError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.sources import screen_name
from becki_core.sources.conversations import Conversation
from becki_core.sources.repositories import Workplace, routing_folder, workplace_at

# The repository, the project, and the folder that routing rules are held against.
_Place = tuple[Workplace | None, ProjectIdentity, str | None]


class Projects:
    """It asks git and the server once for each, so it is not to be kept for long."""

    def __init__(self, api: Api, rules: Rules, chosen: str | None = None) -> None:
        self._api, self._rules, self._chosen = api, rules, chosen
        self._workplaces: dict[str, Workplace | None] = {}
        self._names: dict[tuple[ProjectIdentity, str | None], str] = {}
        self._tops: dict[str, str | None] = {}

    def find(self, conversation: Conversation, fallback: str, former: str | None) -> str | None:
        """None if a rule keeps it out. `former`, where it went last, serves while offline."""
        rules, folders = self._rules, [own for own in conversation.folders if _is_path(own)]
        real = [Path(own).resolve().as_posix() for own in folders]
        workplaces = [self._workplace(folder) for folder in folders]
        if rules.refuses([], [*conversation.folders, *real]) or any(
            own and rules.stops(own.project) for own in workplaces
        ):
            return None
        named = screen_name(self._chosen or fallback) or "conversations"
        home, identity, folder = self._place([] if self._chosen else folders, named)
        if rules.stops(identity):
            return None
        if (seal := Whereabouts(identity, folder).seal(rules)) and former:
            former = former if Whereabouts(ProjectIdentity(former)).seal(rules) == seal else None
        if (identity, folder) not in self._names:
            self._names[identity, folder] = self._register(identity, folder, home, former)
        name = self._names[identity, folder]
        return None if rules.stops(ProjectIdentity(name)) else name

    def _place(self, folders: list[str], named: str) -> _Place:
        """Where it began, unless it ever went into a sealed vault's folder."""
        places = []
        for folder in folders:
            home = self._workplace(folder)
            if folder not in self._tops:
                self._tops[folder] = routing_folder(Path(folder), home)
            top = self._tops[folder]
            route = Whereabouts(home.project if home else None, top).route(self._rules)
            is_sealed = bool(route and route.sealed)
            place: _Place
            if home:
                place = (home, home.project, top)
            elif route and is_sealed:
                # The tool's own project is seen from outside. A folder has one project, which may
                # be that of its notes, so this one is listed below it.
                name = f"{named} ({route.vault})"
                place = (None, ProjectIdentity(name), f"{route.value.rstrip('/')}/{name}")
            else:
                place = (None, ProjectIdentity(named), None)
            if is_sealed:
                return place
            places.append(place)
        return places[0] if places else (None, ProjectIdentity(named), None)

    def _register(
        self,
        identity: ProjectIdentity,
        folder: str | None,
        at: Workplace | None,
        former: str | None,
    ) -> str:
        try:
            return str(self._api.place_project(identity, folder)["project"])
        except BeckiError as error:
            folders = all_folders(self._api.home)
            watched = next((own.project for own in folders if at and own.path == at.top), None)
            if is_passing(error) and not self._api.is_guest and (name := watched or former):
                return name
            raise

    def _workplace(self, folder: str) -> Workplace | None:
        if folder not in self._workplaces:
            # A subfolder or worktree may have been deleted since.
            places = (Path(folder), *Path(folder).parents)
            present = next((own for own in places if os.path.isdir(own)), None)  # noqa: PTH112
            self._workplaces[folder] = workplace_at(present) if present else None
        return self._workplaces[folder]


def _is_path(folder: str) -> bool:
    """On this machine: a transcript may come from another kind of system."""
    return folder.isprintable() and Path(folder).is_absolute()
