"""What the user has put in the personal vault by name, no rule takes away."""

from becki_core.model.exports import Section
from tests.rig import teams
from tests.rig.exports import export_of, import_into
from tests.rig.moving import REMOTE, held, say, send, share, texts
from tests.rig.server import commit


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


def test_a_move_between_an_imports_batches_leaves_what_is_to_stay_personal(still):
    before, ann = still.new_user(), teams.in_person(still.new_user())
    before.post("projects", name="shop", remote=REMOTE)
    going, own = say(before, "Prices are in cents."), say(before, "Raise my pay.", vault="personal")
    send(before, commit("Hide my pay"), vault="personal")
    teams.new_vault(ann, "acme")
    exported = export_of(before)
    for section in Section:
        ann.post("import", version=1, section=section, records=exported[section])
        share(ann)
    assert (list(held(ann, "acme")), list(held(ann, "personal"))) == ([going], [own])
    assert (texts(ann, "acme"), texts(ann, "personal")) == ([], ["Hide my pay"])
