"""Each derived part of a vault is damaged in Postgres, and repaired."""

import threading
from collections import Counter

import pytest

from becki_core.model.errors import ForbiddenError, InvalidInputError
from becki_server.accounts.caller import Scope
from becki_server.extraction.digest import Digester
from becki_server.graph import repair as graph_repair
from becki_server.graph.upkeep import GraphKeeper
from becki_server.operations.keeping import repair as operation
from becki_server.vault.repair import vectors, words
from tests.rig import teams
from tests.rig.exports import DECIDED
from tests.rig.meetings import item, meeting_source
from tests.rig.server import Server, file, ids, new_database
from tests.rig.tenancy import memory_tables

INDEXES = (
    "row_terms",
    "postings",
    "code_postings",
    "mentions",
    "vectors",
    "code_vectors",
    "pending",
)
GRAPH = ("graph_states", "graph_nodes", "graph_edges", "graph_sketches")
# The rows are told apart by a word of theirs.
REDIS = "(select id from rows where content like '%Redis and%' and vault = :vault)"
FONT = "(select id from rows where content like '%typeface%' and vault = :vault)"
PAGE = "(select id from rows where title = 'Index' and vault = :vault)"

# The parts that must notice, whether an answer goes wrong, and the damage.
DAMAGE = {
    "lost postings": ("words", True, "delete from postings"),
    "lost code postings": ("words", False, "delete from code_postings"),
    "wrong frequencies": ("words", False, "update postings set frequency = 9"),
    "wrong lengths": ("words", False, "update postings set length = 1"),
    "lost terms": ("words", False, "delete from row_terms"),
    "stale terms": ("words", False, "update row_terms set terms = terms[2:] || '{zebra}'"),
    "stray postings": (
        "words",
        True,
        f"insert into postings values (:vault, 'zebra', {FONT}, 1, 5), (:vault, 'a', 9999, 1, 5);"
        f"insert into code_postings values (:vault, 'inter', {FONT}, 1, 5)",
    ),
    "orphans": (
        "words entities vectors queue",
        False,
        "insert into row_terms values (:vault, 9999, '{zebra}', 1);"
        "insert into postings values (:vault, 'zebra', 9999, 1, 1);"
        "insert into mentions values (:vault, -1, 'zebra', null, 'Zebra', 'name', true);"
        "insert into vectors values (:vault, 9999, 0, 'other', '[1]');"
        f"insert into code_vectors values (:vault, {FONT}, 0, 'other', '[1]');"
        "insert into pending values (:vault, 9999, now())",
    ),
    "lost entities": ("entities", True, "delete from mentions"),
    "stale entities": ("entities", True, "update mentions set name = 'Zebra'"),
    "wrong page links": (
        "page_links",
        True,
        f"update labels set value = 'a' where \"row\" = {PAGE}",
    ),
    "wrong counts": ("counts", False, "update ledgers set indexed_rows = 0, code_terms = -5"),
    "lost vectors": ("vectors graph", True, "delete from vectors; delete from code_vectors"),
    "another model": ("vectors graph", True, "update vectors set model = 'other'"),
    "lost gists": ("vectors", True, "update vectors set gist = null"),
    "another text's vector": (
        "vectors",
        False,
        f'update vectors set embedding = (select embedding from vectors where "row" = {FONT}'
        f' and vault = :vault) where "row" = {REDIS}',
    ),
    "a short vector": ("vectors", False, "update code_vectors set embedding = '[1,2]'"),
    "rows that failed": (
        "queue",
        False,
        f"insert into pending values (:vault, {FONT}, now(), now(), 3)",
    ),
    "lost edges": ("graph", True, "delete from graph_edges where type = 'similar'"),
    "lost ties": ("graph", True, "delete from graph_edges where type <> 'similar'"),
    "a false edge": (
        "graph",
        True,
        f"insert into graph_edges values (:vault, {FONT}, {REDIS}, 'similar', 90)",
    ),
    "wrong weights": ("graph", True, "update graph_edges set weight = 1 where type = 'similar'"),
    "lost nodes": ("graph", True, "delete from graph_nodes"),
    "a stray node": (
        "graph",
        False,
        "insert into graph_nodes values (:vault, 9999, 'e', 0, 0, 0, false, 0)",
    ),
    "wrong sketches": ("graph", False, "update graph_sketches set bits = sha256(bits)"),
    "lost sketches": ("graph", False, "delete from graph_sketches"),
    "a wrong total": ("graph", False, "update graph_states set counts = '{}'"),
    "a lost place": ("graph", False, "update graph_states set seen = 9999"),
}


