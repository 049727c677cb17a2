import json
import socket
from urllib.parse import urlsplit

import pytest

from becki_core.model.errors import ForbiddenError, InvalidInputError, NotFoundError
from becki_core.model.exports import Section
from becki_server.accounts.caller import Scope
from becki_server.accounts.tokens import authenticate
from becki_server.api import export as export_route
from becki_server.operations.keeping.transfer import export_vault
from tests.rig.exports import content, deciding_commit, export_of, fill, import_into, infer
from tests.rig.waiting import eventually

EXPORTED = {
    "projects",
    "project_aliases",
    "sources",
    "source_aliases",
    "rows",
    "labels",
    "earlier_wordings",
    "links",
    "merged_ids",
    "kept_personal",
    "tombstones",
    "tombstone_keys",
    "rules",
    "proposals",
    "skills",
}
# Made again from the rest, or about one server's own writes. Forgotten ids leave from `changes`.
DERIVED = {
    "row_terms",
    "postings",
    "mentions",
    "vectors",
    "pending",
    "ledgers",
    "changes",
    "idempotency_keys",
} | {
    "activity",
    "activity_days",
    "graph_states",
    "graph_nodes",
    "graph_edges",
    "graph_sketches",
    "code_postings",
    "code_vectors",
    "tree_heads",
    "note_versions",
    "llm_readings",
    "llm_usage",
    "recalls",
    "page_findings",
    "project_folders",
    "placements",
}
NUMBERED = {
    "vault",
    "id",
    "project",
    "source",
    "row",
    "target",
    "passage",
    "superseded_by",
    "older",
    "newer",
}


def stored(person, table):
    """A table's values, less what must differ between two vaults."""
    found = person.server.sql(f'select to_jsonb(t) from "{table}" t where vault = {person.vault}')
    own = {*NUMBERED, "user_id", "user_login", "fingerprint", "status", "at"}
    kept = ({name: value for name, value in row.items() if name not in own} for (row,) in found)
    return sorted(json.dumps(row) for row in kept)


def add_many(person, count):
    person.remember("The first.")
    person.server.sql(
        "insert into rows (vault, id, public_id, kind, status, content, user_id, user_login)"
        " select :vault, -n, 'e_' || n, 'fact', 'current', repeat('words ', 2000), 1, 'x'"
        " from generate_series(1, :count) n",
        vault=person.vault,
        count=count,
    )


def test_every_memory_table_is_exported_or_derived(server):
    confined = server.sql(
        "select relname from pg_class where relnamespace = 'becki'::regnamespace and relrowsecurity"
    )
    assert {name for (name,) in confined} == EXPORTED | DERIVED


def test_a_vault_comes_back_the_same_and_a_second_import_changes_nothing(alice, bob):
    known = fill(alice)
    exported = export_of(alice)
    assert [section for section in Section if not exported[section]] == []

    first = import_into(bob, exported)
    assert (first["entries"], first["left_out"]) == (len(exported["entries"]), 0)
    bob.settle()
    feed = bob.get("changes")["cursor"]
    second = import_into(bob, exported)
    bob.settle()
    assert second == dict.fromkeys(second, 0) | {"already_there": sum(first.values())}
    assert bob.get("changes")["cursor"] == feed

    assert content(export_of(bob)) == content(exported)
    for table in (*EXPORTED, "row_terms", "postings"):
        assert stored(bob, table) == stored(alice, table) != [], table
    assert len(stored(bob, "vectors")) == len(stored(alice, "vectors"))
    assert bob.ask("How long is the timeout?")[0] == known["chain"][2]
    assert bob.row(known["task"])["origin"] == {"user": bob.user.login, "agent": "claude-code"}
    assert bob.remember("The timeout is 30 seconds.", project="shop") == known["chain"][2]


def test_one_project_goes_with_its_evidence_and_no_other_memory(alice, bob):
    known = fill(alice)
    alice.call("update", row_id=known["inferred"], project="site")
    exported = export_of(alice, project="site")
    assert {row["id"] for row in exported["entries"]} == {known["task"], known["inferred"]}
    assert [source["kind"] for source in exported["sources"]] == ["commit"]
    assert "timeout" not in str(exported)
    import_into(bob, exported)
    assert content(export_of(bob)) == content(exported)


def test_a_kind_of_source_is_left_out_with_what_was_inferred_from_it(alice):
    inferred = infer(alice, deciding_commit())
    old = alice.remember("Sessions live in files.", related_to=inferred)
    alice.call("resolve", row_id=old, superseded_by=inferred)
    alice.call("update", row_id=inferred, why="Postgres is there anyway.")
    alice.send_commits("The minutes.", kind="meeting")
    alice.send_commits("A note.", kind="note")
    exported = export_of(alice, without=["commit", "meeting"])
    assert [passage["content"] for passage in exported["passages"]] == ["A note."]
    assert [(row["id"], row["status"]) for row in exported["entries"]] == [(old, "superseded")]
    assert inferred not in str(exported)
    assert "Postgres" not in str(exported)


def test_a_refusal_comes_before_the_first_byte(alice, bob):
    alice.remember("Sessions live in Postgres.", project="shop")
    with pytest.raises(ForbiddenError, match="admin"):
        export_of(alice.with_scopes(Scope.READ, Scope.WRITE))
    with pytest.raises(NotFoundError, match="no project"):
        export_of(bob, project="shop")
    with pytest.raises(InvalidInputError, match="not a kind of source"):
        export_of(alice, without="emails")
    assert not any(export_of(bob)[section] for section in Section)


def test_an_export_shows_one_moment(cold_server):
    alice = cold_server.new_user()
    add_many(alice, 300)
    before = export_of(alice)
    with cold_server.database.service() as connection:
        caller = authenticate(connection, alice.token)
    chunks = export_vault(cold_server.services, caller, {})
    first = next(chunks)
    alice.call("forget", row_ids=alice.remember("The first."))
    assert content(json.loads(first + b"".join(chunks))) == content(before)


@pytest.mark.parametrize("hangs_up", [True, False])
def test_an_abandoned_download_gives_its_connection_back(cold_server, monkeypatch, hangs_up):
    alice = cold_server.new_user()
    add_many(alice, 3_000)
    if not hangs_up:
        monkeypatch.setattr(export_route, "_STALLED_SECONDS", 1)
    address, pool = urlsplit(cold_server.url), cold_server.engine.pool
    with socket.create_connection((address.hostname, address.port)) as client:
        head = f"GET /api/v1/export HTTP/1.1\r\nHost: {address.netloc}\r\n"
        client.sendall(f"{head}Authorization: Bearer {alice.token}\r\n\r\n".encode())
        assert client.recv(12) == b"HTTP/1.1 200"
        eventually(lambda: pool.checkedout() == 1)
        if hangs_up:
            client.close()
        eventually(lambda: pool.checkedout() == 0)
