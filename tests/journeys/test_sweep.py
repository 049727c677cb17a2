"""Secrets never arrive and forgotten text leaves no trace, whichever way they came in."""

import json
import subprocess
from contextlib import closing

import pytest

from becki_core.model.errors import BeckiError
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.transactions import connect
from tests.rig import ways_in
from tests.rig.model_host import ModelHost
from tests.rig.places import CACHE
from tests.rig.server import run_sql
from tests.rig.traces import content_of, files_under, traces
from tests.rig.waiting import eventually

QUOTING_FAILURE = """
    create function fail() returns trigger language plpgsql as
    $$ begin raise exception 'cannot store %', new using detail = new.content; end $$;
    create trigger fail before insert on becki.rows for each row execute function fail()
"""


def database_url(becki):
    return EmbeddedPostgres(becki.home.postgres, CACHE).start()


def pg_dump(becki):
    url = database_url(becki)
    engine = connect(url)
    with engine.connect() as connection:
        folder = connection.exec_driver_sql("select setting from pg_config where name = 'BINDIR'")
        command = [f"{folder.scalar()}/pg_dump", url.replace("+psycopg", "")]
    engine.dispose()
    return {"pg_dump": subprocess.run(command, capture_output=True, check=True).stdout}


def own_files(becki):
    found = (path for top in (becki.home.folder, becki.folder / "tmp") for path in files_under(top))
    return {str(path.relative_to(becki.folder)): content_of(path) for path in found}


def less(files, *folders):
    return {name: own for name, own in files.items() if name.split("/")[1] not in folders}


def plant(becki, rest, plants):
    """Returns the skill and the two meetings."""
    for way in (ways_in.by_tools, ways_in.by_headers, ways_in.by_settings, ways_in.by_sources):
        way(rest, plants)
    skill = ways_in.by_skills(becki, rest, plants)
    ways_in.by_following(becki, plants)
    meeting, moving = (
        ways_in.by_transcriber(becki, plants, way) for way in ("a meeting", "a meeting that moves")
    )
    becki.say("projects", "add", becki.user_home / "work")
    becki.say("import", ways_in.by_export(becki, rest, plants))
    files = [*ways_in.by_conversations(becki, plants), ways_in.by_transcript(becki, plants)]
    becki.say("import", *files, "--project", "talks")
    eventually(lambda: not list(becki.home.meetings.glob("*/transcript.json")))
    return skill, meeting, moving


def rearrange(rest, plants, meeting, moving):
    """Returns the vault that was made."""
    ways_in.by_meeting_edits(rest, plants, meeting)
    vault = ways_in.by_vault(rest, plants, moving)
    ways_in.by_questions(rest, plants)
    ways_in.by_every_field(rest, plants)
    rest.post("review/scan")
    rest.post("graph", entities=True)
    return vault


def fail_with_quotations(becki, rest, plants, host):
    def echo(handler):
        handler.reply(400, json.dumps({"error": {"message": str(handler.body)}}).encode())

    row = rest.call("list")["rows"][0]["row_id"]
    host.fault = echo
    answer = rest.post("answer", query=plants.passing("a question to the LLM"), row_ids=[row])
    assert "status 400" in answer["note"]
    host.fault = None
    run_sql(database_url(becki), QUOTING_FAILURE)
    with pytest.raises(BeckiError, match="INTERNAL"):
        rest.call("ingest", content=plants.passing("a failing statement").split()[0])
    run_sql(database_url(becki), "drop function fail cascade")


def forget_everything(becki, rest, plants, skill, meeting, vault):
    becki.say("meeting", "delete", meeting, "--yes")
    becki.say("vaults", "delete", vault, "--yes")
    becki.say("skills", "remove", skill)
    becki.say("skills", "install")
    for project in ("purged", "journal"):
        becki.say("projects", "remove", project, "--purge", "--yes")
    rest.post("rules/set", kind="pattern", value=plants.marker("rules/set value"), on=False)
    for token in rest.get("tokens")["tokens"]:
        if token["name"] == plants.marker("tokens/create name"):
            rest.post("tokens/revoke", id=token["id"])
    for kind in ("commit", "note", "code", "conversation", "meeting"):
        while sources := rest.call("read", source_kind=kind)["sources"]:
            rest.call("forget", row_ids=[own["id"] for own in sources])
    becki.say("forget", *(row["row_id"] for row in rest.call("list", status="all")["rows"]))


@pytest.mark.anyio
async def test_no_secret_arrives_and_no_forgotten_word_stays(becki):
    plants, temporary = ways_in.Plants(), becki.folder / "tmp"
    temporary.mkdir()
    becki.env["TMPDIR"] = str(temporary)
    watched = ways_in.by_repository(becki, plants, "watched")
    ways_in.by_repository(becki, plants, "purged")
    notes = ways_in.by_notes(becki, plants)
    with ModelHost() as host, closing(ways_in.Rest(becki.home)) as rest:
        host.embed = lambda texts: [[len(own) % 7 + 1, len(own) % 5, 1] for own in texts]
        becki.env |= {"BECKI_LLM_URL": host.url, "BECKI_LLM_MODEL": "any"}
        becki.say("start")
        skill, meeting, moving = plant(becki, rest, plants)
        followed = {"": plants.marker("a followed conversation")}
        eventually(lambda: traces(pg_dump(becki), followed))
        arrived = traces(pg_dump(becki), plants.markers)
        vault = rearrange(rest, plants, meeting, moving)
        fail_with_quotations(becki, rest, plants, host)
        becki.say("stop")

        # The port is taken, so the server cannot start.
        becki.env["BECKI_PORT"] = str(host.server_port)
        watched.commit(plants.decision("a queued commit"))
        (notes / "Later.md").write_text(plants.decision("a queued note"))
        await ways_in.by_outbox(becki, plants)
        queued = {way: plants.marker(way) for way in ("the outbox", "a queued commit")}
        eventually(lambda: traces({"": becki.home.state.read_bytes()}, queued).keys() == {*queued})
        becki.say("stop")
        leaks = traces(own_files(becki), plants.secrets | plants.never_kept)

        del becki.env["BECKI_PORT"]
        becki.env |= {"BECKI_EMBEDDING_URL": host.url, "BECKI_EMBEDDING_MODEL": "any"}
        becki.say("projects", "sync")
        becki.say("start")
        eventually(lambda: "the outbox" in traces(less(own_files(becki), "postgres"), queued))
        ways_in.by_questions(rest, plants)
        stored = pg_dump(becki)
        arrived |= traces(stored, plants.markers)
        assert plants.markers.keys() - arrived.keys() == set()
        assert traces({"": host.everything_sent.encode()}, queued)
        leaks |= traces(stored, plants.secrets | plants.never_kept)
        leaks |= traces({"the endpoints": host.everything_sent.encode()}, plants.secrets)

        forget_everything(becki, rest, plants, skill, meeting, vault)
        eventually(lambda: not list(becki.home.mirror.rglob("*.md")))
        left = pg_dump(becki)
        becki.say("stop")

    files = own_files(becki)
    leaks |= traces(files, plants.secrets | plants.never_kept)
    # A backup keeps what was later forgotten.
    stays = traces(left | less(files, "backups"), plants.markers)
    assert not leaks | stays, json.dumps({"let in": leaks, "not forgotten": stays}, indent=1)
