"""One Chromium for each file, as starting it and its software WebGL is most of the cost."""

from contextlib import AsyncExitStack

import pytest

from tests.rig.chromium import open_chromium
from tests.rig.neuravault import Viewer


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def browser(request):
    async with open_chromium(webgl=request.module.WEBGL) as browser:
        yield browser


@pytest.fixture
async def open_viewer(browser, server):
    """Opens a tab, which must end with no fault that the test has not taken away."""
    viewers = []
    async with AsyncExitStack() as pages:

        async def start(origin=server.url, **window):
            viewers.append(await Viewer.open(browser, origin, **window))
            pages.push_async_callback(viewers[-1].page.close)
            return viewers[-1]

        yield start
        assert [fault for viewer in viewers for fault in viewer.faults] == []


@pytest.fixture
async def viewer(open_viewer):
    return await open_viewer()
