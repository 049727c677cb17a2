"""becki_guard, on the server and through a user's machine."""

import json

import pytest

from becki_core.client import guard
from becki_core.client.api import Api
from becki_core.model import limits
from becki_core.model.errors import InvalidInputError, TooLargeError
from becki_core.model.guard.diffs import read_diff
from becki_core.sources.git.commits import read_commits
from becki_core.sources.git.process import Git
from tests.rig import teams
from tests.rig.laptop import open_laptop
from tests.rig.server import ids

RULES = "\nversion: 1\nrules:\n  - id: http\n    forbid_imports: requests\n    why: Use httpx.\n"
TOKEN = "ghp_" + "Qw3rTy7uI9oPa1sDf5gHj2kLz8xCv4bNm6Ab"


def diff(path, *added, removed=()):
    lines = [*(f"-{own}" for own in removed), *(f"+{own}" for own in added)]
    header = [f"--- a/{path}", f"+++ b/{path}", f"@@ -1,{len(removed)} +1,{len(added)} @@"]
    return "\n".join([*header, *lines, ""])


def reminded(person, given, **arguments):
    return ids(person.call("guard", diff=given, **arguments)["reminders"])


def needs(package):
    return diff("requirements.txt", f"{package}>=1")


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch, repository):
    repository.write("Start", {"decisions.yaml": RULES, "requirements.txt": "httpx\n"})
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        laptop.connection.work_in(repository.path)
        yield laptop


@pytest.mark.parametrize(
    ("dead_end", "meets", "passes"),
    [
        ("Tried Redis for sessions; we moved to psycopg.", needs("redis"), needs("psycopg")),
        ("Tried orjson instead of ujson.", diff("a.py", "import orjson"), needs("ujson")),
        ("Use orjson instead of ujson, which leaks.", needs("ujson"), needs("orjson")),
        ("Retrying requests with the `retry` package.", needs("retry"), needs("requests")),
        (
            "An ORM: Prisma was too slow.",
            diff("package.json", '"@prisma/client": "^5"'),
            diff("package.json", '"prisma": "^6"', removed=['"prisma": "^5"']),
        ),
        ("lodash made the bundle too big.", diff("a.js", "import 'lodash/fp'"), needs("bundle")),
        (
            "SO_LINGER lost the last packets.",
            diff("a.py", "s.set(socket.SO_LINGER)"),
            diff("a.py", "s.set(net.SO_LINGER)", removed=["s.set(socket.SO_LINGER)"]),
        ),
        (
            "SIGKILL over HTTPS left stale locks on every host.",
            diff("a.py", "stop(signal.SIGKILL)"),
            diff("a.py", "port = HTTPS"),
        ),
        (
            "Setting pool_pre_ping hid the outages.",
            diff("db.py", "connect(pool_pre_ping=True)"),
            diff("db.md", "connect(pool_pre_ping=True)"),
        ),
        (
            "Caching prices in each worker",
            diff("prices.py", "@lru_cache", "def price_of(item):"),
            diff("prices.py", "def price_of(item):"),
        ),
    ],
)
def test_a_dead_end_comes_up_for_what_it_gave_up(alice, dead_end, meets, passes):
    row = alice.remember(dead_end, "dead_end")
    assert (reminded(alice, meets), reminded(alice, passes)) == ([row], [])
    alice.call("resolve", row_id=row)
    assert reminded(alice, meets) == []


def test_a_colleagues_dead_end_warns_and_neither_a_personal_one_nor_another_projects(alice, bob):
    teams.new_vault(alice, "team")
    teams.join(alice, "team", bob)
    shared = alice.remember("Tried Redis.", "dead_end", project="shop", vault="team")
    alice.remember("Redis again.", "dead_end", project="shop")
    bob.remember("Redis lost data.", "dead_end", project="blog")
    assert reminded(teams.working_in(bob, "shop"), needs("redis")) == [shared]
    assert reminded(teams.working_in(bob, "new"), needs("redis")) == []


def test_a_standing_decision_comes_up_for_its_files_the_closest_first(alice):
    wide = alice.remember("Orders are never deleted.", paths=["shop"])
    close = alice.remember("Sums are in cents.", paths=["shop/sums.py"])
    assert reminded(alice, diff("shop/sums.py", "x")) == [close, wide]
    assert reminded(alice, diff("shopping/sums.py", "x")) == []


