"""Who may keep, change and see a vault's skills."""

import pytest

from becki_core.model import limits
from becki_core.model.errors import (
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    QuotaExceededError,
    SecretRefusedError,
)
from becki_server.accounts.caller import Scope
from tests.rig import teams
from tests.rig.exports import document, export_of, import_into
from tests.rig.fake_secrets import fake_secrets
from tests.rig.skills import packed

LOGO = {"logo.png": bytes(range(256))}


def listed(person):
    return [(own["vault"], own["name"]) for own in person.post("skills/list")["skills"]]


def test_a_writer_changes_a_teams_skill_and_each_version_says_who(server, alice, bob, team):
    def add(person, body):
        return person.post("skills/add", files=packed("deploy", body), vault="acme")["status"]

    reader = server.new_user()
    teams.join(alice, "acme", reader, "reader")
    assert [add(alice, "Old."), add(bob, "Old."), add(bob, "New.")] == [
        *("stored", "unchanged", "updated")
    ]
    skill = reader.post("skills/read", name="deploy", vault="acme")
    assert skill["files"] == packed("deploy", "New.")
    assert [(own["version"], own["user"]) for own in (skill, *skill["history"])] == [
        *((2, bob.user.login), (1, alice.user.login))
    ]
    for person in (reader, alice.with_scopes(Scope.READ, Scope.WRITE)):
        with pytest.raises(ForbiddenError):
            add(person, "Mine.")
    for person in (reader, bob, alice.with_scopes(Scope.READ, Scope.WRITE)):
        with pytest.raises(ForbiddenError):
            person.post("skills/remove", name="deploy", vault="acme")
    teams.remove(alice, "acme", reader)
    assert listed(reader) == []
    alice.post("skills/remove", name="deploy", vault="acme")
    assert listed(bob) == []


def test_a_skill_stays_personal_in_a_teams_project_and_is_no_search_result(alice, bob, team):
    team[0].post("skills/add", files=packed("deploy", "Deploy with zq81."))
    assert (listed(alice), listed(bob)) == ([("personal", "deploy")], [])
    assert alice.ask("Deploy with zq81") == []


def test_no_skill_crosses_a_seal(alice):
    teams.new_vault(alice, "client")
    teams.route(alice, "client", "pattern", "shop")
    for vault in ("personal", "client"):
        alice.post("skills/add", files=packed(f"of-{vault}"), vault=vault)
    user, inside = teams.in_person(alice), teams.working_in(alice, "shop")
    user.post("vaults/update", vault="client", sealed=True)
    assert listed(alice) == [("personal", "of-personal")]
    assert listed(inside) == [("client", "of-client")]
    assert [own.get("sealed") for own in user.post("skills/list")["skills"]] == [None, True]
    for person, vault in ((user, "client"), (inside, "client"), (inside, "personal")):
        with pytest.raises(ConflictError, match="behind a seal"):
            person.post("skills/add", files=packed("new"), vault=vault)
    with pytest.raises(NotFoundError):
        inside.post("skills/remove", name="of-personal", vault="personal")
    number = teams.vault_number(alice, "client")
    assert user.post("vaults/delete", vault="client", confirmed=True)["contents"]["skill"] == 1
    assert not alice.server.sql("select 1 from skills where vault = :vault", vault=number)


@pytest.mark.parametrize(
    ("files", "error"),
    [
        (packed("deploy", others={"../x": ""}), InvalidInputError),
        (packed("deploy", others={"ci.md": fake_secrets()["github"][0]}), SecretRefusedError),
        (packed("Deploy"), InvalidInputError),
        ([{"path": "SKILL.md"}], InvalidInputError),
    ],
)
def test_the_server_checks_a_skill_by_either_way_in(alice, files, error):
    with pytest.raises(error):
        alice.post("skills/add", files=files)
    record = {"name": "deploy", "stored_at": "2026-03-02T10:15:00Z", "files": files}
    with pytest.raises(InvalidInputError, match='"deploy" in `skills`'):
        alice.post("import", version=1, section="skills", records=[record])
    with pytest.raises(error, match="`deploy` cannot be imported"):
        import_into(alice, document(skills=[record]))
    assert listed(alice) == []


def test_shipped_names_ignore_rules_and_the_vaults_limit_hold(alice, monkeypatch):
    alice.post("rules/set", kind="pattern", value="salary")
    for files in (packed("using-becki"), packed("pay", "Look up the salary.")):
        with pytest.raises(ConflictError):
            alice.post("skills/add", files=files)
    monkeypatch.setattr(limits, "VAULT_SKILLS", 1)
    for body in ("Old.", "New."):
        alice.post("skills/add", files=packed("one", body))
    with pytest.raises(QuotaExceededError):
        alice.post("skills/add", files=packed("two"))


def test_skills_move_with_a_whole_vault_and_replace_none(alice, bob):
    alice.remember("Sessions live in Postgres.", project="shop")
    for name in ("deploy", "review"):
        alice.post("skills/add", files=packed(name, others=LOGO))
    bob.post("skills/add", files=packed("review", "Bob's."))
    assert export_of(alice, project="shop")["skills"] == []
    counts = import_into(bob, export_of(alice))
    assert (counts["skills"], counts["already_there"]) == (1, 1)
    assert bob.post("skills/read", name="deploy")["files"] == packed("deploy", others=LOGO)
    assert bob.post("skills/read", name="review")["files"] == packed("review", "Bob's.")
