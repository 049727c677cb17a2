import pytest

from tests.rig.chromium import DefaultBrowser, Tab, open_chromium

# Slow, and a gigabyte to install: `.ci/check-agents` runs them.
collect_ignore = ["agents"]


@pytest.fixture
async def chromium():
    async with open_chromium() as browser:
        yield browser


@pytest.fixture
async def tab(chromium, server):
    tab = await Tab.open(chromium, server.url)
    yield tab
    assert tab.errors == []


@pytest.fixture
def default_browser(tmp_path):
    return DefaultBrowser(tmp_path)
