"""`kill -9`, and nothing needs a manual step."""

import pytest

from becki_core.model.processes import postgres_process
from tests.rig.installation import call
from tests.rig.waiting import eventually


@pytest.mark.anyio
async def test_an_agent_carries_on_whatever_is_killed(becki):
    def postgres():
        return postgres_process(becki.home.postgres).pid

    faults = [
        lambda: becki.kill(becki.server_pid()),
        lambda: becki.kill(postgres()),
        lambda: becki.kill(becki.server_pid(), postgres()),
        lambda: becki.say("stop"),
    ]
    async with becki.agent() as agent:
        await call(agent, "becki_ingest", content="Before any fault.")
        for number, fault in enumerate(faults):
            fault()
            assert (await call(agent, "becki_ingest", content=f"After {number}."))[
                "status"
            ] == "stored"
        assert (await call(agent, "becki_list"))["total"] == len(faults) + 1


def test_stop_ends_a_postgres_that_its_server_left_behind(becki):
    becki.say("start")
    becki.kill(becki.server_pid())
    assert becki.json("status")["pids"]
    becki.say("stop")
    assert postgres_process(becki.home.postgres) is None


def test_a_backfill_killed_in_the_middle_finishes_once(becki):
    repository = becki.repository("shop")
    decided = b"Step %d\n\nWe decided to use Postgres instead of Redis, because it is simpler."
    repository.import_commits([(b"Step %d" if n % 50 else decided) % n for n in range(900)])
    becki.say("status", "--wait")
    becki.say("projects", "add", repository.path, "--background")
    assert eventually(lambda: becki.json("status")["work"]["pending"])
    agent = [becki.home.agent.read()["pid"]] if becki.home.agent.is_running() else []
    becki.kill(*agent, becki.server_pid())

    status = becki.json("status", "--wait")
    assert status["memory"]["sources"] == {"commit": 900}
    assert status["memory"]["entries"] == {"decision": 18}
    assert status["work"] == {"pending": 0, "pending_code": 0, "failed": 0, "oldest_seconds": 0}
