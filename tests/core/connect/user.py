"""A user's home folder on any platform, with Becki's own kept apart from it."""

import os
from pathlib import Path

from becki_core.connect.clients import client_states, install_clients, uninstall_clients
from becki_core.connect.machine import Machine
from becki_core.model.home import Home
from becki_core.model.settings import Settings

PROGRAM = "/opt/my tools/becki-mcp"


class User:
    def __init__(self, folder):
        self.home = folder / "üser"
        self.home.mkdir()
        self.becki = folder / "becki"
        self.machine = Machine(
            Settings(Home(self.becki), {}), "linux", self.home, {}, Path(PROGRAM)
        )

    def change(self, **fields):
        self.machine = self.machine._replace(**fields)

    def sign_in(self, url="https://becki.example"):
        self.change(settings=Settings(Home(self.becki), {"url": url, "token": "my_own_token"}))

    def write(self, name, content=""):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def folder(self, *names):
        for name in names:
            (self.home / name).mkdir(parents=True)

    def read(self, name):
        return (self.home / name).read_bytes().decode()

    def snapshot(self):
        return {
            path.relative_to(self.home).as_posix(): (
                path.lstat().st_mode,
                path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes(),
            )
            for folder, folders, files in os.walk(self.home)
            for path in (Path(folder, name) for name in folders + files)
        }

    def states(self):
        return {
            c["name"]: c["state"] for c in client_states(self.machine) if c["state"] != "not_found"
        }

    def install(self, *names, **options):
        return _without_problems(install_clients(self.machine, names, **options))

    def uninstall(self, *names, **options):
        return _without_problems(uninstall_clients(self.machine, names, **options))


def _without_problems(results):
    assert [result["problem"] for result in results if "problem" in result] == []
    return results
