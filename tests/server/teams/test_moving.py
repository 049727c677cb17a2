"""Routing rules, and what a project already has when one comes."""

from contextlib import contextmanager

import pytest

from becki_core.model.errors import (
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    TooLargeError,
    UnavailableError,
)
from becki_core.model.routes import RouteKind, route_value
from becki_server.accounts import routes
from becki_server.accounts.tokens import authenticate
from becki_server.database.transactions import Database
from becki_server.operations.keeping.moving_projects import Mover
from becki_server.operations.remembering.ingest import INGEST
from becki_server.vault.moving import crossing, selection
from tests.rig import teams
from tests.rig.exports import export_of, import_into, proposal
from tests.rig.server import Server, commit, file, ids, new_database

REMOTE = "git.example.com/acme/shop"
MEETING = "m_00000000000000b2"
TASKS = "- [ ] Renew the certificate\n- [ ] Rotate the signing keys\n- [ ] Write the runbook"


@pytest.fixture(scope="module")
def still(postgres_url, models):
    """With no worker, so that a move goes only as far as a test takes it."""
    with Server(new_database(postgres_url), models, worker=False) as server:
        yield server


@pytest.fixture
def pair(still):
    """Two members of `acme`, each with the project `shop` in their personal vault."""
    people = [teams.in_person(still.new_user()) for _ in range(2)]
    teams.new_vault(people[0], "acme")
    teams.join(people[0], "acme", people[1])
    for person in people:
        person.post("projects", name="shop", remote=REMOTE)
    return people


def begin(person, vault="acme", **more):
    rule = {"vault": vault, "kind": "remote", "value": REMOTE, "confirmed": True}
    return person.post("routes/add", **rule | more)


def share(person, vault="acme"):
    return teams.route(person, vault, "remote", REMOTE)


def say(person, content, **arguments):
    return person.remember(content, project="shop", **arguments)


def send(person, *sources, **arguments):
    return person.post("sources", project="shop", sources=list(sources), **arguments)


def held(person, vault):
    return {row["row_id"]: row for row in person.listed(vault=vault, status="all", limit=200)}


def texts(person, vault):
    """Of its passages."""
    own = "select content from rows where vault = :vault and position is not null order by content"
    return [text for (text,) in person.server.sql(own, vault=teams.vault_number(person, vault))]


def tasks(person, vault):
    return {row["content"].split()[0]: row for row in held(person, vault).values()}


def source_of(person, kind):
    return next(own["id"] for own in person.call("read")["sources"] if own["kind"] == kind)


@contextmanager
def dying_after_the_copy(monkeypatch, origin):
    writing = crossing.writing

    @contextmanager
    def dying(database: Database, vault: int):
        with writing(database, vault) as write:
            yield write
            if vault == origin:
                raise UnavailableError("The database did not answer.", "Try again.")

    with monkeypatch.context() as patch:
        patch.setattr(crossing, "writing", dying)
        with pytest.raises(UnavailableError):
            yield


@pytest.mark.parametrize(
    ("kind", "given", "kept"),
    [
        ("remote", "git@Git.example.com:Acme/shop.git", REMOTE),
        ("remote", "ssh://git@git.example.com:2222/acme/shop.git/", REMOTE),
        ("remote", "https://ann@git.example.com/acme/", "git.example.com/acme"),
        ("remote", "https://git.example.com", "git.example.com"),
        ("remote", "Git.example.com/acme/shop.git", REMOTE),
        ("folder", "/work//acme/./api/../", "/work/acme"),
        ("folder", "C:\\Work\\Acme Ltd\\", "C:/Work/Acme Ltd"),
        ("pattern", "Acme-*", "acme-*"),
        ("pattern", "git@git.example.com:acme/*", "git.example.com/acme/*"),
    ],
)
def test_a_rule_has_one_spelling(kind, given, kept):
    assert route_value(RouteKind(kind), given) == kept


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        *(("remote", own) for own in ("/srv/shop.git", "../shop", "file:///shop", "a.com/*")),
        *(("folder", own) for own in ("work/acme", "~/work", "/work\nacme")),
        ("pattern", "/work/*"),
    ],
)
def test_a_rule_that_could_match_nothing_is_refused(kind, given):
    with pytest.raises(InvalidInputError):
        route_value(RouteKind(kind), given)


