import pytest

from tests.rig.chromium import DefaultBrowser, Tab, open_chromium

# Slow, and large to install: `.ci/check-agents`, `check-editor` and `check-llm` run them.
collect_ignore = ["agents", "editor", "llama"]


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
