"""What a project already has when a routing rule comes."""

from becki_server.vault.moving import selection
from tests.rig import teams
from tests.rig.exports import export_of, proposal
from tests.rig.moving import (
    MEETING,
    REMOTE,
    TASKS,
    begin,
    held,
    say,
    send,
    share,
    source_of,
    tasks,
    texts,
)
from tests.rig.server import commit, file, ids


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