def test_rules_are_previewed_bounded_and_removed(pair, monkeypatch):
    ann, ben = pair
    say(ann, "Sessions live in Postgres.")
    send(ann, commit("Add a basket"), file("conversation", "talk", "My salary is too low."))
    preview = begin(ann, confirmed=False)
    assert preview["projects"] == [{"project": "shop", "contents": {"commit": 1, "stated": 1}}]
    assert (preview["added"], ann.get("rules")["routes"]) == (False, [])
    assert ben.post("projects/list", vault="acme")["projects"] == []
    monkeypatch.setattr(routes, "_MOST_ROUTES", 1)
    share(ann), share(ann)
    with pytest.raises(TooLargeError):
        begin(ann, value="git.example.com/other")
    spelt = {"kind": "remote", "value": f"https://{REMOTE}.git"}
    assert [ann.post("routes/remove", **spelt)["removed"] for _ in range(2)] == [True, False]
    assert len(held(ben, "acme")) == 1


def test_no_rule_is_changed_from_outside_a_seal(alice):
    teams.new_vault(alice, "client", sealed=True)
    teams.route(alice, "client", "pattern", "shop")
    with pytest.raises(ForbiddenError):
        alice.post("routes/add", vault="personal", kind="pattern", value="shop")
    with pytest.raises(ForbiddenError):
        alice.post("routes/remove", kind="pattern", value="shop")


def test_a_history_moves_as_it_was_and_what_is_private_stays(pair, monkeypatch):
    monkeypatch.setattr(selection, "_AT_ONCE", 1)
    ann, ben = pair
    old = say(ann, "Sessions live in Redis.", occurred_at="2024-03-01", tags=["auth"])
    linked = say(ann, "Redis loses sessions.", kind="dead_end", related_to=[old])
    send(ann, commit("Add a basket"), file("note", "TODO.md", TASKS), file("code", "a.py", "a = 1"))
    new = say(ann, "Sessions live in Postgress.")
    ann.call("update", row_id=new, content="Sessions live in Postgres.", pinned=True)
    ann.call("resolve", row_id=old, superseded_by=new)
    ann.post("import", version=1, section="proposals", records=[proposal(linked, new)])
    ann.call("write_page", title="Sessions", content="See the decision.", project="shop")
    before, cursor = held(ann, "personal"), ann.get("status")["cursor"]
    stories = {own: ann.call("why", row_id=own) for own in (old, linked, new)}
    private = {
        say(ann, "I like tabs.", kind="preference"),
        say(ann, "Look at the basket.", kind="message"),
        ann.remember("My blog is static.", project="blog"),
    }
    send(ann, file("meeting", MEETING, "Ann is underpaid."))

    share(ann)
    assert held(ben, "acme") == {own: row | {"vault": "acme"} for own, row in before.items()}
    for own, story in stories.items():
        assert str(ben.call("why", row_id=own)).replace(", 'vault': 'acme'", "") == str(story)
    assert set(held(ann, "personal")) == private
    assert (texts(ann, "personal"), texts(ann, "acme")) == (
        ["Ann is underpaid."],
        sorted(["Add a basket", TASKS]),
    )
    feed = ann.post("changes/rows", cursor=cursor)
    assert (feed["forgotten"], before.keys() <= set(feed["removed"])) == ([], True)
    assert ann.post("files/list", project="shop", kind="code")["files"] == {}


def test_the_job_moves_it_with_its_vectors(server, alice):
    teams.new_vault(alice, "acme")
    alice.post("projects", name="shop", remote=REMOTE)
    row = say(alice, "Sessions live in Postgres.")
    alice.send_commits("Add a basket")
    alice.settle()
    vectors = "select embedding::text, gist::text from vectors where vault = :vault order by 1"
    before = server.sql(vectors, vault=alice.vault)
    begin(alice)
    alice.settle()
    assert server.sql(vectors, vault=teams.vault_number(alice, "acme")) == before != []
    assert alice.ask("Where are sessions kept?", vault="acme")[0] == row


