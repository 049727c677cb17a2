"""Moves that are stopped, refused or cut short."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from becki_core.model.errors import UnavailableError
from becki_server.accounts.tokens import authenticate
from becki_server.operations.keeping import moving_projects
from becki_server.operations.keeping.moving_projects import Mover
from becki_server.operations.remembering.ingest import INGEST
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.moving import selection
from becki_server.vault.rows import load_rows
from tests.rig import teams
from tests.rig.moving import REMOTE, begin, held, say, send, share, texts
from tests.rig.server import Person, commit


@contextmanager
def dying_at(monkeypatch, vault):
    """As the last thing is written to this vault, whether or not the other one is done."""
    finish = VaultWrite.finish

    def dying(write):
        finish(write)
        if write.vault == vault:
            raise UnavailableError("The database did not answer.", "Try again.")

    with monkeypatch.context() as patch:
        patch.setattr(VaultWrite, "finish", dying)
        with pytest.raises(UnavailableError):
            yield


def failing_on(monkeypatch, content, error):
    carry = moving_projects.carry

    def failing(crossing, numbers, *more, **named):
        if any(row.content == content for row in load_rows(crossing.leaving, numbers)):
            raise error
        return carry(crossing, numbers, *more, **named)

    monkeypatch.setattr(moving_projects, "carry", failing)


def test_a_write_from_before_the_rule_is_not_left_behind(pair):
    ann, _ = pair
    with ann.server.database.service() as connection:
        early = authenticate(connection, ann.token)
    share(ann)
    with pytest.raises(UnavailableError):
        INGEST.run(ann.server.services, early, {"content": "It is late.", "project": "shop"})
    assert ann.call("ingest", content="It is late.", project="shop")["vault"] == "acme"


def test_what_the_quota_refuses_stays_until_the_rule_is_added_again(pair, own_server, still):
    ann, _ = pair
    rows = {say(ann, f"Decision {number} stands.") for number in range(3)}
    begin(ann)
    Mover(own_server(still.database_url, worker=False, vault_rows=2).services).take_turn(ann.vault)
    assert (set(held(ann, "personal")), "moving" in ann.get("status")["work"]) == (rows, False)
    share(ann)
    assert set(held(ann, "acme")) == rows


@pytest.mark.parametrize("vault", ["personal", "acme"])
def test_a_death_leaves_each_row_in_one_vault_even_if_the_rule_then_goes(pair, monkeypatch, vault):
    ann, _ = pair
    row, number = say(ann, "Sessions live in Postgres."), teams.vault_number(ann, vault)
    send(ann, commit("Add a basket"))
    with dying_at(monkeypatch, number):
        ann.post("vaults/move", row_ids=[row], vault="acme")
    begin(ann)
    with dying_at(monkeypatch, number):
        teams.finish_moves(ann)
    ann.post("routes/remove", kind="remote", value=REMOTE)
    teams.finish_moves(ann)
    assert (list(held(ann, "personal")), texts(ann, "personal")) == ([row], ["Add a basket"])
    assert (held(ann, "acme"), texts(ann, "acme")) == ({}, [])
    share(ann)
    assert (list(held(ann, "acme")), held(ann, "personal")) == ([row], {})


def test_moves_in_opposite_directions_need_only_one_connection_each(pair, own_server, still):
    ann, _ = pair
    ways = {"acme": say(ann, "One goes."), "personal": say(ann, "One comes.", vault="acme")}
    narrow = Person(own_server(still.database_url, worker=False, pool_size=2), ann.user)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda to: narrow.post("vaults/move", row_ids=[ways[to]], vault=to), ways))
    assert {vault: list(held(ann, vault)) for vault in ways} == {to: [ways[to]] for to in ways}


def test_a_parcel_that_cannot_move_stays_and_the_rest_goes(pair, monkeypatch):
    ann, _ = pair
    monkeypatch.setattr(selection, "_AT_ONCE", 1)
    older, odd, newer = (say(ann, text) for text in ("Older.", "Odd.", "Newer."))
    failing_on(monkeypatch, "Odd.", ValueError())
    share(ann)
    assert (set(held(ann, "acme")), set(held(ann, "personal"))) == ({older, newer}, {odd})


def test_a_move_that_must_wait_lets_later_ones_pass(pair, monkeypatch):
    ann, _ = pair
    stuck, later = say(ann, "Stuck."), ann.remember("Later.", project="blog")
    begin(ann), begin(ann, kind="pattern", value="blog")
    with monkeypatch.context() as patch:
        failing_on(patch, "Stuck.", UnavailableError("The vault is busy.", "Try again."))
        for _ in range(2):
            with pytest.raises(UnavailableError):
                teams.finish_moves(ann)
    assert list(held(ann, "acme")) == [later]
    teams.finish_moves(ann)
    assert set(held(ann, "acme")) == {stuck, later}


def test_a_rule_that_comes_while_the_job_looks_for_work_is_not_lost(pair, monkeypatch):
    ann, _ = pair
    row, in_person = say(ann, "Sessions live in Postgres."), moving_projects.in_person

    def overtaken(*arguments):
        caller = in_person(*arguments)
        begin(ann)
        return caller

    with monkeypatch.context() as patch:
        patch.setattr(moving_projects, "in_person", overtaken)
        Mover(ann.server.services).take_step(ann.user)
    teams.finish_moves(ann)
    assert list(held(ann, "acme")) == [row]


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
