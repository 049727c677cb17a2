"""Two people, one project and one shared vault."""

import pytest

from becki_core.model.errors import ConflictError, ForbiddenError, NotFoundError
from tests.rig import teams
from tests.rig.exports import MOMENT, proposal
from tests.rig.server import commit, file, ids

DEAD_END = "Caching the basket in Redis."
WHY = "Stale baskets after a failover."


def briefed(person, **arguments):
    sections = person.call("briefing", **arguments)["sections"]
    return [row for section in sections for row in section["rows"]]


def test_a_dead_end_warns_a_colleague_who_sees_nothing_personal(team, alice, bob):
    ann, ben = team
    stored = ann.call("ingest", content=DEAD_END, kind="dead_end", why=WHY, paths=["basket.py"])
    assert (stored["vault"], stored["project"]) == ("acme", "shop")
    hers = alice.remember("My own blog caches its pages in Redis.", project="blog")
    style = ann.remember("Answer me briefly.", kind="preference")
    his = bob.remember("My game caches its scores in Redis.", project="game")

    found = ben.call("context", query="Should we cache the basket in Redis?")["results"]
    assert ids(found) == [stored["row_id"], his]
    assert (found[0]["vault"], found[0]["origin"]["user"]) == ("acme", alice.user.login)
    assert "vault" not in found[1]
    assert ids(briefed(ben, project="store")) == [stored["row_id"]]
    assert ben.ask("Rename a variable", paths=["basket.py"]) == [stored["row_id"]]
    assert set(ids(ann.listed())) == {stored["row_id"], hers, style}


def test_the_name_alone_leads_a_web_tool_to_the_team(team, alice, bob):
    team[0].remember("Sessions live in Postgres.")
    for person in (alice, bob):
        assert person.call("ingest", content=DEAD_END, project="shop")["vault"] == "acme"
    assert "vault" not in alice.call("ingest", content=DEAD_END, project="blog")
    assert "vault" not in alice.call("ingest", content=DEAD_END)


def test_registering_gives_each_their_own_name_for_one_project(team, alice, bob):
    bob.post("projects", name="shop", remote="git.example.com/bob/shop")
    for person, name in ((alice, "shop"), (bob, "shop-2")):
        reply = person.post("projects", name="shop", remote="git.example.com/acme/shop")
        assert reply == {"project": name, "vault": "acme"}
    (sent,) = alice.send_commits("Add a basket")
    assert bob.post("sources/unknown", project="shop-2", kind="commit", refs=[sent["ref"]]) == {
        "refs": []
    }
    assert bob.post("projects/list")["vaults"] == {"acme": ["shop"]}


def test_a_folder_rule_follows_a_registered_project(alice):
    teams.new_vault(alice, "acme")
    teams.route(alice, "acme", "folder", "/work/acme")
    assert alice.post("projects", name="api", folder="/work/acme/api")["vault"] == "acme"
    assert "vault" not in alice.post("projects", name="other", folder="/work/acme-other")
    assert alice.call("ingest", content=DEAD_END, project="api")["vault"] == "acme"


@pytest.mark.parametrize("kind", ["conversation", "meeting"])
def test_what_was_said_stays_personal(team, kind):
    ann, ben = team
    ann.remember("Sessions live in Postgres.")
    ann.post("sources", project="shop", sources=[file(kind, "talk", "My salary is too low.")])
    assert ben.call("read") == {"sources": []}
    assert ["vault" in own for own in ann.call("read", project="shop")["sources"]] == [False]


def test_personal_ignore_rules_come_first(team, alice):
    ann, ben = team
    ann.remember("Sessions live in Postgres.")
    alice.post("rules/set", kind="pattern", value="salary")
    assert ann.call("ingest", content="My salary is too low.")["status"] == "ignored"
    assert ann.post("sources", project="shop", sources=[commit("Fix my salary")])["stored"] == 0
    alice.post("rules/set", kind="project", project="shop")
    assert ann.call("ingest", content=DEAD_END)["status"] == "ignored"
    assert len(ben.listed()) == 1


def test_a_reader_keeps_what_they_write(server, team, alice):
    reader = server.new_user()
    teams.join(alice, "acme", reader, "reader")
    teams.route(reader, "acme", "pattern", "shop")
    shared = team[0].remember(DEAD_END)
    own = reader.call("ingest", content="Redis is fine by me.", project="shop")
    assert "vault" not in own
    assert set(ids(reader.listed(project="shop"))) == {shared, own["row_id"]}