def test_what_is_sent_meanwhile_is_neither_asked_for_nor_doubled(pair):
    ann, _ = pair
    sent, note = commit("Add a basket"), file("note", "TODO.md", TASKS)
    send(ann, sent, note)
    before = set(held(ann, "personal"))
    begin(ann)
    assert ann.get("status")["work"]["moving"] == 1
    unknown = ann.post("sources/unknown", project="shop", kind="commit", refs=[sent["ref"], "a"])
    assert (unknown, send(ann, note)["stored"]) == ({"refs": ["a"]}, 0)
    teams.finish_moves(ann)
    assert set(held(ann, "acme")) == before
    assert "moving" not in ann.get("status")["work"]


def test_a_write_from_before_the_rule_is_not_left_behind(pair):
    ann, _ = pair
    with ann.server.database.service() as connection:
        early = authenticate(connection, ann.token)
    share(ann)
    with pytest.raises(UnavailableError):
        INGEST.run(ann.server.services, early, {"content": "It is late.", "project": "shop"})
    assert ann.call("ingest", content="It is late.", project="shop")["vault"] == "acme"


def test_a_colleagues_copy_takes_the_users_judgements(pair):
    ann, ben = pair
    for person in pair:
        send(person, commit("Add a basket", ref="a" * 40), file("note", "TODO.md", TASKS))
    share(ann)
    hers, his = tasks(ann, "acme"), tasks(ben, "personal")
    ann.call("update", row_id=hers["Renew"]["row_id"], confirmed=True)
    ben.call("resolve", row_id=his["Renew"]["row_id"], note="Done on Monday.")
    ben.call("update", row_id=his["Rotate"]["row_id"], content="Rotate all keys", pinned=True)
    ann.call("update", row_id=hers["Write"]["row_id"], content="Write the manual")
    ben.call("update", row_id=his["Write"]["row_id"], content="Write the handbook")
    share(ben)
    now = tasks(ann, "acme")
    assert (texts(ann, "acme"), texts(ben, "personal")) == (sorted(["Add a basket", TASKS]), [])
    assert set(ids(now.values())) == set(ids(hers.values()))
    assert (now["Renew"]["status"], now["Renew"]["note"]) == ("resolved", "Done on Monday.")
    assert (now["Rotate"]["content"], now["Rotate"]["pinned"]) == ("Rotate all keys", True)
    assert now["Write"]["content"] == "Write the manual"
    assert [row["content"] for row in held(ben, "personal").values()] == ["Write the handbook"]


def test_two_versions_of_a_note_are_not_mixed(pair):
    ann, ben = pair
    send(ann, file("note", "a.md", "New."), file("note", "b.md", "Hers.", folder="notes"))
    send(ben, file("note", "a.md", "Old.", "Older."), file("note", "b.md", "His.", folder="notes"))
    share(ann), share(ben)
    assert (texts(ann, "acme"), texts(ben, "personal")) == (["Hers.", "New."], ["His."])


def test_what_a_rule_refuses_stays_personal(pair):
    ann, ben = pair
    reworded = say(ben, "My salary is too low.")
    ben.call("update", row_id=reworded, content="Budgets are tight.")
    staying, going = {reworded, say(ben, "Globex is a client.")}, say(ben, "Prices are in cents.")
    send(ben, commit("Pay my salary"), commit("Add a basket", paths=["a.py", "private/b.py"]))
    ben.post("rules/set", kind="pattern", value="salary")
    ben.post("rules/set", kind="path", value="private/")
    ann.post("rules/set", kind="pattern", value="globex", vault="acme")
    share(ben)
    assert (set(held(ben, "personal")), set(held(ann, "acme"))) == (staying, {going})
    assert (texts(ben, "personal"), texts(ann, "acme")) == (["Pay my salary"], ["Add a basket"])
    assert "private" not in str(export_of(ann, vault="acme"))


