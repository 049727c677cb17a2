import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from becki_core.client import connection
from becki_core.client.credentials import Login, save_login
from becki_core.client.offline import outbox
from becki_core.client.offline.outbox import deliver, drain
from becki_core.client.rules import known_rules, refresh_rules
from becki_core.model import errors
from becki_core.model.projects import ProjectIdentity
from becki_core.sources.repositories import Workplace
from becki_tui.commands.outbox import app
from tests.rig.fake_secrets import fake_secrets
from tests.rig.laptop import open_laptop
from tests.rig.server import commit

BROKEN = errors.BeckiError("Becki failed.", "Try again.")


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield laptop


def queue(laptop, content, fault="down", **arguments):
    with laptop.offline(fault):
        assert laptop.call("ingest", content=content, **arguments)["status"] == "queued"


def stored(person):
    """In the order in which they arrived."""
    changes = person.get("changes")["changes"]
    contents = {row["row_id"]: row["content"] for row in person.listed(limit=200)}
    return [contents[own["id"]] for own in changes if own["id"] in contents]


def command(*words):
    printed = CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout
    # The server in this process logs to the same stream.
    return json.JSONDecoder().raw_decode(printed, printed.index("{"))[0]


def test_a_write_whose_reply_is_lost_is_queued_and_not_doubled(laptop, alice):
    queue(laptop, "Ship the invoices.", "lose replies", kind="commitment")
    # Said again after this, it would be a new entry.
    alice.call("resolve", row_id=alice.listed()[0]["row_id"])
    drain(laptop.connection)
    assert [row["status"] for row in alice.listed(status="all")] == ["resolved"]
    assert laptop.counts() == {}


def test_writes_outlast_every_passing_failure_and_arrive_in_order(laptop, alice):
    passing = (errors.UnauthorizedError, errors.RateLimitedError, errors.UnavailableError)
    faults = ["down", 502, 200, BROKEN, *(error("No.", "Later.") for error in passing)]
    for number, fault in enumerate(faults):
        queue(laptop, f"Step {number}.", fault)
        with laptop.offline(fault), pytest.raises(errors.BeckiError):
            drain(laptop.connection)
    assert laptop.counts() == {"waiting": len(faults)}
    laptop.call("ingest", content=f"Step {len(faults)}.")
    drain(laptop.connection)
    assert stored(alice) == [f"Step {number}." for number in range(len(faults) + 1)]


def test_several_processes_send_each_item_once_and_in_order(laptop, alice):
    for number in range(12):
        queue(laptop, f"Step {number}.")
    laptop.front.requests.clear()
    script = (
        "from becki_core.client.offline.outbox import Connection, Settings, drain\n"
        "drain(Connection(Settings.load()))"
    )
    drainers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [drainer.wait(120) for drainer in drainers] == [0, 0, 0]
    assert stored(alice) == [f"Step {number}." for number in range(12)]
    assert len(laptop.front.requests) == 12


def test_a_write_queues_behind_another_process_that_is_sending(laptop, alice, monkeypatch):
    monkeypatch.setattr(outbox, "_CATCH_UP_SECONDS", 0.1)
    queue(laptop, "First.")
    with FileLock(laptop.home.folder / "outbox.lock"):
        assert "wait before it" in laptop.call("ingest", content="Second.")["note"]
    drain(laptop.connection)
    assert stored(alice) == ["First.", "Second."]


def test_a_server_known_to_be_down_is_tried_once(laptop, monkeypatch):
    queue(laptop, "First.")
    monkeypatch.setattr(connection, "_HOSTED_RETRY_SECONDS", 5)
    laptop.front.requests.clear()
    queue(laptop, "Second.")
    assert len(laptop.front.requests) == 1


def test_a_server_that_hangs_does_not_hold_the_caller(laptop, alice, server, monkeypatch):
    monkeypatch.setattr(connection, "_FALLBACK_SECONDS", 0.2)
    alice.remember("First.")
    with server.engine.begin() as holder:
        holder.exec_driver_sql(f"select from becki.ledgers where vault = {alice.vault} for update")
        assert laptop.call("ingest", content="Second.")["status"] == "queued"
    drain(laptop.connection)
    assert stored(alice) == ["First.", "Second."]


