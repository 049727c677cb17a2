"""The network goes and comes back, and an agent's work is none the worse."""

import re

import pytest

from tests.rig.front import Front
from tests.rig.installation import call
from tests.rig.laptop import mirrored_text
from tests.rig.waiting import eventually


@pytest.mark.anyio
async def test_an_agent_works_through_an_outage(becki, server, alice):
    alice.remember("Sessions live in Postgres.", project="shop")
    with Front(server) as front:
        becki.say("login", front.url, "--token", alice.token)
        eventually(lambda: "Sessions live in Postgres." in mirrored_text(becki.home))
        becki.say("stop")
        front.fault = "down"
        async with becki.agent("codex") as agent:
            reply = await call(agent, "becki_ingest", content="Sessions last a week.")
            assert (reply["status"], becki.home.agent.is_running()) == ("queued", True)
            answer = await call(agent, "becki_context", query="sessions")
            assert (len(answer["results"]), "mirror" in answer["note"]) == (2, True)
            failed = await agent.call_tool("becki_briefing", {})
            assert failed.content[0].text.startswith("UNAVAILABLE: ")
        assert becki.say("remember", "The logo is green.").startswith("Queued.")
        said = " ".join(becki.say("ask", "logo").split())
        assert re.search("The logo is green.*`becki status` says why", said)

        becki.kill(becki.home.agent.read()["pid"])
        assert becki.json("outbox")["waiting"] == 2
        front.fault = None
        becki.say("start")
        eventually(lambda: "The logo is green." in mirrored_text(becki.home))
        becki.say("stop")
    said = [(row["content"], row["origin"].get("agent")) for row in alice.listed()]
    assert said[:2] == [("The logo is green.", "becki"), ("Sessions last a week.", "codex")]
    assert len(said) == 3