def test_what_the_quota_refuses_stays_until_the_rule_is_added_again(pair, own_server, still):
    ann, _ = pair
    rows = {say(ann, f"Decision {number} stands.") for number in range(3)}
    begin(ann)
    Mover(own_server(still.database_url, worker=False, vault_rows=2).services).take_turn(ann.vault)
    assert (set(held(ann, "personal")), "moving" in ann.get("status")["work"]) == (rows, False)
    share(ann)
    assert set(held(ann, "acme")) == rows


def test_what_was_forgotten_stays_so_and_the_team_gets_no_hash(pair):
    ann, _ = pair
    whole, note = (
        commit("Use the old password scheme"),
        "The launch is in March. Bo is to be fired.",
    )
    send(ann, whole)
    ann.call("forget", row_ids=[source_of(ann, "commit"), say(ann, "Bo is to be fired on Friday.")])
    share(ann)
    assert ann.post("sources/unknown", project="shop", kind="commit", refs=[whole["ref"]]) == {
        "refs": []
    }
    send(ann, whole, file("note", "a.md", note.replace("fired", "fired on Friday")))
    assert texts(ann, "acme") == ["The launch is in March. [forgotten]"]
    exported = export_of(ann, vault="acme")
    assert exported["forget_keys"] == exported["forget_hashes"] == []


def test_a_death_between_the_two_commits_loses_no_change(pair, monkeypatch):
    ann, _ = pair
    kept, changed, here, there = (say(ann, f"Decision number {own} stands.") for own in range(4))
    send(ann, commit("Add a basket"))
    begin(ann)
    with dying_after_the_copy(monkeypatch, ann.vault):
        teams.finish_moves(ann)
    assert held(ann, "personal").keys() == held(ann, "acme").keys()
    ann.call("update", row_id=changed, content="It has changed.", vault="personal")
    ann.call("forget", row_ids=[here])
    teams.working_in(ann, "shop", REMOTE).call("forget", row_ids=[there])
    teams.finish_moves(ann)
    now = held(ann, "acme")
    assert (now.keys(), now[changed]["content"]) == ({kept, changed}, "It has changed.")
    assert (held(ann, "personal"), texts(ann, "personal")) == ({}, [])
    assert texts(ann, "acme") == ["Add a basket"]


@pytest.mark.parametrize("end", ["rule", "membership", "role", "switch"])
def test_a_move_stops(pair, end):
    ann, ben = pair
    row = say(ben, "Sessions live in Postgres.")
    begin(ben)
    {
        "rule": lambda: ben.post("routes/remove", kind="remote", value=REMOTE),
        "membership": lambda: teams.remove(ann, "acme", ben),
        "role": lambda: ann.post("vaults/role", vault="acme", user=ben.user.login, role="reader"),
        "switch": lambda: ben.post("rules/set", kind="project", project="shop"),
    }[end]()
    teams.finish_moves(ben)
    assert (list(held(ben, "personal")), held(ann, "acme")) == ([row], {})


def test_a_promotion_moves_all_but_what_was_put_in_the_personal_vault(pair):
    ann, ben = pair
    ann.post("vaults/role", vault="acme", user=ben.user.login, role="reader")
    assert share(ben)["projects"] == [{"project": "shop", "contents": {}}]
    going, own = say(ben, "Prices are in cents."), say(ben, "Ann is wrong.", vault="personal")
    ann.post("vaults/role", vault="acme", user=ben.user.login, role="writer")
    assert ben.post("files/list", project="shop", kind="note")["files"] == {}
    teams.finish_moves(ben)
    share(ben)
    assert (list(held(ann, "acme")), list(held(ben, "personal"))) == ([going], [own])


