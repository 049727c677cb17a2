import pytest

from becki_core.model import exports
from becki_core.model.errors import ForbiddenError, InvalidInputError, TooLargeError
from becki_server.accounts.caller import Scope
from tests.rig.exports import (
    DECIDED,
    content,
    deciding_commit,
    document,
    entry,
    export_of,
    fill,
    import_into,
    infer,
)
from tests.rig.fake_secrets import fake_secrets
from tests.rig.server import commit, ids


def send(person, *entries):
    """Past the client, so that the server's own checks are tested."""
    return person.post("import", version=1, section="entries", records=entries)


def test_an_old_export_undoes_nothing(alice):
    known = fill(alice)
    old = export_of(alice)
    alice.call("resolve", row_id=known["chain"][0], reopen=True)
    alice.call("update", row_id=known["task"], content="Send nothing.", pinned=False)
    meeting = alice.call("read", source_kind="meeting")["sources"][0]["id"]
    gone = alice.call("forget", row_ids=[known["chain"][1], known["inferred"], meeting])
    alice.settle()
    now, feed = export_of(alice), alice.get("changes")["cursor"]
    assert import_into(alice, old)["left_out"] == len(gone["forgotten"])
    assert content(export_of(alice)) == content(now)
    assert alice.get("changes")["cursor"] == feed


def test_what_was_forgotten_stays_so_through_two_moves(server, alice, bob):
    whole, part = commit("Add the exporter"), deciding_commit()
    alice.post("sources", project="shop", sources=[whole])
    (source,) = alice.call("read")["sources"]
    inferred = infer(alice, part)
    older = export_of(alice)
    alice.call("forget", row_ids=[source["id"], inferred])
    import_into(bob, export_of(alice))
    bob.call("forget", row_ids=bob.remember("A sentence that only Bob ever forgot."))
    carol = server.new_user()
    import_into(carol, export_of(bob))

    import_into(carol, older)
    again = commit(f"Pick\n\n{DECIDED} A sentence that only Bob ever forgot.")
    assert carol.post("sources", project="shop", sources=[whole, again]) == {"stored": 1}
    kept = str(export_of(carol))
    assert not any(words in kept for words in ("Redis", "only Bob", "exporter"))


def test_what_was_forgotten_here_does_not_come_in_under_another_id(alice, bob):
    whole = commit("Add the exporter")
    for person in (alice, bob):
        person.post("sources", project="shop", sources=[whole])
        stated = person.remember("The exporter is Ana's.")
    bob.call("forget", row_ids=[stated, bob.call("read")["sources"][0]["id"]])
    infer(alice, deciding_commit())
    bob.call("forget", row_ids=bob.remember(DECIDED))
    import_into(bob, export_of(alice))
    kept = str(export_of(bob))
    assert "The tests are updated." in kept
    assert not any(words in kept for words in ("Redis", "exporter"))


def test_projects_are_merged_by_their_keys_and_not_by_a_shared_name(alice, bob):
    alice.post("projects", name="shop", remote="example.com/acme/shop", root="3b18e5")
    alice.post("projects", name="api", remote="example.com/acme/api")
    bob.post("projects", name="store", root="3b18e5")
    bob.post("projects", name="api", remote="example.com/other/api")
    bob.post("projects", name="Garden")
    rows = [alice.remember("It is so.", project=name) for name in ("shop", "api", "garden")]
    assert import_into(bob, export_of(alice))["projects"] == 1
    assert [bob.row(row)["project"] for row in rows] == ["store", "api-2", "Garden"]
    assert bob.post("projects", name="x", remote="example.com/acme/shop") == {"project": "store"}


def test_everything_can_go_into_one_project(alice, bob):
    for project in ("shop", "site"):
        alice.remember("Sessions live in Postgres.", project=project)
    alice.remember("Write tersely.", "preference")
    import_into(bob, export_of(alice), project="old")
    assert [row.get("project") for row in bob.listed()] == [None, "old"]
    assert [project["name"] for project in export_of(bob)["projects"]] == ["old"]


def test_a_live_twin_stands_for_the_imported_entry_from_then_on(alice, bob):
    old = alice.remember("Sessions live in Redis.", project="shop")
    new = alice.remember("Sessions live in Postgres.", project="shop", related_to=old)
    alice.call("resolve", row_id=old, superseded_by=new)
    twin = bob.remember("sessions live in postgres", project="shop")
    import_into(bob, export_of(alice))
    assert ids(bob.listed()) == [twin]
    assert bob.row(old)["superseded_by"] == twin
    assert export_of(bob)["links"] == [{"row": twin, "target": old}]

    bob.call("resolve", row_id=twin)
    assert import_into(bob, export_of(alice))["entries"] == 0
    bob.call("forget", row_ids=twin)
    assert import_into(bob, export_of(alice))["entries"] == 0


@pytest.mark.parametrize("judged_here", [False, True])
def test_a_history_read_on_both_sides_is_kept_once_with_its_corrections(alice, bob, judged_here):
    source = deciding_commit()
    theirs, own = infer(alice, source), infer(bob, source)
    alice.call("update", row_id=theirs, kind="insight", content="Sessions moved to Postgres.")
    if judged_here:
        bob.call("resolve", row_id=own)
    before = bob.row(own)
    counts = import_into(bob, export_of(alice))
    bob.settle()
    assert counts["sources"] == counts["passages"] == counts["entries"] == 0
    if judged_here:
        assert bob.row(own) == before
    else:
        assert bob.row(own)["content"] == "Sessions moved to Postgres."
        assert [w["kind"] for w in export_of(bob)["earlier_wordings"]] == ["decision"]


