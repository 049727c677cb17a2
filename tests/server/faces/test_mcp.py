import json

import pytest
from mcp import Client, MCPError
from mcp.client.oauth import BearerAuth

from becki_core.model.own_output import strip_own_output
from becki_core.model.skills import shipped_skills
from becki_server.mcp.tools import describe
from becki_server.operations.catalogue import CONNECTOR_TOOLS, TOOLS
from tests.rig.installation import call
from tests.rig.server import Server, new_database

pytestmark = pytest.mark.anyio

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
ACCEPT = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


@pytest.fixture(params=["legacy", "auto"])
def connect(request, server, alice):
    return lambda: Client(f"{server.url}/mcp", auth=BearerAuth(alice.token), mode=request.param)


async def test_tools_and_routes_give_the_same_reply(connect, alice):
    async with connect() as agent:
        await call(agent, "becki_ingest", content="Sessions live in Postgres.", tags='["a"]')
        reply = await call(agent, "becki_context", query="sessions", limit="5")
    assert reply == alice.call("context", query="sessions")
    assert reply["status"] == "found"


async def test_every_tool_is_flat_annotated_and_says_when_to_call_it(connect):
    async with connect() as agent:
        tools = (await agent.list_tools()).tools
    assert [tool.name for tool in tools] == [operation.name for operation in TOOLS]
    for tool in tools:
        hints = tool.annotations
        assert None not in (hints.read_only_hint, hints.destructive_hint, hints.open_world_hint)
        assert "Call it" in tool.description
        assert not any(word in json.dumps(tool.input_schema) for word in ("$ref", "anyOf"))
    assert [tool.name for tool in tools if tool.annotations.destructive_hint] == ["becki_forget"]


def test_even_a_connectors_tool_list_is_short():
    tools = [describe(operation) for operation in (*TOOLS, *CONNECTOR_TOOLS)]
    sent = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
    assert len(json.dumps(sent)) < 14_000


async def test_a_failure_is_a_tool_error_with_code_cause_and_next_step(connect):
    async with connect() as agent:
        result = await agent.call_tool("becki_why", {"id": "e_1"})
        with pytest.raises(MCPError, match="Use one of: becki_context"):
            await agent.call_tool("becki_guess", {})
    assert result.is_error
    assert (
        result.content[0].text
        == "INVALID_INPUT: There is no argument `id`. Use only: row_id, version."
    )


def test_a_lone_surrogate_is_stored_cleaned(server, alice):
    params = {"name": "becki_ingest", "arguments": {"content": "half \ud83d"}}
    body = json.dumps(PING | {"method": "tools/call", "params": params})
    server.http.post("/mcp", content=body, headers=ACCEPT | alice.headers)
    assert alice.listed()[0]["content"] == "half \ufffd"


def test_the_public_host_is_served_and_other_sites_are_not(postgres_url, models):
    with Server(new_database(postgres_url), models, public_url="https://becki.example") as server:
        headers = ACCEPT | server.new_user().headers

        def status(path="/mcp", **more):
            return server.http.post(path, json=PING, headers=headers | more).status_code

        assert (
            status() == status(Host="becki.example") == status("/mcp/", Host="becki.example") == 200
        )
        assert status(Host="rebound.example") == 421
        assert status(Origin="https://other.example") == 403


def test_a_body_that_is_not_json_is_a_parse_error(server, alice):
    response = server.http.post("/mcp", content=b"{", headers=ACCEPT | alice.headers)
    assert (response.status_code, response.json()["error"]["code"]) == (400, -32700)


async def test_each_skill_is_a_prompt_that_is_never_stored(connect):
    async with connect() as agent:
        first, *others = (await agent.list_prompts()).prompts
        for prompt, skill in zip(others, shipped_skills(), strict=True):
            text = (await agent.get_prompt(prompt.name)).messages[0].content.text
            assert (prompt.description, strip_own_output(text)) == (skill.description, "")
            assert skill.body in text
        with pytest.raises(MCPError, match="Use one of: continue, becki-capture"):
            await agent.get_prompt("../guess")
    assert (first.name, [(own.name, own.required) for own in first.arguments]) == (
        "continue",
        [("project", False)],
    )
