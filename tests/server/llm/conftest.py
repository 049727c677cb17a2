import pytest

from tests.rig.model_host import ModelHost, server_with_endpoints
from tests.rig.server import new_database


@pytest.fixture(scope="module")
def llm_server(postgres_url, models):
    """With no worker, so that each test takes the turns itself."""
    with (
        ModelHost() as host,
        server_with_endpoints(
            new_database(postgres_url),
            models,
            worker=False,
            llm_url=host.url,
            llm_model="mock",
            llm_key="key-of-the-operator",
            llm_daily_calls=10,
        ) as server,
    ):
        yield server, host


@pytest.fixture
def host(llm_server):
    _, host = llm_server
    chat = host.chat
    yield host
    host.chat, host.fault = chat, None
    host.requests.clear()


@pytest.fixture
def dana(llm_server, host):
    return llm_server[0].new_user()