def test_an_export_carries_what_is_to_stay_personal(still):
    before, ann = still.new_user(), teams.in_person(still.new_user())
    before.post("projects", name="shop", remote=REMOTE)
    going, own = say(before, "Prices are in cents."), say(before, "Raise my pay.", vault="personal")
    import_into(ann, export_of(before))
    teams.new_vault(ann, "acme")
    share(ann)
    assert (list(held(ann, "acme")), list(held(ann, "personal"))) == ([going], [own])


def test_what_was_stored_as_personal_before_any_other_vault_stays(still):
    ann = teams.in_person(still.new_user())
    ann.post("projects", name="shop", remote=REMOTE)
    going, own = say(ann, "Prices are in cents."), say(ann, "I want a raise.", vault="personal")
    teams.new_vault(ann, "acme")
    share(ann)
    assert (list(held(ann, "acme")), list(held(ann, "personal"))) == ([going], [own])


def test_a_project_moves_when_it_comes_to_match(pair):
    ann, ben = pair
    row = say(ann, "Sessions live in Postgres.")
    assert teams.route(ann, "acme", "folder", "/work/acme")["projects"] == []
    ann.post("projects", name="shop", remote=REMOTE, folder="/work/acme/shop")
    teams.finish_moves(ann)
    assert list(held(ben, "acme")) == [row]


def test_removing_an_exception_moves_nothing(pair):
    ann, ben = pair
    teams.route(ann, "personal", "pattern", "shop")
    share(ann)
    say(ann, "Ben is wrong.")
    ann.post("routes/remove", kind="pattern", value="shop")
    teams.finish_moves(ann)
    assert held(ben, "acme") == {}


def test_pointing_a_rule_elsewhere_empties_only_a_vault_of_ones_own(pair):
    ann, _ = pair
    teams.new_vault(ann, "solo")
    share(ann, "solo")
    row, gone = say(ann, "Sessions live in Postgres."), commit("Use the old scheme")
    send(ann, gone)
    ann.call("forget", row_ids=[source_of(ann, "commit")])
    assert share(ann)["projects"][0]["contents"] == {"stated": 1}
    assert send(ann, gone)["stored"] == 0
    assert share(ann, "solo")["projects"][0]["contents"] == {}
    assert (list(held(ann, "acme")), held(ann, "solo")) == ([row], {})


def test_entries_move_by_hand_as_far_as_the_roles_allow(pair):
    ann, ben = pair
    hers, his = say(ann, "Sessions live in Redis."), say(ben, "Sessions live in Postgres.")
    for person, row in ((ann, hers), (ben, his), (ben, his)):
        assert person.post("vaults/move", row_ids=[row], vault="acme") == {"moved": [row]}
    taste = ben.remember("I like tabs.", kind="preference")
    for row_ids, vault in (([his, hers], "personal"), ([taste], "acme")):
        with pytest.raises(ForbiddenError):
            ben.post("vaults/move", row_ids=row_ids, vault=vault)
    ann.post("vaults/move", row_ids=[hers, his], vault="personal")
    share(ann)
    assert (held(ben, "acme"), ann.row(his)["origin"]["user"]) == ({}, ben.user.login)
    ann.call("update", row_id=his, content="Ann is always right.")
    ann.post("vaults/move", row_ids=[his], vault="acme")
    assert ben.row(his)["origin"]["user"] == f"{ben.user.login} (imported)"


def test_a_move_by_hand_is_all_or_nothing(pair):
    ann, _ = pair
    fine, secret = say(ann, "Prices are in cents."), say(ann, "Globex is a client.")
    send(ann, commit("Add a basket"))
    ann.post("rules/set", kind="pattern", value="globex", vault="acme")
    for other, error in (
        (secret, ConflictError),
        (source_of(ann, "commit"), InvalidInputError),
        ("e_0", NotFoundError),
    ):
        with pytest.raises(error):
            ann.post("vaults/move", row_ids=[fine, other], vault="acme")
    assert held(ann, "acme") == {}


