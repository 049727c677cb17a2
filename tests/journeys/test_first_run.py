"""From an empty home, with every process real."""

import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from becki_core.model.processes import is_alive
from becki_server.serving.listener import address, bind
from tests.rig.fake_secrets import fake_secrets
from tests.rig.installation import call
from tests.rig.places import CACHE
from tests.rig.two_agents import replace_a_decision

DECIDED = "Move sessions\n\nWe decided to use Postgres instead of Redis, because it is simpler."


def cut_off(becki, unheard):
    """No network: every download goes to a port on which nothing listens."""
    for name in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"):
        becki.env |= {name: address(unheard), name.lower(): address(unheard)}
    becki.env |= {"NO_PROXY": "", "no_proxy": "", "BECKI_CACHE": str(becki.folder / "cache")}


def test_init_ends_with_a_briefing_and_finishes_a_long_history_behind_it(becki):
    sentence, key = fake_secrets()["github"]
    current, found = becki.repository("code/shop"), becki.repository("Repos/blog")
    commit = current.commit(DECIDED)
    current.commit(f"Fix CI\n\n{sentence}")
    found.import_commits([b"Post %d" % number for number in range(420)])

    said = becki.say("init", program="becki-mcp", cwd=current.path)
    assert "Hello, Dev." in said
    assert "300 of 420 commits" in said
    assert f"inferred from commit {commit[:10]}" in said
    snippet = json.loads(said[said.index("{") : said.index("\n}") + 2])["mcpServers"]["becki"]
    assert snippet["command"] == str(becki.scripts / "becki-mcp")
    assert snippet["env"]["BECKI_HOME"] == str(becki.home.folder)

    status = becki.json("status", "--wait")
    assert (status["memory"]["sources"], status["work"]["pending"]) == ({"commit": 422}, 0)
    assert "You are Dev." in becki.say("ask", "What does Becki know about me?")
    own_files = [path for path in becki.home.folder.iterdir() if path.is_file()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in own_files} == {0o600}
    assert not any(key.encode() in path.read_bytes() for path in own_files)
    assert key not in becki.dump()
    assert sorted(path.name for path in becki.user_home.iterdir()) == ["Repos", "code"]


@pytest.mark.anyio
async def test_two_agents_share_one_memory(becki):
    await replace_a_decision(becki)


def test_many_first_starts_make_one_server_and_stop_ends_it_all(becki):
    assert becki.json("status") | {"home": ""} == {
        "running": False,
        "server_url": None,
        "hosted": False,
        "pids": [],
        "home": "",
        "agent": False,
        "outbox": {"waiting": 0, "parked": 0, "elsewhere": 0},
        "projects": [],
        "watched": [],
        "paused": False,
    }
    with ThreadPoolExecutor(3) as pool:
        started = list(pool.map(lambda _: becki.json("start"), range(3)))
    assert len({status["server_url"] for status in started}) == 1
    assert "already running" in becki.run("serve", program="becki-server").stderr
    processes = [psutil.Process(pid) for pid in becki.json("status", "--wait")["pids"]]
    assert "postgres" in {process.name() for process in processes}
    becki.say("stop")
    assert not any(map(is_alive, processes))


@pytest.mark.anyio
async def test_with_no_network_the_tools_are_listed_and_a_write_is_queued(becki):
    online = dict(becki.env)
    with bind("127.0.0.1", 0) as unheard:
        cut_off(becki, unheard)
        async with becki.agent() as agent:
            assert (await agent.list_tools()).tools
            result = await agent.call_tool("becki_ingest", {"content": "Use Redis."})
        assert result.structured_content["status"] == "queued"
        assert "download" in result.structured_content["note"]
        done = becki.run("init")
        assert (done.returncode, "download" in done.stderr) == (1, True)
        becki.say("stop")
        assert becki.json("status")["outbox"]["waiting"] == 1
    becki.env = online
    assert [row["content"] for row in becki.json("list")["rows"]] == ["Use Redis."]


@pytest.mark.anyio
async def test_with_no_models_everything_is_stored_and_understood_later(becki):
    repository = becki.repository("shop")
    repository.commit(DECIDED)
    with bind("127.0.0.1", 0) as unheard:
        cut_off(becki, unheard)
        (becki.folder / "cache").mkdir()
        (becki.folder / "cache/postgres").symlink_to(CACHE / "postgres")
        assert "words alone" in becki.say("init", cwd=repository.path)
        async with becki.agent() as agent:
            answer = await call(agent, "becki_context", query="Why Postgres?")
        assert answer["results"][0]["content"] == DECIDED
        assert "words alone" in answer["note"]
        shutil.copytree(CACHE / "models", becki.folder / "cache/models", dirs_exist_ok=True)
        becki.say("stop")
        assert becki.json("status", "--wait")["memory"]["entries"] == {"decision": 1}
