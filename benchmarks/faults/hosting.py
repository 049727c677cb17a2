"""A laptop that is signed in to a hosted server, which has a separate worker."""

import socket
import threading
from contextlib import ExitStack, suppress

import httpx2

from becki_core.model.errors import BeckiError
from becki_server.database.embedded import EmbeddedPostgres
from benchmarks.faults.machine import Laptop
from benchmarks.faults.relay import Relay
from tests.rig.places import CACHE

_USER = "dev@example.com"


class Hosted(Laptop):
    """What dies on the host is started again, as a container's restart policy has it."""

    faults = (*Laptop.faults, "worker", "replies")

    def __init__(self, folder, disk):
        super().__init__(folder, disk)
        self.postgres_folder = disk / "host" / "postgres"
        self._postgres = EmbeddedPostgres(self.postgres_folder, CACHE)
        self._services, self._ending = {}, threading.Event()
        self._supervisor = threading.Thread(target=self._supervise, daemon=True)
        self._closing = ExitStack()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.relay = self._closing.enter_context(Relay(f"http://127.0.0.1:{self._port}"))

    def __exit__(self, *_):
        self._ending.set()
        if self._supervisor.is_alive():
            self._supervisor.join()
        super().__exit__()
        self._postgres.stop()
        self._closing.close()

    def start(self):
        self.host_env = self.env | {
            "BECKI_HOME": str(self.disk / "host"),
            "BECKI_DATABASE_URL": self._postgres.start(),
            "BECKI_PUBLIC_URL": self.relay.url,
            "BECKI_REQUESTS_PER_MINUTE": "0",
        }
        self.run("user", "add", _USER, program="becki-server", env=self.host_env)
        token = self.run("token", "create", _USER, program="becki-server", env=self.host_env)
        self._authorization = {"Authorization": f"Bearer {token.strip()}"}
        self._supervisor.start()
        self.insist("login", self.relay.url, "--token", token.strip(), "--send", "conversations")
        super().start()

    def process(self, name):
        return self._services.get(name) if name in ("server", "worker") else super().process(name)

    def from_elsewhere(self, tool, **arguments):
        """A call from the user's other machine, whose replies arrive. Whether it succeeded."""
        with suppress(httpx2.TransportError):
            path, headers = f"/api/v1/tools/{tool}", self._authorization
            return self.relay.behind.post(path, json=arguments, headers=headers).is_success
        return False

    def logs(self):
        return [*super().logs(), *(self.disk / "host").glob("*.log")]

    def _supervise(self):
        commands = {
            "server": ["serve", "--no-worker", f"--port={self._port}"],
            "worker": ["worker"],
        }
        while not self._ending.wait(0.5):
            with suppress(BeckiError):
                self._postgres.keep_up()
            for name, words in commands.items():
                if name not in self._services or self._services[name].poll() is not None:
                    with (self.disk / "host" / f"{name}.log").open("ab") as log:
                        self._services[name] = self.spawn(
                            "becki-server", *words, env=self.host_env, stdout=log, stderr=log
                        )