def test_a_meetings_item_moves_without_its_words(pair):
    ann, ben = pair
    send(ann, file("meeting", MEETING, "We ship on Friday, whatever Ben thinks."))
    exported = export_of(ann)
    item = {key: exported["passages"][0][key] for key in ("occurred_at", "stored_at")} | {
        "id": "e_item",
        "kind": "decision",
        "status": "current",
        "project": exported["projects"][0]["id"],
        "content": "We ship on Friday.",
        "passage": exported["passages"][0]["id"],
        "quote": "We ship on Friday, whatever Ben thinks.",
    }
    ann.post("import", version=1, records=[item])
    share(ann)
    assert held(ben, "acme") == {}
    ann.post("vaults/move", row_ids=["e_item"], vault="acme")
    assert (list(held(ben, "acme")), held(ann, "personal")) == (["e_item"], {})
    assert "whatever" not in str(export_of(ann, vault="acme"))


def test_a_moved_meeting_is_revised_where_it_is(pair):
    ann, _ = pair
    send(ann, file("meeting", MEETING, "We ship on Fryday.", digest=None))
    ann.post("vaults/move", row_ids=[MEETING], vault="acme")
    again = file("meeting", MEETING, "We ship on Friday.", digest=None)
    send(ann, again)
    assert (texts(ann, "acme"), texts(ann, "personal")) == (["We ship on Friday."], [])
    ann.call("forget", row_ids=[MEETING])
    send(ann, again)
    assert texts(ann, "acme") == texts(ann, "personal") == []


def test_the_later_turns_of_a_moved_conversation_stay_personal(pair):
    ann, _ = pair

    def talk(*turns):
        send(ann, file("conversation", "talk", *turns, author="codex", followed=True, digest=None))

    talk("One.")
    ann.post("vaults/move", row_ids=[source_of(ann, "conversation")], vault="acme")
    talk("One.")
    talk("One.", "Two.")
    assert (texts(ann, "acme"), texts(ann, "personal")) == (["One."], ["Two."])
    rest = [own["id"] for own in ann.call("read", vault="personal")["sources"]]
    ann.post("vaults/move", row_ids=rest, vault="acme")
    talk("One.", "Two.")
    assert (texts(ann, "acme"), texts(ann, "personal")) == (["One.", "Two."], [])


def test_an_import_keeps_a_colleagues_name_and_marks_it(pair):
    ann, ben = pair
    for person in pair:
        share(person)
    hers, his = say(ann, "Sessions live in Redis."), say(ben, "Sessions live in Postgres.")
    teams.new_vault(ann, "restored")
    exported = export_of(ann, vault="acme")
    for section in ("projects", "entries"):
        ann.post("import", version=1, section=section, records=exported[section], vault="restored")
    assert {own: row["origin"]["user"] for own, row in held(ann, "restored").items()} == {
        hers: ann.user.login,
        his: f"{ben.user.login} (imported)",
    }


def test_purging_takes_a_teams_memory_only_when_an_owner_names_the_vault(pair):
    ann, ben = pair
    teams.new_vault(ann, "client", sealed=True)
    teams.route(ann, "client", "folder", "/clients")
    inside = teams.working_in(ann, "app", folder="/clients/app")
    row = inside.remember("Prices are in cents.")
    inside.post("projects/purge", project="app", confirmed=True)
    ann.post("rules/set", kind="project", project="app", on=False)
    assert list(held(ann, "client")) == [row]
    assert ann.call("ingest", content="It is on again.", project="app")["vault"] == "client"

    share(ben)
    say(ben, "Sessions live in Postgres.")
    with pytest.raises(ForbiddenError):
        ben.post("projects/purge", project="shop", vault="acme", confirmed=True)
    ann.post("projects/purge", project="shop", vault="acme", confirmed=True)
    assert held(ann, "acme") == {}


def test_the_team_is_spared_the_number_in_a_users_name_for_a_project(pair):
    ann, ben = pair
    assert ann.post("projects", name="shop", remote="git.example.com/b/shop")["project"] == "shop-2"
    teams.route(ann, "acme", "remote", "git.example.com/b")
    assert ben.post("projects/list", vault="acme")["projects"] == ["shop"]