def test_a_source_that_was_half_sent_is_finished_once(alice, bob):
    half = commit("First half.", kind="meeting", complete=False)
    rest = half | {"passages": [{"text": "Second half."}], "first_position": 1, "complete": True}
    for person, part in ((alice, half), (bob, half), (alice, rest)):
        person.post("sources", project="shop", sources=[part])
    import_into(bob, export_of(alice))
    bob.post("sources", project="shop", sources=[rest])
    assert [p["content"] for p in export_of(bob)["passages"]] == ["First half.", "Second half."]


def test_an_interrupted_import_is_finished_by_running_it_again(server, alice, monkeypatch):
    fill(alice)
    exported = export_of(alice)
    monkeypatch.setattr(exports, "BATCH_RECORDS", 2)
    for stop in (4, 6, 10, 16):
        bob = server.new_user()

        def interrupt(sent, _, stop=stop):
            if sent >= stop:
                raise InterruptedError

        with pytest.raises(InterruptedError):
            import_into(bob, exported, on_progress=interrupt)
        bob.settle()
        import_into(bob, exported)
        bob.settle()
        assert content(export_of(bob)) == content(exported)


def test_secrets_are_blanked_in_every_field(server, alice):
    said, secret = fake_secrets()["github"]
    fields = dict.fromkeys(("title", "why", "owner", "to", "note"), said)
    record = entry("e_1", said, **fields, paths=[said], tags=[said], origin={"agent": said})
    assert send(alice, record)["stored"] == 1
    assert "[secret removed" in alice.row("e_1")["content"]
    assert secret not in server.dump()


def test_a_row_cannot_be_imported_as_another_user(alice, bob):
    send(alice, entry("e_1", "Bob says so.", origin={"user": bob.user.login}))
    assert alice.row("e_1")["origin"] == {"user": alice.user.login}


def test_no_supersession_closes_a_cycle(alice):
    def superseded(own, by):
        return entry(own, f"It is {own}.", status="superseded", superseded_by=by)

    send(alice, superseded("e_1", "e_2"), superseded("e_2", "e_1"), superseded("e_3", "e_3"))
    successors = [alice.row(row).get("superseded_by") for row in ("e_1", "e_2", "e_3")]
    assert successors == [None, "e_1", None]


def test_nor_does_one_that_is_carried_over_to_a_twin(alice, bob):
    source = deciding_commit()
    theirs, own = infer(alice, source), infer(bob, source)
    stated = alice.remember("Sessions live in files.")
    import_into(bob, export_of(alice, without="commit"))
    bob.call("resolve", row_id=stated, superseded_by=own)
    alice.call("resolve", row_id=theirs, superseded_by=stated)
    import_into(bob, export_of(alice))
    assert "superseded_by" not in bob.row(own)


@pytest.mark.parametrize(
    ("fields", "error", "cause"),
    [
        ({"content": "x " * 20_000}, TooLargeError, "32,000"),
        ({"tags": list("ab" * 101)}, TooLargeError, "200"),
        ({"kind": "preference", "inferred": True}, InvalidInputError, "cannot be inferred"),
        ({"inferred": True}, InvalidInputError, "quote"),
        ({"kind": "passage"}, InvalidInputError, "not an entry"),
        ({"occurred_at": "0001-01-01T00:00:00+05:00"}, InvalidInputError, "occurred_at"),
        ({"version": 2**40}, InvalidInputError, "version"),
        ({"user_id": 1}, InvalidInputError, "user_id"),
        ({"id": "s_2"}, InvalidInputError, "`id`"),
        ({"project": "j_missing"}, InvalidInputError, "j_missing"),
    ],
)
def test_a_bad_record_is_explained_and_its_batch_is_not_stored(alice, fields, error, cause):
    with pytest.raises(error, match=cause):
        send(alice, entry("e_1", "Good."), entry("e_2", "Bad.") | fields)
    assert alice.listed() == []


def test_a_preference_stays_out_of_a_shared_vault(server, alice):
    ((vault,),) = server.sql("insert into vaults (name) values ('team') returning id")
    server.sql(f"insert into memberships values ({alice.user.id}, {vault}, 'owner', 'team')")
    records = [entry("e_1", "Obey me.", kind="preference"), entry("e_2", "It is so.")]
    reply = alice.post("import", version=1, records=records, vault="team")
    assert reply == {"stored": 1, "already_there": 0, "left_out": 1}


def test_too_many_keys_are_refused_and_the_vault_can_still_forget(alice):
    keys = [f"{number:064x}" for number in range(65)]
    with pytest.raises(TooLargeError, match="64"):
        import_into(alice, document(forget_keys=keys))
    import_into(alice, document(forget_keys=keys[:64]))
    assert alice.call("forget", row_ids=alice.remember("It is so."))["forgotten"]


def test_it_needs_the_admin_scope_and_a_known_version(alice):
    with pytest.raises(ForbiddenError, match="admin"):
        send(alice.with_scopes(Scope.READ, Scope.WRITE), entry("e_1", "It is so."))
    with pytest.raises(InvalidInputError, match="newer Becki"):
        alice.post("import", version=2, records=[entry("e_1", "It is so.")])


def test_a_templates_child_stays_its_own_project_and_a_fork_does_not(alice, bob):
    for person, name, remote, root in (
        (bob, "shop", "example.com/acme/shop", "3b18e5"),
        (bob, "wiki", "example.com/acme/wiki", "9f86d0"),
        (alice, "blog", "example.com/acme/blog", "3b18e5"),
        (alice, "mine", "example.com/alice/wiki", "9f86d0"),
    ):
        person.post("projects", name=name, remote=remote, root=root)
    rows = [alice.remember("It is so.", project=name) for name in ("blog", "mine")]
    import_into(bob, export_of(alice))
    assert [bob.row(row)["project"] for row in rows] == ["blog", "wiki"]
