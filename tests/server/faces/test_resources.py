import json
from urllib.parse import quote

import pytest
from mcp import Client, MCPError
from mcp.client.oauth import BearerAuth

from becki_server.accounts.caller import Scope
from tests.rig.fake_secrets import fake_secrets

pytestmark = pytest.mark.anyio


def connect(person, mode="auto"):
    return Client(f"{person.server.url}/mcp", auth=BearerAuth(person.token), mode=mode)


async def read(agent, uri):
    [content] = (await agent.read_resource(uri)).contents
    assert (content.uri, content.mime_type) == (uri, "application/json")
    return json.loads(content.text)


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_each_resource_is_its_operations_reply(alice, mode):
    project = "café / 店?"
    row_id = alice.remember("Sessions live in Postgres.", project=project)
    alice.remember("The blog is static.", project="blog")
    async with connect(alice, mode) as agent:
        listed = [own.uri for own in (await agent.list_resources()).resources]
        templates = (await agent.list_resource_templates()).resource_templates
        filled = [
            own.uri_template.format(project=quote(project, safe=""), row_id=row_id)
            for own in templates
        ]
        whole, projects, statistics, narrow, row = [
            await read(agent, uri) for uri in listed + filled
        ]
    assert whole == alice.call("briefing") != narrow
    assert narrow == alice.call("briefing", project=project)
    assert projects == {"projects": ["blog", project]}
    assert statistics["entries"] == {"decision": 2}
    assert row["row"] == alice.row(row_id)


async def test_a_wrong_address_is_told_what_is_wrong(alice, bob):
    secret = fake_secrets()["github"][0]
    failures = {
        "becki://guess": "NOT_FOUND: .* becki://briefing",
        "becki://projects//briefing": "NOT_FOUND: There is no resource",
        "becki://projects/none%00such/briefing": "NOT_FOUND: .*nonesuch",
        f"becki://rows/{bob.remember('Only Bob knows.')}": "NOT_FOUND",
        f"becki://rows/{'e' * 100}": "TOO_LARGE",
        f"becki://rows/{secret}": "SECRET_REFUSED",
    }
    async with connect(alice, "legacy") as agent:
        for uri, message in failures.items():
            with pytest.raises(MCPError, match=message) as raised:
                await agent.read_resource(uri)
            assert raised.value.error.code == -32602
            assert secret not in raised.value.error.model_dump_json()


async def test_reading_needs_the_scope(alice):
    async with connect(alice.with_scopes(Scope.WRITE)) as agent:
        for resource in (await agent.list_resources()).resources:
            with pytest.raises(MCPError, match="FORBIDDEN"):
                await agent.read_resource(resource.uri)