def test_a_rejected_item_is_parked_in_sight_and_blocks_nothing(laptop, alice):
    queue(laptop, "Linked to nothing.", related_to="e_0000000000000")
    queue(laptop, "Fine.")
    drain(laptop.connection)
    assert (stored(alice), laptop.counts()) == (["Fine."], {"parked": 1})
    (item,) = command()["items"]
    assert item["problem"].startswith("NOT_FOUND: ")
    assert "Linked to nothing." in CliRunner().invoke(app, ["list"]).stdout
    assert CliRunner().invoke(app, ["retry"]).exit_code == 1
    with pytest.raises(errors.NotFoundError, match="no item"):
        command("drop", str(item["id"]), "9" * 30)
    assert command("drop", str(item["id"])) == {"dropped": [item["id"]]}
    assert b"Linked to nothing" not in laptop.home.state.read_bytes()


def test_an_item_that_the_server_always_fails_on_is_parked_in_the_end(laptop):
    queue(laptop, "Poison.")
    with laptop.offline(BROKEN):
        for _ in range(7):
            with pytest.raises(errors.BeckiError):
                drain(laptop.connection)
        drain(laptop.connection)
    assert laptop.counts() == {"parked": 1}


def test_a_direct_refusal_raises_and_queues_nothing(laptop):
    with pytest.raises(errors.NotFoundError):
        laptop.call("ingest", content="Linked to nothing.", related_to="e_0000000000000")
    with laptop.offline(413), pytest.raises(errors.TooLargeError):
        laptop.call("ingest", content="Too much for the proxy.")
    assert laptop.counts() == {}


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"content": f"Use {fake_secrets()['github'][0]}"}, errors.SecretRefusedError),
        ({"content": " "}, errors.InvalidInputError),
        ({"content": None}, errors.InvalidInputError),
        ({"content": ["a"]}, errors.InvalidInputError),
        ({"content": "x " * 16_001}, errors.TooLargeError),
        ({"title": "x " * 300}, errors.TooLargeError),
        ({"tags": [str(number) for number in range(201)]}, errors.TooLargeError),
        ({"kind": "rumour"}, errors.InvalidInputError),
        ({"occurred_at": "whenever"}, errors.InvalidInputError),
        ({"colour": "red"}, errors.InvalidInputError),
    ],
)
def test_what_the_server_would_refuse_is_refused_at_once(laptop, alice, arguments, error):
    arguments = {"content": "Fine."} | arguments
    with laptop.offline(), pytest.raises(error):
        laptop.call("ingest", **arguments)
    assert (laptop.front.requests, laptop.counts()) == ([], {})
    with pytest.raises(error):
        alice.call("ingest", **arguments)


def test_loose_forms_are_queued_as_the_server_takes_them(laptop, alice):
    queue(laptop, 42, kind="Dead-Ends", tags="#A, b", paths='["./src/"]', why="", due=None)
    drain(laptop.connection)
    (row,) = alice.listed()
    assert (row["content"], row["kind"]) == ("42", "dead_end")
    assert (row["tags"], row["paths"]) == (["a", "b"], ["src"])


def test_a_queued_entry_keeps_when_where_and_by_whom_it_was_said(laptop, alice, tmp_path):
    queue(laptop, "The build is red.", kind="scratch")
    laptop.connection.agent = "Çodex"
    laptop.connection.workplace = Workplace(tmp_path, ProjectIdentity("shop"))
    queue(laptop, "I will send the mock-ups tomorrow.", kind="commitment")
    laptop.backdate_outbox(days=10)
    laptop.connection.agent = "another"
    laptop.connection.workplace = Workplace(tmp_path, ProjectIdentity("blog"))
    drain(laptop.connection)
    rows = {row["kind"]: row for row in alice.listed(status="all")}
    promise, scratch = rows["commitment"], rows["scratch"]
    said = datetime.fromisoformat(promise["occurred_at"])
    assert round((datetime.now(UTC) - said) / timedelta(hours=1)) == 240
    assert promise["due"] == str(said.astimezone(alice.user.zone).date() + timedelta(days=1))
    assert (promise["project"], promise["origin"]["agent"]) == ("shop", "Çodex")
    assert scratch["status"] == "expired"
    assert ("project" in scratch, "agent" in scratch["origin"]) == (False, False)


@pytest.mark.parametrize("age", ["soon", "-1", "nan"])
def test_an_age_that_is_none_is_refused(alice, age):
    with pytest.raises(errors.InvalidInputError, match="Becki-Queued-For"):
        alice.with_headers(Becki_Queued_For=age).remember("Late.")


