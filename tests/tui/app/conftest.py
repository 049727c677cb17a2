import shutil

import pytest

from becki_core.client import credentials
from becki_core.model.home import Home
from tests.rig.app import using_app


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user and a Becki home that have never been used."""
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "becki"))
    monkeypatch.chdir(tmp_path / "user")
    return Home.locate()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, so that no real AI tool or service manager is found."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def app(home, alice):
    """`async with app() as user`: the app, signed in as Alice."""
    home.create()
    login = credentials.Login(alice.server.url, credentials.PRIVATE_KINDS, alice.token)
    credentials.save_login(home, login)
    return using_app
