import pytest

from becki_server.serving.listener import address, bind
from tests.clients.editor.code_server import CodeServer
from tests.clients.editor.workbench import Workbench


@pytest.fixture
def variables():
    return {}


@pytest.fixture
async def editor(becki, chromium, variables):
    # Whatever the editor would send to its maker goes to a port on which nothing listens.
    with bind("127.0.0.1", 0) as unheard, CodeServer(becki, address(unheard), variables) as server:
        server.wait()
        context = await chromium.new_context(viewport={"width": 1440, "height": 1000})
        await context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(120_000)
        workbench = Workbench(await context.new_page(), server)
        yield workbench
        await workbench.picture("last")
