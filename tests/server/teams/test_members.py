"""Making vaults, inviting to them, roles, leaving and deleting."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest
from sqlalchemy import text
from structlog.testing import capture_logs

from becki_core.model.errors import (
    BeckiError,
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    QuotaExceededError,
    SecretRefusedError,
    TooLargeError,
    UnavailableError,
)
from becki_server.accounts import joining
from becki_server.accounts.members import delete_user
from becki_server.accounts.tokens import in_person
from becki_server.extraction.digest import Digester
from becki_server.graph.upkeep import GraphKeeper
from becki_server.operations.keeping.members import INVITE, JOIN
from becki_server.operations.keeping.vaults import CREATE_VAULT
from becki_server.vault.ledger import writing
from tests.rig import teams
from tests.rig.server import file, ids
from tests.rig.waiting import eventually


@pytest.fixture
def owner(alice):
    teams.new_vault(alice, "acme")
    return teams.in_person(alice)


def link_from(owner, **arguments):
    return owner.post("vaults/invite", vault="acme", **arguments)["url"]


def names(person):
    return [vault["name"] for vault in teams.in_person(person).get("vaults")["vaults"]]


def roles(person):
    listed = person.post("vaults/members", vault="acme")["members"]
    return {member["user"]: member["role"] for member in listed}


def at_once(*requests):
    """The replies of those that were not refused."""

    def attempt(request):
        with suppress(ConflictError, ForbiddenError, NotFoundError):
            return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return [reply for reply in pool.map(attempt, requests) if reply]


def run_where(settings, operation, person, **arguments):
    """As on a server with these settings."""
    services = person.server.services
    with services.database.service() as connection:
        caller = in_person(connection, person.user)
    configuration = services.configuration.model_copy(update=settings)
    return operation.run(replace(services, configuration=configuration), caller, arguments)


def test_a_vault_is_listed_and_each_member_names_it_for_themselves(owner, bob):
    teams.join(owner, "acme", bob, "reader")
    teams.route(owner, "acme", "remote", "git.example.com/acme")
    assert bob.post("vaults/update", vault="ACME", name=" Kunde  Müller ") == {
        "vault": "Kunde Müller"
    }
    assert names(bob) == ["personal", "Kunde Müller"]
    assert owner.get("vaults")["vaults"] == [
        {"name": "personal", "role": "owner", "personal": True, "members": 1, "routes": []},
        {
            "name": "acme",
            "role": "owner",
            "members": 2,
            "routes": [{"kind": "remote", "value": "git.example.com/acme"}],
        },
    ]


def test_a_name_that_is_taken_or_no_name_is_refused(owner):
    owner.post("vaults/create", name="beta")
    for name, refusal in (
        ("Acme", ConflictError),
        ("Personal", ConflictError),
        (" ", InvalidInputError),
        ("a\x1b[2J", InvalidInputError),
        ("x" * 61, TooLargeError),
    ):
        for route, more in (("vaults/create", {}), ("vaults/update", {"vault": "beta"})):
            with pytest.raises(refusal):
                owner.post(route, name=name, **more)
    assert names(owner) == ["personal", "acme", "beta"]


def test_the_personal_vault_stays_as_it_is(alice):
    for route, arguments in {
        "invite": {},
        "update": {"name": "mine", "sealed": True},
        "delete": {"confirmed": True},
        "role": {"user": alice.user.login, "role": "reader"},
        "remove": {"user": alice.user.login},
    }.items():
        with pytest.raises(InvalidInputError, match="personal vault cannot"):
            alice.post(f"vaults/{route}", vault="personal", **arguments)


def test_a_link_admits_one_user_who_may_follow_it_again(server, owner, bob):
    teams.new_vault(bob, "Acme")
    link = link_from(owner, role="reader")
    assert owner.post("vaults/join", link=link) == {"vault": "acme", "role": "owner"}
    joined = [bob.post("vaults/join", link=f" <{link}>. ", name="") for _ in range(2)]
    assert joined == [{"vault": "acme-2", "role": "reader"}] * 2
    assert bob.post("vaults/join", link=link_from(owner, role="owner"))["role"] == "reader"
    with pytest.raises(NotFoundError, match="used, expired or withdrawn"):
        server.new_user().post("vaults/join", link=link)
    teams.remove(owner, "acme", bob)
    with pytest.raises(NotFoundError):
        bob.post("vaults/join", link=link)


def test_of_users_who_follow_one_link_at_once_one_joins(server, owner):
    link, people = link_from(owner), [server.new_user() for _ in range(4)]
    assert len(at_once(*(lambda p=p: p.post("vaults/join", link=link) for p in people))) == 1
    assert len(roles(owner)) == 2


def test_a_link_ends_with_time_withdrawal_and_its_makers_role(server, owner, bob):
    other, third = server.new_user(), server.new_user()
    for person in (other, third):
        teams.join(owner, "acme", person, "owner")
    late, withdrawn = (owner.post("vaults/invite", vault="acme") for _ in range(2))
    links = [late["url"], withdrawn["url"], link_from(other), link_from(third), "no link"]
    assert len(owner.post("vaults/members", vault="acme")["invitations"]) == 4
    server.sql("update vault_invitations set expires_at = now() where id = :id", id=late["id"])
    owner.post("vaults/uninvite", vault="acme", id=withdrawn["id"])
    for role in ("writer", "owner"):
        owner.post("vaults/role", vault="acme", user=other.user.login, role=role)
    teams.remove(owner, "acme", third)
    assert owner.post("vaults/members", vault="acme")["invitations"] == []
    for link in links:
        with pytest.raises(NotFoundError):
            bob.post("vaults/join", link=link)


def test_a_links_secret_is_in_no_table_log_or_memory(server, owner, bob):
    with capture_logs() as logs:
        link = link_from(owner)
        server.http.get(link)
        bob.with_headers(Idempotency_Key="once").post("vaults/join", link=link)
    with pytest.raises(SecretRefusedError):
        bob.remember(f"Join at {link}")
    stored = server.sql("select t::text from vault_invitations t")
    assert logs
    assert link[-40:] not in f"{stored}{logs}"


@pytest.mark.parametrize("role", ["writer", "reader"])
def test_only_an_owner_manages_the_vault_and_anyone_may_leave(owner, bob, role):
    teams.join(owner, "acme", bob, role)
    waiting = owner.post("vaults/invite", vault="acme")["id"]
    for route, arguments in {
        "invite": {},
        "uninvite": {"id": waiting},
        "update": {"sealed": True},
        "delete": {},
        "role": {"user": bob.user.login, "role": "owner"},
        "remove": {"user": owner.user.login},
    }.items():
        with pytest.raises(ForbiddenError, match="Only an owner"):
            bob.post(f"vaults/{route}", vault="acme", **arguments)
    assert roles(bob) == {owner.user.login: "owner", bob.user.login: role}
    assert bob.post("vaults/members", vault="acme")["invitations"] == []
    bob.post("vaults/remove", vault="acme", user=bob.user.login.upper())
    assert names(bob) == ["personal"]


@pytest.mark.parametrize(("route", "more"), [("remove", {}), ("role", {"role": "writer"})])
@pytest.mark.parametrize("target", ["oneself", "each other"])
def test_a_vault_keeps_an_owner_when_both_go_at_once(server, owner, bob, route, more, target):
    with pytest.raises(ConflictError, match="only owner"):
        owner.post(f"vaults/{route}", vault="acme", user=owner.user.login, **more)
    vault = teams.vault_number(owner, "acme")
    teams.join(owner, "acme", bob, "owner")

    def request(actor, subject):
        return lambda: actor.post(f"vaults/{route}", vault="acme", user=subject.user.login, **more)

    subjects = (owner, bob) if target == "oneself" else (bob, owner)
    assert len(at_once(*map(request, (owner, bob), subjects))) == 1
    assert len(server.sql(f"select from memberships where vault = {vault} and role = 'owner'")) == 1


def test_a_removed_member_reads_nothing_and_what_they_wrote_stays(alice, bob, team):
    written = team[1].remember("Redis lost jobs.", "dead_end")
    teams.remove(alice, "acme", bob)
    assert team[1].listed() == []
    assert team[0].row(written)["origin"]["user"] == bob.user.login
    assert "vault" not in team[1].row(team[1].remember("Jobs go through SQS."))


@pytest.fixture
def client(alice, bob):
    """Bob's agent in a sealed vault's project, of which he has a conversation."""
    teams.new_vault(alice, "acme", sealed=True)
    teams.join(alice, "acme", bob, "owner")
    teams.route(bob, "acme", "pattern", "shop")
    inside = teams.working_in(bob, "shop")
    inside.remember("Invoices are due in 30 days.")
    inside.post("sources", project="shop", sources=[file("conversation", "c1", "The merger zq7.")])
    return inside


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_losing_a_sealed_vault_lets_nothing_out_of_the_seal(alice, bob, client, how):
    if how == "removed":
        teams.remove(alice, "acme", bob)
    else:
        teams.in_person(alice).post("vaults/delete", vault="acme", confirmed=True)
    later = client.remember("The launch is in May.")
    assert [(row["row_id"], row["vault"]) for row in client.listed()] == [(later, "acme-private")]
    assert len(client.call("read")["sources"]) == 1
    assert (bob.listed(), bob.call("read")["sources"]) == ([], [])


def test_whoever_deletes_a_sealed_vault_is_told_what_comes_out(bob, client):
    with pytest.raises(ForbiddenError, match="in person"):
        client.post("vaults/delete", vault="acme", confirmed=True)
    reply = teams.in_person(bob).post("vaults/delete", vault="acme", confirmed=True)
    assert (reply["switched_off"], reply["unsealed"]) == (["shop"], {"conversation": 1})
    assert client.call("ingest", content="The launch is in May.")["status"] == "ignored"
    assert names(bob) == ["personal"]


def test_from_outside_a_sealed_vault_is_neither_named_nor_managed(server, alice, bob, client):
    link, stranger = link_from(teams.in_person(alice)), server.new_user()
    teams.in_person(bob).post("tokens/create", name="for acme", vaults=["acme"])
    told = [bob.get("vaults"), bob.get("tokens")]
    for route, arguments in {
        "vaults/members": {"vault": "acme"},
        "vaults/invite": {"vault": "acme"},
        "vaults/update": {"vault": "acme", "sealed": False},
        "vaults/delete": {"vault": "acme"},
        "vaults/remove": {"vault": "acme", "user": bob.user.login},
        "tokens/create": {"name": "more", "vaults": ["acme"]},
    }.items():
        with pytest.raises(NotFoundError) as refusal:
            bob.post(route, **arguments)
        told.append(str(refusal.value))
    with pytest.raises(ForbiddenError) as refusal:
        stranger.post("vaults/join", link=link)
    assert "acme" not in f"{told}{refusal.value}"
    assert names(stranger) == ["personal"]
    with pytest.raises(ForbiddenError, match="in person"):
        client.post("vaults/update", vault="acme", sealed=False)


def test_deleting_previews_and_then_leaves_nothing(server, models, alice, bob, team):
    kept = alice.remember("Mine stays.")
    team[1].remember("Redis lost jobs.", "dead_end")
    team[0].send_commits("Add the queue")
    link_from(alice)
    vault = teams.vault_number(alice, "acme")
    preview = alice.post("vaults/delete", vault="acme")
    assert (preview["members"], preview["deleted"]) == (2, False)
    assert preview["contents"].items() >= {"commit": 1, "stated": 1}.items()
    assert names(bob) == ["personal", "acme"]

    assert alice.post("vaults/delete", vault="acme", confirmed=True)["deleted"]
    for (table,) in server.sql(
        "select table_name from information_schema.columns"
        " where table_schema = 'becki' and column_name = 'vault'"
    ):
        is_left = bool(server.sql(f'select from "{table}" where vault = {vault}'))
        assert is_left == (table == "scrubs_due"), table
    assert (names(bob), ids(alice.listed())) == (["personal"], [kept])
    # What was queued for it, and a write that had been admitted.
    Digester(server.database, models).take_turn(vault)
    GraphKeeper(server.database).take_turn(vault)
    with pytest.raises(NotFoundError), writing(server.database, vault):
        pass


def test_deleting_outlasts_a_job_that_is_at_work_in_the_vault(server, owner):
    vault = teams.vault_number(owner, "acme")
    server.sql(f"insert into llm_usage (vault) values ({vault})")
    with ThreadPoolExecutor(1) as pool:
        # Postgres ends one of the two, and nearly always the one that has waited longer.
        with suppress(UnavailableError), server.database.vault(vault) as job:
            pid = job.execute(text("select pg_backend_pid() from llm_usage for update")).scalar()
            deletion = pool.submit(owner.post, "vaults/delete", vault="acme", confirmed=True)
            blocked = f"select from pg_stat_activity where {pid} = any(pg_blocking_pids(pid))"
            eventually(lambda: server.sql(blocked))
            job.execute(text(f"insert into tombstones values ({vault}, '')"))
        assert deletion.result()["deleted"]


def test_deleting_a_user_neither_orphans_nor_destroys_a_teams_vault(server, owner, bob):
    teams.join(owner, "acme", bob)
    teams.new_vault(owner, "solo")
    row, solo = owner.remember("Use SQS.", vault="acme"), teams.vault_number(owner, "solo")
    for successors in ([], [owner.user.login, "nobody@example.com"]):
        with pytest.raises(ConflictError, match="only owner"), server.database.service() as c:
            delete_user(c, owner.user, successors)
    assert names(owner) == ["personal", "acme", "solo"]
    with server.database.service() as connection:
        delete_user(connection, owner.user, [bob.user.login])
    assert (roles(bob), ids(bob.listed())) == ({bob.user.login: "owner"}, [row])
    assert not server.sql(f"select from vaults where id = {solo}")


def test_vaults_members_and_invitations_are_limited(server, owner, bob, monkeypatch):
    link, two = link_from(owner), {"user_vaults": 2}
    run_where(two, CREATE_VAULT, bob, name="beta")
    for operation, arguments in ((CREATE_VAULT, {"name": "gamma"}), (JOIN, {"link": link})):
        with pytest.raises(QuotaExceededError, match="2 vaults"):
            run_where(two, operation, bob, **arguments)
    monkeypatch.setattr(joining, "_MOST_INVITATIONS", 1)
    with pytest.raises(QuotaExceededError, match="open invitations"):
        link_from(owner)
    bob.post("vaults/join", link=link)
    monkeypatch.setattr(joining, "_MOST_MEMBERS", 2)
    with pytest.raises(QuotaExceededError, match="2 members"):
        link_from(owner)


def test_a_laptop_explains_that_a_team_needs_a_host(owner):
    with pytest.raises(BeckiError, match="A team needs a hosted server"):
        run_where({"is_local": True}, INVITE, owner, vault="acme")
