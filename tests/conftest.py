"""Fixtures on real parts: the embedded Postgres, the real models, a server on a real port."""

import gc
import os
import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
import structlog
from hypothesis import settings

from becki_core.connect import machine
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.language.models import Models
from becki_server.serving import background
from tests.rig.desktop import Desktop
from tests.rig.installation import Installation
from tests.rig.oauth import PASSWORD
from tests.rig.places import CACHE, PROJECT, reachable_folder
from tests.rig.repository import Repository
from tests.rig.server import Server, new_database
from tests.rig.sound_system import SoundSystem, cut_off

# For the workers, as the server sets it: with more threads, a fork during a product can hang.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A worker holds the models and every module, which Python would go through all the time.
gc.set_threshold(50_000)
# Or a shared server would review and draw the vaults of finished tests, at night all of them.
background._LOOK_SECONDS = 86_400
# A server in this process would otherwise log into the output of whichever command is being tested.
structlog.configure(logger_factory=structlog.stdlib.LoggerFactory())
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
# For a long search by hand: pytest --hypothesis-profile=long -o timeout=0 PATH
settings.register_profile(
    "long", database=None, deadline=None, max_examples=1_000, derandomize=False
)
settings.load_profile("quick")

_SLOWEST_FIRST = ("journeys", "hosted", "clients", "releases", "docs", "tui", "server")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as many tests mostly wait for another process."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """The slow ones first, so that no worker is left alone with one at the end."""

    def place(item):
        folder = item.path.relative_to(PROJECT / "tests").parts[0]
        return _SLOWEST_FIRST.index(folder) if folder in _SLOWEST_FIRST else len(_SLOWEST_FIRST)

    items.sort(key=place)


def _variables_of_clients():
    """Each names a place in which Becki would edit or read an AI tool's real files."""
    connect = Path(machine.__file__).parent
    texts = [(connect / name).read_text("utf-8") for name in ("clients.toml", "machine.py")]
    return set(re.findall(r"\$([A-Z][A-Z_]+)", "".join(texts)))


@pytest.fixture(scope="session", autouse=True)
def _nobodys_home():
    """No test sees the real home folder, git settings, Becki settings or AI tools' files."""
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        own = [name for name in os.environ if name.startswith(("BECKI_", "XDG_"))]
        for name in [*own, *_variables_of_clients()]:
            patch.delenv(name, raising=False)
        patch.setenv("USERPROFILE", home)
        patch.setenv("HOME", home)
        patch.setenv("BECKI_CACHE", str(CACHE))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
        patch.delenv("GIT_CONFIG_GLOBAL", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _nobodys_desktop(_nobodys_home):
    """No test hears the real sound system, or shows a notification."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PULSE_")]:
            patch.delenv(name)
        for name, value in cut_off(Path(folder)).items():
            patch.setenv(name, value)
        if sys.platform != "linux":
            # No variable hides the devices there.
            patch.setenv("BECKI_DETECT_CALLS", "off")
            patch.setenv("BECKI_MICROPHONE", "none that exists")
            patch.setenv("BECKI_SYSTEM_AUDIO", "off")
        yield


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def models():
    models = Models(CACHE)
    models.start()
    assert models.wait(), models.problem
    return models


@pytest.fixture(scope="session")
def postgres_url():
    with reachable_folder() as folder:
        postgres = EmbeddedPostgres(folder / "postgres", CACHE)
        try:
            yield postgres.start()
        finally:
            postgres.stop()


@pytest.fixture(scope="session")
def server(postgres_url, models):
    """Shared by most tests, each of which has users of its own."""
    with Server(new_database(postgres_url), models) as server:
        yield server


@pytest.fixture
def cold_server(postgres_url):
    """A server of its own, with no model loaded and no worker."""
    with Server(new_database(postgres_url), Models(CACHE), worker=False) as server:
        yield server


@pytest.fixture
def own_server(postgres_url, models):
    """Starts a server with the settings given, on a database of its own unless one is named."""
    with ExitStack() as servers:

        def start(database_url=None, **settings):
            url = database_url or new_database(postgres_url)
            return servers.enter_context(Server(url, models, **settings))

        yield start


@pytest.fixture
def alice(server):
    return server.new_user()


@pytest.fixture
def carol(server):
    """She has a password."""
    return server.new_user(PASSWORD)


@pytest.fixture
def bob(server):
    return server.new_user()


@pytest.fixture
def becki(models):
    """A fresh installation, driven as a user would: through its commands."""
    with reachable_folder() as folder, Installation(folder) as installation:
        yield installation


@pytest.fixture
def repository(tmp_path: Path):
    return Repository(tmp_path / "shop")


@pytest.fixture
def sound(monkeypatch):
    """A sound system of the test's own. Ask for it before `becki`, which copies the environment."""
    with SoundSystem() as sound:
        monkeypatch.setenv("PULSE_SERVER", sound.env["PULSE_SERVER"])
        yield sound


@pytest.fixture
def desktop(monkeypatch):
    """It shows notifications. Ask for it before `becki`, too."""
    with Desktop() as desktop:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", desktop.address)
        yield desktop
