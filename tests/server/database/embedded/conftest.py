import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from becki_core.model.home import OUTSIDE
from becki_server.database.embedded import EmbeddedPostgres
from tests.rig.places import CACHE


@pytest.fixture
def place():
    """A short folder that any user can pass through, which pytest's own is not."""
    place = Path(tempfile.mkdtemp(prefix="pg-", dir="/tmp")).resolve()
    place.chmod(0o711)
    had_outside = OUTSIDE.exists()
    yield place
    for identity in list(place.rglob("postgres/id")):
        EmbeddedPostgres(identity.parent, CACHE).stop()
        shutil.rmtree(OUTSIDE / identity.read_text(encoding="utf-8"), ignore_errors=True)
    shutil.rmtree(place)
    if not had_outside:
        with suppress(OSError):
            OUTSIDE.rmdir()


@pytest.fixture
def folder(place):
    return place / "home" / "postgres"


@pytest.fixture
def postgres(folder):
    return EmbeddedPostgres(folder, CACHE)