@pytest.fixture(scope="module")
def still(postgres_url, models):
    """With no worker, so that nothing but the repair mends."""
    with Server(new_database(postgres_url), models, worker=False) as server:
        yield server


@pytest.fixture(scope="module")
def ann(still):
    ann = still.new_user()
    ann.remember("Login sessions are stored in Redis and expire after a day.", owner="Ana Silva")
    ann.remember("Login sessions expire after an hour of idleness.")
    old, new = (ann.remember(said) for said in ("Use Arial.", "Headings use the Inter typeface."))
    ann.call("resolve", row_id=old, superseded_by=new)
    ann.call("write_page", title="Index", content="See [[Plan]].")
    ann.call("write_page", title="Plan", content="Ship in May.")
    ann.send_commits(DECIDED)
    ann.post("sources", project="shop", sources=[file("code", "a.py", "def refund_order(): ...")])
    work(ann)
    return ann


def work(person):
    database = person.server.database
    while person.server.sql("select from pending where vault = :vault", vault=person.vault):
        Digester(database, person.server.services.models).take_turn(person.vault)
    while GraphKeeper(database).step(person.vault):
        pass


def repair(person, **arguments):
    """What was mended, by part."""
    mended, cursor = Counter(), ""
    while cursor is not None:
        reply = person.post("repair", cursor=cursor, **arguments)
        mended += {part["name"]: part["mended"] for part in reply["parts"]}
        cursor = reply.get("next_cursor")
    return mended


def damage(person, statements):
    """Past the foreign keys, and in this vault alone."""
    for statement in statements.split(";"):
        if not statement.startswith("insert"):
            statement += f" {'and' if ' where ' in statement else 'where'} vault = :vault"
        unchecked = f"set local session_replication_role = replica; {statement}"
        person.server.sql(unchecked.replace(":vault", str(person.vault)))


def records(person, tables):
    query = "select t::text from {} t where vault = :vault order by 1"
    return {own: person.server.sql(query.format(own), vault=person.vault) for own in tables}


def canonical(person):
    others = {*INDEXES, *GRAPH, "recalls", "activity", "activity_days"}
    return records(person, set(memory_tables(person.server)) - others)


def answers(person):
    asked = ("zebra", "Which font is it?", "Redis sessions")
    graph = person.post("graph", entities=True)
    return (
        [
            (own["status"], ids(own["results"]))
            for own in (person.post("peek", query=q) for q in asked)
        ],
        person.call("why", row_id=person.listed(kinds="page")[0]["row_id"]),
        graph | {part: sorted(map(str, graph[part])) for part in ("nodes", "edges")},
    )


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_found_and_all_is_as_it_was(ann, name):
    parts, shows, statements = DAMAGE[name]
    before = canonical(ann), records(ann, (*INDEXES, *GRAPH)), shows and answers(ann)
    damage(ann, statements)
    assert not shows or answers(ann) != before[2]
    assert set(parts.split()) <= repair(ann).keys() <= {*parts.split(), "graph"}
    work(ann)
    assert (canonical(ann), records(ann, (*INDEXES, *GRAPH)), shows and answers(ann)) == before
    assert not repair(ann)


