"""Adding, changing and removing routing rules."""

import pytest
from sqlalchemy import text

from becki_core.model.errors import ForbiddenError, InvalidInputError, TooLargeError
from becki_core.model.routes import RouteKind, route_value
from becki_server.accounts import routes
from becki_server.vault.known_projects import known_projects
from tests.rig import teams
from tests.rig.moving import REMOTE, begin, held, say, send, share, source_of
from tests.rig.server import commit, file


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


def test_projects_are_read_again_once_anything_that_they_are_known_by_changes(pair):
    ann, _ = pair

    def known():
        with ann.server.database.vault(ann.vault) as transaction:
            return known_projects(transaction)

    assert known() is known()
    for change in (
        "update projects set name = 'store'",
        "update project_aliases set value = 'git.example.com/b' where kind = 'remote'",
        "insert into project_folders select vault, '/work', id from projects",
        "insert into placements select vault, id, 1, true from projects",
        "update placements set may_write = false",
        "delete from project_folders",
    ):
        before = known()
        with ann.server.database.vault(ann.vault) as transaction:
            transaction.execute(text(change))
        assert known() != before
