"""Which project a conversation belongs to, and whether it may be stored there."""

import os
from pathlib import Path

from becki_core.agent.folders import all_folders
from becki_core.client.api import Api
from becki_core.client.outbox import is_passing
from becki_core.model.errors import BeckiError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.sources import screen_name
from becki_core.sources.conversations import Conversation
from becki_core.sources.repositories import Workplace, workplace_at


class Projects:
    """It asks git and the server once for each, so it is not to be kept for long."""

    def __init__(self, api: Api, rules: Rules, chosen: str | None = None) -> None:
        self._api, self._rules, self._chosen = api, rules, chosen
        self._workplaces: dict[str, Workplace | None] = {}
        self._names: dict[ProjectIdentity, str] = {}

    def find(self, conversation: Conversation, fallback: str, former: str | None) -> str | None:
        """None if a rule keeps it out. `former`, where it went last, serves while offline."""
        rules, folders = self._rules, [own for own in conversation.folders if _is_path(own)]
        real = [Path(own).resolve().as_posix() for own in folders]
        workplaces = [self._workplace(folder) for folder in folders]
        if rules.refuses([], [*conversation.folders, *real]) or any(
            own and rules.stops(own.project) for own in workplaces
        ):
            return None
        home = workplaces[0] if workplaces and not self._chosen else None
        named = screen_name(self._chosen or fallback) or "conversations"
        identity = home.project if home else ProjectIdentity(named)
        if rules.stops(identity):
            return None
        if identity not in self._names:
            self._names[identity] = self._register(identity, home, former)
        name = self._names[identity]
        return None if rules.stops(ProjectIdentity(name)) else name

    def _register(self, identity: ProjectIdentity, at: Workplace | None, former: str | None) -> str:
        try:
            return self._api.register_project(identity)
        except BeckiError as error:
            folders = all_folders(self._api.home)
            watched = next((own.project for own in folders if at and own.path == at.top), None)
            if is_passing(error) and (name := watched or former):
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