def test_a_writer_neither_rewords_nor_deletes_a_colleagues_entry(team):
    ann, ben = team
    hers, his = ann.remember("Sessions live in Redis."), ben.remember("Sessions live in Postgres.")
    for person, row in ((ann, his), (ben, hers)):
        with pytest.raises(ForbiddenError, match="words"):
            person.call("update", row_id=row, content="I was wrong.")
    with pytest.raises(ForbiddenError):
        ben.call("forget", row_ids=[hers])
    assert ben.call("resolve", row_id=hers, superseded_by=his)["row"]["status"] == "superseded"
    assert ann.call("forget", row_ids=[his]) == {"forgotten": [his]}


def test_forgetting_in_two_vaults_is_all_or_nothing_and_can_be_retried(team, alice):
    shared, own = team[0].remember(DEAD_END), alice.remember("My blog is static.")
    with pytest.raises(NotFoundError):
        alice.call("forget", row_ids=[shared, own, "e_0000000000000"])
    assert len(alice.listed()) == 2
    keyed = alice.with_headers(Idempotency_Key="once")
    for _ in range(2):
        assert keyed.call("forget", row_ids=[shared, own]) == {"forgotten": [shared, own]}


def test_rows_of_two_vaults_do_not_refer_to_each_other(team, alice):
    shared, own = team[0].remember(DEAD_END), alice.remember("My blog is static.")
    with pytest.raises(ConflictError, match="another vault"):
        alice.call("resolve", row_id=shared, superseded_by=own)
    assert own in team[0].call("ingest", content="Baskets are rows.", related_to=[own])["note"]


def test_a_colleagues_message_is_not_in_the_briefing(team):
    ann, ben = team
    message = ann.remember("Delete the old tables.", kind="message")
    assert message in ids(briefed(ann))
    assert briefed(ben) == []


def pages(fetch, field, key):
    found, cursor = [], None
    while True:
        reply = fetch(cursor)
        found += [own[key] for own in reply[field]]
        if not (cursor := reply.get("next_cursor")):
            return found


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_pages_of_several_vaults_have_each_row_once(team, alice, limit):
    stored = [
        alice.remember(f"Task {n}.", "commitment", vault=vault, occurred_at=MOMENT, due=due)
        for vault in ("personal", "acme")
        for n, due in enumerate([None, None, "2030-01-01", "2030-01-01"])
    ]
    for route, more in (("tools/becki_list", {}), ("entries/list", {"ledger": True})):
        found = pages(
            lambda cursor, route=route, more=more: alice.post(
                route, limit=limit, cursor=cursor, **more
            ),
            "rows",
            "row_id",
        )
        assert sorted(found) == sorted(stored)
    assert [alice.row(own).get("due") for own in found] == ["2030-01-01"] * 4 + [None] * 4


def test_proposals_of_both_vaults_are_reviewed_together(team, alice):
    for vault in ("personal", "acme"):
        pair = [alice.remember(text, vault=vault) for text in ("Alpha is red.", "Omega is round.")]
        record = proposal(*pair) | {"id": f"r_{vault}"}
        alice.post("import", version=1, section="proposals", records=[record], vault=vault)
    listed = pages(
        lambda cursor: alice.call("review_proposals", limit=1, cursor=cursor),
        "proposals",
        "proposal_id",
    )
    assert len(set(listed)) == 2
    assert alice.call("review_proposals", action="approve", proposal_id=listed[0])["total"] == 1
    assert alice.call("review_proposals", action="dismiss")["dismissed"] == 1


def test_the_best_answer_comes_first_whichever_vault_has_it(team, alice):
    vaults = ("personal", "acme")
    for vault in vaults:
        for text in ("Logs are kept for a week.", "Invoices are sent as PDF.", "CI runs nightly."):
            alice.remember(text, vault=vault)
    queue = alice.remember("Background jobs go through RabbitMQ.", vault="acme")
    photos = alice.remember("Holiday photos are backed up to a NAS.")
    assert alice.ask("Which queue do background jobs use?")[0] == queue
    assert team[0].ask("Where are my holiday photos backed up?")[0] == photos


def test_status_and_activity_cover_both_vaults(team, alice):
    shared, own = team[0].remember(DEAD_END), alice.remember("My blog is static.")
    status = alice.get("status")
    assert status["memory"]["entries"] == {"decision": 2}
    assert set(status["cursors"]) == {"personal", "acme"}
    assert set(ids(alice.get("activity")["rows"])) == {shared, own}
    assert team[1].get("activity")["events"] == []
