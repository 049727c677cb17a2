"""Moving single entries, meetings and conversations."""

import pytest

from becki_core.model.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from tests.rig import teams
from tests.rig.exports import export_of
from tests.rig.moving import MEETING, held, say, send, share, source_of, texts
from tests.rig.server import commit, file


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
