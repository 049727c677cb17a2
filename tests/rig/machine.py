"""The user's machine in this process, against a real server."""

from becki_core.agent import projects
from becki_core.agent.folders import all_folders
from becki_core.agent.sync import sync_folder
from becki_core.agent.watched import discover
from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.model.home import Home
from becki_core.model.settings import Settings


class Machine:
    """It keeps what it sent."""

    def __init__(self, person, folder, **settings):
        self.home = Home(folder)
        self.sent = []
        login = {"url": person.server.url, "token": person.token}
        connection = Connection(Settings(self.home, login | settings))
        send = connection.send
        connection.send = lambda *request, **how: self.sent.append(request) or send(*request, **how)
        self.api = Api(connection)

    def add(self, path, newest=None):
        """The first folder that was found there, once it has been read."""
        added = projects.add(self.api, projects.find([path]))
        for folder in added:
            sync_folder(self.api, folder, newest)
        return next((own for own in all_folders(self.home) if own.path == added[0].path), None)

    def sync(self):
        """What the agent does when it wakes."""
        self.api.refresh_rules()
        discover(self.home)
        for folder in all_folders(self.home):
            assert sync_folder(self.api, folder)

    def described(self):
        return projects.describe(self.home)["projects"]


def held(person, kind):
    """Each source of this kind, with its `rows`, oldest first."""
    found, cursor = [], ""
    while cursor is not None:
        page = person.call("read", source_kind=kind, cursor=cursor)
        found, cursor = found + page["sources"], page.get("next_cursor")
    return [own | {"rows": person.call("read", source_id=own["id"])["rows"]} for own in found[::-1]]


def texts(person, kind):
    """By ref."""
    return {own["ref"]: "\n".join(r["content"] for r in own["rows"]) for own in held(person, kind)}


def count(person, kind):
    return person.get("status")["memory"]["sources"].get(kind, 0)
