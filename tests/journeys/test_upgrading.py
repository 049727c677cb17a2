"""A reinstall under a running Becki, of which the installer's record is the one sign."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.rig.installation import call


@pytest.mark.anyio
async def test_a_reinstall_replaces_what_runs_once_and_an_uninstall_leaves_nothing(becki):
    record = becki.folder / "site/becki-0.1.0.dist-info/RECORD"
    record.parent.mkdir(parents=True)
    record.touch()
    becki.env["PYTHONPATH"] = str(record.parents[1])
    becki.say("start")
    home, agent = becki.home, becki.home.agent.read()["pid"]
    async with becki.agent() as old_proxy:
        await call(old_proxy, "becki_ingest", content="Before the upgrade.")
        record.write_text("Installed again.")
        with ThreadPoolExecutor() as pool:
            writes = pool.map(lambda n: becki.json("remember", f"Port {n} is taken."), range(3))
            await call(old_proxy, "becki_ingest", content="During the upgrade.")
            assert {own["status"] for own in writes} == {"stored"}
        assert (await call(old_proxy, "becki_list"))["total"] == 5
    assert home.server.log.read_text().count("server.started") == 2
    for process in (home.server, home.agent):
        assert process.is_running()
        assert process.installation().installed_at == record.stat().st_mtime_ns
    # The same process, so a user service still holds it.
    assert home.agent.read()["pid"] == agent

    reply = json.loads(becki.say("uninstall", "--purge", "--yes", "--json"))
    assert [own["part"] for own in reply["removed"]] == ["processes", "home"]
    assert list(home.folder.rglob("*")) == []