def test_a_commits_decision_comes_up_only_when_what_it_names_goes(alice):
    message = "Use frozen_clock instead of sleeping\n\nWe chose it because sleeping was flaky."
    alice.send_commits(message, paths=["clock.py"])
    alice.settle()
    assert reminded(alice, diff("clock.py", "frozen_clock(2)", removed=["frozen_clock(1)"])) == []
    undone = diff("clock.py", "wait()", removed=["frozen_clock(1)"])
    assert reminded(alice, undone) == ids(alice.listed(kinds=["decision"])) != []


@pytest.mark.parametrize(("reason", "met"), [("", 1), ("It was pushed by mistake.\n\n", 0)])
def test_a_revert_is_met_by_a_dependency_that_no_message_names(
    alice, laptop, repository, reason, met
):
    added = repository.write("Tidy up", {"requirements.txt": "httpx\nBig_Lib\n"})
    message = f'Revert "Tidy up"\n\n{reason}This reverts commit {added}.'
    revert = repository.write(message, {"requirements.txt": "httpx\n"})
    with Git(repository.path) as git:
        sources = [own.source for own in read_commits(git, [revert])]
    Api(laptop.connection).store_sources("shop", sources)
    alice.settle()

    rows = laptop.call("guard", diff=needs("big-lib"))["reminders"]
    assert [(row["kind"], row["source"]["ref"]) for row in rows] == [("dead_end", revert)] * met
    assert laptop.call("guard", diff=needs("other"))["reminders"] == []


def test_a_violation_says_that_its_decision_was_superseded(alice, laptop):
    old, new = alice.remember("We use httpx."), alice.remember("Any client will do.")
    alice.call("resolve", row_id=old, superseded_by=new)
    given = {"diff": diff("a.py", "import requests"), "rules": f"{RULES}    decision: {old}"}
    [violation] = alice.call("guard", **given)["violations"]
    assert (violation["decision"], violation["superseded_by"]) == (old, new)
    assert laptop.call("guard", **given)["violations"] == [violation]


def test_the_repositorys_rules_hold_with_the_server_away(laptop, monkeypatch, repository):
    monkeypatch.chdir(repository.path)
    given = diff("a.py", "import requests")
    with laptop.offline():
        by_tool = laptop.call("guard", diff=given)
        rules = guard.repository_rules(repository.path)
        by_command = guard.check(rules, read_diff(given), waits=True)
    assert [own["rule"] for own in by_tool["violations"]] == ["http"]
    assert "No reminders" in by_tool["note"]
    assert by_command["violations"] == by_tool["violations"]


def test_a_secret_is_neither_refused_nor_kept_and_what_is_ignored_is_not_sent(
    alice, laptop, monkeypatch
):
    given = diff("a.py", f"token = '{TOKEN}'", "client = 'Initech'", "plain_word = 1")
    given += diff("private/b.py", "hidden_word = 1")
    assert alice.call("guard", diff=given) == {"violations": [], "reminders": []}
    assert TOKEN not in str(alice.server.sql("select * from activity"))

    Api(laptop.connection).set_rule("path", "private/", on=True)
    Api(laptop.connection).set_rule("pattern", "initech", on=True)
    sent, send = [], laptop.connection.send
    monkeypatch.setattr(laptop.connection, "send", lambda *a, **k: sent.append(a) or send(*a, **k))
    laptop.call("guard", diff=given)
    words = [TOKEN[4:], "Initech", "private", "hidden_word", "plain_word"]
    assert [own for own in words if own in json.dumps(sent)] == ["plain_word"]


def test_bad_input_is_refused_alike_on_both_sides(alice, laptop):
    for caller in (alice, laptop):
        with pytest.raises(InvalidInputError, match="rules:7: There is no key"):
            caller.call("guard", diff="", rules=f"{RULES}    level: 1")
        with pytest.raises(InvalidInputError, match="no argument `patch`"):
            caller.call("guard", patch="x")
        with pytest.raises(TooLargeError, match="2,000,000"):
            caller.call("guard", diff="x" * (limits.DIFF_CHARACTERS + 1))