def test_it_goes_in_small_steps_and_may_start_over(ann, monkeypatch):
    monkeypatch.setattr(operation, "_TURN_SECONDS", 0)
    for module, name in (
        (words, "_ROWS"),
        (words, "_MOST_STRAYS"),
        (vectors, "_ROWS"),
        (graph_repair, "_ENTRIES"),
    ):
        monkeypatch.setattr(module, name, 2)
    before = records(ann, (*INDEXES, *GRAPH))
    damage(ann, "update postings set term = term || 'q'; delete from graph_edges")
    first = ann.post("repair")
    assert first["parts"][0] == {"name": "words", "checked": 2, "mended": 2}
    assert (first["next_part"], first["left"]) == ("words", len(before["row_terms"]) - 2)
    assert repair(ann).keys() == {"words", "graph"}
    work(ann)
    assert records(ann, (*INDEXES, *GRAPH)) == before


def test_reading_again_undoes_nothing_that_the_user_did(still):
    bo = still.new_user()
    bo.send_commits(DECIDED, "Drop it\n\nWe decided to use SQS instead of Kafka.\n\nSee the wiki.")
    bo.post("sources", project="meetings", sources=[meeting_source()])
    work(bo)
    held = {"meeting_id": bo.post("meetings/list")["meetings"][0]["meeting_id"]}
    meeting = bo.post("meetings/read", **held)
    bo.call("update", row_id=item(meeting, "pricing")["row_id"], confirmed=True)
    bo.post("meetings/drop", row_ids=[item(meeting, "venue")["row_id"]])
    bo.post("meetings/label", speaker="Speaker 1", name="Ann", **held)
    corrected, forgotten = ids(bo.listed(project="shop"))
    bo.call("update", row_id=corrected, content="It is as I say.")
    bo.call("forget", row_ids=[forgotten])
    work(bo)
    before = canonical(bo)
    assert not repair(bo)
    damage(bo, "delete from vectors")
    assert repair(bo)["vectors"] == len(before["rows"])
    work(bo)
    assert canonical(bo) == before


def test_a_lost_job_is_queued_again(still):
    bo = still.new_user()
    bo.send_commits(DECIDED)
    job = f"from procrastinate_jobs where lock = 'digest:{bo.vault}'"
    still.sql(f"delete {job}")
    repair(bo)
    assert still.sql(f"select {job}")


def test_writes_that_come_meanwhile_are_not_taken_for_damage(alice):
    def write():
        for number in range(4):
            row = alice.remember(f"Sessions last {number} hours.")
            alice.call("update", row_id=row, content=f"Sessions last {number} days.")
            if number % 2:
                alice.call("forget", row_ids=[row])

    writer, mended = threading.Thread(target=write), Counter()
    writer.start()
    while writer.is_alive():
        mended += repair(alice)
    assert len(alice.listed()) == 2
    assert not mended + repair(alice)


def test_it_is_for_owners_and_reaches_behind_a_seal(alice, bob):
    teams.new_vault(alice, "acme", sealed=True)
    teams.join(alice, "acme", bob)
    teams.route(alice, "acme", "pattern", "plan")
    talk = file("conversation", "talk", "The marker is late.")
    teams.in_person(alice).post("sources", project="plan", sources=[talk], vault="personal")
    assert alice.ask("marker") == []
    damage(alice, "delete from postings")
    assert repair(alice) == {"words": 1}
    for refused, vault in ((teams.in_person(bob), "acme"), (alice.with_scopes(Scope.WRITE), "")):
        with pytest.raises(ForbiddenError):
            repair(refused, vault=vault)


def test_without_the_models_it_says_what_it_left_out(cold_server):
    person = cold_server.new_user()
    person.remember("Use SQS.")
    parts = person.post("repair")["parts"]
    assert [own["name"] for own in parts if "skipped" in own] == ["vectors", "queue"]
    for cursor in ("x", "c9_0_0", "c0_-1_0"):
        with pytest.raises(InvalidInputError):
            person.post("repair", cursor=cursor)