def test_a_stale_item_does_not_bring_back_what_was_forgotten(laptop, alice):
    said = "The launch moves to Lisbon in the autumn."
    queue(laptop, said)
    queue(laptop, f"Book the hall. {said}")
    laptop.backdate_outbox(days=1)
    alice.call("forget", row_ids=[alice.remember(said)])
    drain(laptop.connection)
    assert (stored(alice), laptop.counts()) == (["Book the hall. [forgotten]"], {})
    assert b"Lisbon" not in laptop.home.state.read_bytes()
    queue(laptop, said)
    alice.call("forget", row_ids=[alice.remember("Something else altogether.")])
    drain(laptop.connection)
    assert stored(alice)[-1] == said


def test_forgetting_takes_a_parked_copy_too(laptop, alice):
    queue(laptop, "The launch moves to Lisbon.", due="at no time")
    drain(laptop.connection)
    row = alice.remember("The launch moves to Lisbon.")
    laptop.sync()
    assert laptop.counts() == {"parked": 1}
    alice.call("forget", row_ids=[row])
    laptop.sync()
    assert b"Lisbon" not in laptop.home.state.read_bytes()


def test_what_meets_a_pause_is_parked_and_can_be_sent_after_it(laptop, alice):
    queue(laptop, "Said before the pause.", project="shop")
    alice.post("rules/set", kind="pause")
    drain(laptop.connection)
    assert "paused" in command()["items"][0]["problem"]
    assert alice.get("status")["memory"]["project_count"] == 0
    alice.post("rules/set", kind="pause", on=False)
    assert command("retry")["items"] == []
    assert stored(alice) == ["Said before the pause."]


def test_rules_hold_offline_and_a_stale_one_is_checked_first(laptop, alice):
    alice.post("rules/set", kind="pattern", value="falcon")
    refresh_rules(laptop.connection, laptop.home)
    with laptop.offline():
        reply = laptop.call("ingest", content="Project Falcon is late.")
    assert (reply["status"], "ignore rule" in reply["note"]) == ("ignored", True)
    assert laptop.counts() == {}
    alice.post("rules/set", kind="pattern", value="falcon", on=False)
    assert laptop.call("ingest", content="Project Falcon is late.")["status"] == "stored"
    assert known_rules(laptop.home).patterns == []


def test_a_revoked_token_queues_and_a_new_one_drains(laptop, alice):
    save_login(laptop.home, Login(laptop.front.url, token="becki_it_revoked"))
    reply = laptop.call("ingest", content="Kept.")
    assert (reply["status"], "becki login" in reply["note"]) == ("queued", True)
    laptop.sign_in(alice)
    assert [row["content"] for row in laptop.call("list")["rows"]] == ["Kept."]


def test_an_item_goes_to_another_server_only_when_the_user_says_so(laptop, alice, bob, server):
    queue(laptop, "For work.")
    with laptop.offline():
        body = {"project": "shop", "sources": [commit("A commit")]}
        assert deliver(laptop.connection, "sources", body) is None
    laptop.sign_in(bob, server.url)
    assert laptop.call("ingest", content="For home.")["status"] == "stored"
    assert command("retry")["elsewhere"] == 2
    assert (stored(bob), laptop.counts()) == (["For home."], {"elsewhere": 2})
    with pytest.raises(errors.InvalidInputError, match="--here"):
        command("retry", "1")
    assert command("retry", "--here")["elsewhere"] == 1
    assert stored(bob) == ["For home.", "For work."]
    laptop.sign_in(alice)
    drain(laptop.connection)
    assert alice.get("status")["memory"]["sources"] == {"commit": 1}


def test_a_kind_that_was_switched_off_meanwhile_stays_here(laptop, alice):
    save_login(laptop.home, Login(laptop.front.url, ("meeting",), alice.token))
    with laptop.offline():
        body = {"project": "shop", "sources": [commit("In the room", kind="meeting")]}
        deliver(laptop.connection, "sources", body)
    laptop.sign_in(alice)
    drain(laptop.connection)
    assert (alice.call("read")["sources"], laptop.counts()) == ([], {"parked": 1})


def test_a_damaged_state_file_never_passes_for_a_queue(laptop):
    laptop.home.state.write_bytes(b"not a database" * 100)
    assert laptop.call("ingest", content="Sent straight.")["status"] == "stored"
    with laptop.offline(), pytest.raises(errors.UnavailableError, match=r"state\.db"):
        laptop.call("ingest", content="Cannot be kept.")
