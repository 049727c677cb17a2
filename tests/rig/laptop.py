"""A home in this process, signed in to a server that can be made to fail."""

from contextlib import closing, contextmanager, suppress

from becki_core.agent.mirror import sync_mirror
from becki_core.client import connection
from becki_core.client.api import Api
from becki_core.client.credentials import Login, save_login
from becki_core.client.offline.outbox import outbox_status
from becki_core.client.state import open_state
from becki_core.client.tools import call_tool
from becki_core.model.settings import Settings
from tests.rig.front import Front


class Laptop:
    def __init__(self, front):
        self.front = front
        self.settings = Settings.load()
        self.home = self.settings.home
        self.connection = connection.Connection(self.settings)

    def sign_in(self, person, url=None):
        save_login(self.home, Login(url or self.front.url, token=person.token))

    def call(self, tool, /, **arguments):
        return call_tool(self.connection, f"becki_{tool}", arguments)

    def sync(self):
        sync_mirror(Api(self.connection), self.home)

    def counts(self):
        return {state: count for state, count in outbox_status(self.home).items() if count}

    def backdate_outbox(self, days):
        with open_state(self.home) as state:
            state.execute("update outbox set queued_at = queued_at - ?", (days * 86_400,))

    @contextmanager
    def offline(self, fault="down"):
        self.front.fault = fault
        try:
            yield
        finally:
            self.front.fault = None


@contextmanager
def open_laptop(person, folder, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(folder / "höme"))
    monkeypatch.setattr(connection, "_HOSTED_RETRY_SECONDS", 0)
    with Front(person.server) as front, closing((laptop := Laptop(front)).connection):
        laptop.sign_in(person)
        # The test drains and syncs by itself, so no agent is to start.
        lock = laptop.home.agent.claim()
        yield laptop
        lock.release()


def mirrored_text(home):
    """Every name and text in the mirror."""
    parts = []
    for file in home.mirror.rglob("*"):
        parts.append(str(file.relative_to(home.mirror)))
        with suppress(OSError):
            parts.append(file.read_text(encoding="utf-8"))
    return "\n".join(parts)
