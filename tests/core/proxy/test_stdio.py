"""`becki-mcp` as a process, against a server that is already running."""

import json
import subprocess
import sys

import pytest
from mcp import MCPError

from becki_core.client.background import stop_all
from becki_core.client.state import open_state
from becki_core.model.home import Home
from becki_core.model.unfinished import unfinished_note
from scripts.generate import generated
from tests.rig.fake_secrets import fake_secrets
from tests.rig.installation import call
from tests.rig.waiting import eventually

MODERN = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}
HELLO = {"capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}


@pytest.fixture
def hosted(becki, server, alice):
    becki.env |= {"BECKI_URL": server.url, "BECKI_TOKEN": alice.token}
    return becki


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def ingest(number, content):
    return request(number, "tools/call", name="becki_ingest", arguments={"content": content})


def converse(becki, *messages):
    """Each reply by its id. Stdin closes as soon as the last message is sent."""
    lines = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
    said = becki.say(program="becki-mcp", stdin=b"\n".join(lines))
    return {reply["id"]: reply for reply in map(json.loads, said.splitlines())}


def test_an_agent_is_told_of_an_unfinished_restore(hosted):
    hosted.home.create()
    unfinished_note(hosted.home).touch()
    asked = request(1, "tools/call", name="becki_context", arguments={"query": "Sessions?"})
    reply = converse(hosted, asked)[1]["result"]["structuredContent"]
    assert reply["note"].startswith("A restore is not finished")


def test_generated_files_are_up_to_date():
    stale = [p.name for p, text in generated().items() if p.read_text(encoding="utf-8") != text]
    assert stale == [], "run `python scripts/generate.py`"


def test_it_answers_just_as_the_server_would(hosted, server, alice):
    messages = [
        request(0, "initialize", protocolVersion="2025-06-18", **HELLO),
        request(1, "initialize", protocolVersion="2031-01-01", **HELLO),
        request(2, "tools/list"),
        request(3, "ping"),
        request(4, "server/discover", _meta=MODERN),
        request(5, "tools/list", _meta=MODERN),
        request(6, "tools/call", name="becki_list", _meta=MODERN),
        request(7, "prompts/list"),
        request(8, "prompts/list", _meta=MODERN),
        request(9, "prompts/get", name="becki-why"),
        request(10, "prompts/get", name="becki-why", _meta=MODERN),
        request(11, "prompts/get", name="continue"),
        request(12, "prompts/get", name="continue", _meta=MODERN),
        request(13, "prompts/get", name="continue", arguments={"project": "none such"}),
        request(14, "prompts/get", name="guess"),
        request(15, "resources/list"),
        request(16, "resources/list", _meta=MODERN),
        request(17, "resources/templates/list"),
        request(18, "resources/templates/list", _meta=MODERN),
        request(19, "resources/read", uri="becki://statistics"),
        request(20, "resources/read", uri="becki://briefing", _meta=MODERN),
        request(21, "resources/read", uri="becki://rows/e_none"),
        request(22, "resources/read", uri="file:///guess"),
    ]
    replies = converse(hosted, *messages)
    for message in messages:
        headers = alice.headers | {"Accept": "application/json, text/event-stream"}
        if "_meta" in message["params"]:
            headers |= {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": message["method"]}
            name = message["params"].get("name") or message["params"].get("uri")
            headers |= {"Mcp-Name": name} if name else {}
        assert (
            replies[message["id"]] == server.http.post("/mcp", json=message, headers=headers).json()
        )


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_it_adds_the_agents_name_and_project(hosted, alice, mode):
    repository = hosted.repository("café shop")
    repository.commit("Start", file="src/a.py")
    async with hosted.agent("Çodex", cwd=repository.path / "src", mode=mode) as agent:
        assert len((await agent.list_tools()).tools) >= 9
        row = alice.row(
            (await call(agent, "becki_ingest", content="Use Redis.", kind="decision"))["row_id"]
        )
        resumed = (await agent.get_prompt("continue")).messages[0].content.text
        briefing = await agent.read_resource("becki://projects/caf%C3%A9%20shop/briefing")
        with pytest.raises(MCPError, match="SECRET_REFUSED"):
            await agent.read_resource(f"becki://rows/{fake_secrets()['github'][0]}")
        refused = await agent.call_tool("becki_ingest", {"content": fake_secrets()["github"][0]})
    assert (row["project"], row["origin"]["agent"]) == ("café shop", "Çodex")
    assert "has none in this project" in resumed
    assert row["row_id"] in briefing.contents[0].text
    assert not hosted.home.agent.is_running()
    assert refused.is_error
    assert refused.content[0].text.startswith("SECRET_REFUSED: ")


def test_odd_lines_are_answered_and_the_next_one_still_is(hosted, alice):
    replies = converse(
        hosted,
        b"not json",
        b"",
        b"[" * 100_000,
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
        request(1, "completion/complete"),
        ingest(2, "x" * 70_000),
        ingest(3, "x" * 5_000_000),
        ingest(4, "x" * 40_000_000),
        ingest("last", "a\0b \ud83d"),
    )
    assert replies[None]["error"]["code"] == -32700
    assert replies[1]["error"]["code"] == -32601
    assert "limit is 32,000" in replies[2]["result"]["content"][0]["text"]
    assert "4 MiB" in replies[3]["result"]["content"][0]["text"]
    assert "4 MiB" in replies[4]["error"]["message"]
    assert (
        alice.row(replies["last"]["result"]["structuredContent"]["row_id"])["content"]
        == "ab \ufffd"
    )


def test_with_stdin_closed_it_ends_and_starts_nothing(becki):
    assert converse(becki) == {}
    assert not becki.home.folder.exists()


def test_the_handshake_does_not_wait_for_a_server_that_is_starting(becki):
    starting = Home(becki.home.folder).server.claim()
    try:
        hello = request(0, "initialize", protocolVersion="2025-06-18", **HELLO)
        skill = request(3, "prompts/get", name="becki-code")
        lists = {1: "tools", 2: "prompts", 4: "resources", 5: "resources/templates"}
        listings = [request(number, f"{kind}/list") for number, kind in lists.items()]
        replies = converse(becki, hello, *listings, skill)
    finally:
        starting.release()
    assert replies[1]["result"]["tools"][0]["name"] == "becki_context"
    assert len(replies[2]["result"]["prompts"]) == 10
    assert replies[4]["result"]["resources"][0]["uri"] == "becki://briefing"
    assert len(replies[5]["result"]["resourceTemplates"]) == 2
    assert "becki_code(query)" in replies[3]["result"]["messages"][0]["content"]["text"]


@pytest.mark.anyio
async def test_it_starts_the_agent_of_a_home_that_was_set_up_and_ends_without_it(hosted):
    with open_state(hosted.home):
        pass
    async with hosted.agent() as agent:
        await agent.list_tools()
        eventually(hosted.home.agent.read)
        stop_all(hosted.home)
        await call(agent, "becki_list")
        eventually(hosted.home.agent.is_running)
    # With an agent at work, stdin's end is still the end of the proxy.
    assert converse(hosted) == {}
    assert hosted.home.agent.is_running()


def test_its_first_reply_needs_only_the_standard_library():
    script = (
        "import io, sys; before = set(sys.modules)\n"
        "from becki_core.proxy.main import Conversation\n"
        "Conversation(io.BytesIO(sys.argv[1].encode()), io.BytesIO()).run()\n"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(*loaded - sys.stdlib_module_names)"
    )
    hello = json.dumps(request(0, "initialize", protocolVersion="2025-06-18", **HELLO))
    assert subprocess.check_output([sys.executable, "-c", script, hello]).split() == [b"becki_core"]
