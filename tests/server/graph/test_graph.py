"""The graph's data, and the job that keeps it in step with the vault."""

import numpy as np
import pytest

from becki_core.client.waiting import until_idle
from becki_core.model.errors import InvalidInputError, NotFoundError, TooLargeError
from becki_server.extraction.digest import Digester
from becki_server.graph import upkeep
from becki_server.graph.rare_words import MOST_ADDED, added_by_words
from becki_server.graph.sketches import Sketchbook, sketch
from becki_server.graph.upkeep import GraphKeeper
from becki_server.language.scale import unit
from becki_server.vault.ledger import writing
from tests.rig.exports import DECIDED, api_of, export_of, import_into
from tests.rig.server import Server, commit, file, new_database

SESSIONS = "Login sessions are stored in Redis and expire after a day."
COOKIES = "Login sessions expire after an hour of idleness."
FONT = "Headings are set in the Inter typeface."
FLOWERS = "Order flowers for the wedding."


@pytest.fixture(scope="module")
def still(postgres_url, models):
    """With no worker, so that each test says when the jobs run."""
    with Server(new_database(postgres_url), models, worker=False) as server:
        yield server


@pytest.fixture
def ann(still):
    return still.new_user()


def drawn(person, **arguments):
    database = person.server.database
    while person.get("status")["work"]["pending"]:
        Digester(database, person.server.services.models).take_turn(person.vault)
    while GraphKeeper(database).step(person.vault):
        pass
    graph = person.post("graph", **arguments)
    assert "building" not in graph
    return graph


def entries(graph):
    return {own["id"]: own for own in graph["nodes"] if own["kind"] not in ("project", "entity")}


def edges(graph, kind):
    return {(own["source"], own["target"]) for own in graph["edges"] if own["type"] == kind}


def orphans(graph):
    return {own["id"] for own in graph["nodes"] if own.get("orphan")}


def shape(graph):
    ends = ((own["type"], *sorted((own["source"], own["target"]))) for own in graph["edges"])
    return sorted(map(str, graph["nodes"])), sorted(ends)


def jobs(person):
    return person.server.sql(f"select from procrastinate_jobs where lock = 'graph:{person.vault}'")


def test_an_empty_vault_has_an_empty_graph_and_starts_no_job(ann):
    assert ann.post("graph") == {"nodes": [], "edges": [], "dead_end_clusters": [], "total": 0}
    assert not jobs(ann)


def test_entries_show_at_once_and_get_their_edges_from_the_job(ann):
    sessions, cookies = (ann.remember(own, project="<b>shop") for own in (SESSIONS, COOKIES))
    flowers = ann.remember(FLOWERS, "commitment")
    ann.remember("Login sessions are counted every night.", "fact")
    ann.call("resolve", row_id=flowers)
    assert not jobs(ann)

    early = ann.post("graph")
    assert (set(entries(early)), early["total"]) == ({sessions, cookies, flowers}, 3)
    assert (early["building"], early["edges"], orphans(early)) == (True, [], set())
    assert len(jobs(ann)) == 1

    graph = drawn(ann)
    assert (edges(graph, "similar"), orphans(graph)) == ({(cookies, sessions)}, {flowers})
    assert entries(graph)[flowers]["status"] == "resolved"
    (anchor,) = (own for own in graph["nodes"] if own["kind"] == "project")
    assert (anchor["label"], anchor["count"]) == (entries(graph)[sessions]["project"], 2)


def test_supersessions_and_links_bring_other_kinds_in_and_take_them_out_again(ann):
    old, alone = ann.remember(FONT, "fact"), ann.remember(FLOWERS, "insight")
    linked = ann.remember("The printer is on the third floor.", "fact")
    new = ann.remember(SESSIONS, related_to=[linked])
    ann.call("resolve", row_id=old, superseded_by=new)
    graph = drawn(ann)
    assert (edges(graph, "supersedes"), edges(graph, "link")) == ({(new, old)}, {(new, linked)})
    assert (set(entries(graph)), orphans(graph)) == ({old, linked, new}, set())
    assert set(entries(drawn(ann, around=alone))) == {alone}
    assert set(entries(drawn(ann, around=old))) == {old, new}

    ann.call("resolve", row_id=old, reopen=True)
    ann.call("forget", row_ids=[linked])
    graph = drawn(ann)
    assert (set(entries(graph)), orphans(graph), graph["total"]) == ({new}, {new}, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_revert_and_a_notes_link_are_edges_whichever_end_came_first(ann, order):
    made = commit(f"Move sessions\n\n{DECIDED}")
    undoing = (
        f'Revert "Move sessions"\n\nThis reverts commit {made["ref"]}.\n\n'
        "It made every login time out under load."
    )
    undone = commit(undoing, passages=[{"text": undoing, "links": [made["ref"]]}])
    fonts = file(
        "note",
        "fonts.md",
        "We decided to use Inter instead of Arial, because it is free.",
        folder="n",
        names=["fonts"],
    )
    task = {"text": "- [ ] Order flowers for the wedding, see [[fonts]]", "links": ["fonts"]}
    for sources in ([made, fonts], [undone, file("note", "to-do.md", task, folder="n")])[::order]:
        ann.post("sources", project="shop", sources=sources)
        graph = drawn(ann)
    kinds = {row: own["kind"] for row, own in entries(graph).items()}
    linked = sorted((kinds[row], kinds[target]) for row, target in edges(graph, "link"))
    assert [target for _, target in linked] == ["decision", "decision"]
    assert "dead_end" in dict(linked)

    unlinked = file("note", "to-do.md", task["text"] + " now", folder="n", digest="2", base="1")
    ann.post("sources", project="shop", sources=[unlinked])
    assert [kinds[row] for row, _ in edges(drawn(ann), "link")] == ["dead_end"]


def test_neighbours_follow_a_correction_a_new_kind_and_a_forget(ann):
    sessions, other = ann.remember(SESSIONS), ann.remember(FONT)
    assert orphans(drawn(ann)) == {sessions, other}
    ann.call("update", row_id=other, content=COOKIES)
    assert (edges(drawn(ann), "similar"), orphans(drawn(ann))) == ({(other, sessions)}, set())
    ann.call("update", row_id=other, content=FLOWERS)
    assert (drawn(ann)["edges"], orphans(drawn(ann))) == ([], {sessions, other})

    ann.call("update", row_id=other, content=COOKIES, kind="fact")
    assert set(entries(drawn(ann))) == orphans(drawn(ann)) == {sessions}
    ann.call("update", row_id=other, kind="open_loop")
    assert edges(drawn(ann), "similar") == {(other, sessions)}

    ann.call("forget", row_ids=[other])
    assert other not in str(ann.post("graph"))
    assert len(ann.server.sql(f"select from graph_sketches where vault = {ann.vault}")) == 1
    assert orphans(drawn(ann)) == {sessions}
    assert not ann.server.sql(f"select from graph_edges where vault = {ann.vault}")


def test_an_import_and_a_rebuild_give_the_same_graph(ann, still):
    old = ann.remember(SESSIONS, project="shop")
    ann.remember(COOKIES, project="shop")
    ann.call("resolve", row_id=old, superseded_by=ann.remember(FONT, related_to=[old]))
    ann.remember(FLOWERS, "commitment")
    before = shape(drawn(ann))
    assert len(before[1]) == 2

    other = still.new_user()
    drawn(other)
    import_into(other, export_of(ann))
    assert shape(drawn(other)) == before

    still.sql(f"update graph_states set version = 0 where vault = {ann.vault}")
    GraphKeeper(still.database).catch_up(still.services.models.embedder.name)
    assert ann.post("graph")["edges"] == []
    assert shape(drawn(ann)) == before


def test_another_embedding_model_makes_the_neighbours_again(cold_server, models):
    class ByFirstLetter:
        name = "another"

        def embed_passages(self, texts):
            return np.eye(200, dtype=np.float32)[[ord(text[0]) for text in texts]]

    person, own_models = cold_server.new_user(), cold_server.services.models
    sessions, cookies, lunch = map(
        person.remember, (SESSIONS, f"A rule: {COOKIES}", "Lunch is at 1.")
    )
    own_models.embedder = models.embedder
    assert edges(drawn(person), "similar") == {(cookies, sessions)}
    own_models.embedder = ByFirstLetter()
    Digester(cold_server.database, own_models).catch_up("another")
    GraphKeeper(cold_server.database).catch_up("another")
    assert edges(drawn(person), "similar") == {(lunch, sessions)}


def test_the_default_embedders_neighbours_come_from_its_gists(ann, still):
    sessions, _, flowers = map(ann.remember, (SESSIONS, COOKIES, FLOWERS))
    of = '"row" = (select id from rows where public_id = :{}) and vault = :vault'.format
    still.sql(
        f"update vectors set gist = (select gist from vectors where {of('a')}) where {of('b')}",
        a=sessions,
        b=flowers,
        vault=ann.vault,
    )
    weights = {(own["source"], own["target"]): own["weight"] for own in drawn(ann)["edges"]}
    assert weights[flowers, sessions] == 1


def test_without_vectors_ties_are_drawn_nothing_is_an_orphan_and_the_job_rests(cold_server):
    person = cold_server.new_user()
    first = person.remember(SESSIONS)
    second, _ = person.remember(FONT, related_to=[first]), person.remember(FLOWERS)
    GraphKeeper(cold_server.database).take_turn(person.vault)
    assert not jobs(person)
    graph = person.post("graph")
    assert (edges(graph, "link"), orphans(graph)) == ({(second, first)}, set())


def test_short_turns_beside_a_write_come_to_the_same_graph(ann, still, monkeypatch):
    for text in (SESSIONS, FONT, COOKIES, FLOWERS, "Body text is set in the Inter typeface."):
        ann.remember(text)
    whole = shape(drawn(ann))
    for name in ("TURN_CHANGES", "_TURN_SKETCHES", "_TURN_CONNECTIONS"):
        monkeypatch.setattr(upkeep, name, 2)
    with still.database.vault(ann.vault) as transaction:
        upkeep.rebuild(transaction)
    with writing(still.database, ann.vault):
        assert shape(drawn(ann)) == whole


def test_a_row_that_is_forgotten_ahead_of_the_job_leaves_no_edge(ann, still, monkeypatch):
    first, second, _ = (ann.remember(f"Sessions last {days} days.") for days in (1, 2, 3))
    assert len(edges(drawn(ann), "similar")) >= 3
    for row in (first, second):
        ann.call("forget", row_ids=[row])
    monkeypatch.setattr(upkeep, "TURN_CHANGES", 1)
    assert len(entries(drawn(ann))) == 1
    assert still.sql("select from graph_edges where vault = :vault", vault=ann.vault) == []


def test_the_most_telling_come_first_with_every_project_and_pages_miss_none(ann):
    def remember(text, year, project="big"):
        return ann.remember(text, project=project, occurred_at=f"{year}-01-01")

    pinned, lone = remember(FONT, 1999), remember(FLOWERS, 1990, "small")
    ann.call("update", row_id=pinned, pinned=True)
    recent, older, done = (
        remember(SESSIONS, 2020),
        remember("Use tabs.", 2019),
        remember("Sail.", 2020),
    )
    ann.call("resolve", row_id=done)
    ann.send_commits(f"Move\n\n{DECIDED}", project="big", occurred_at="2020-01-01T00:00:00Z")
    pages = [drawn(ann, limit=2)]
    while cursor := pages[-1].get("next_cursor"):
        pages.append(ann.post("graph", limit=2, cursor=cursor))
    order = [row for page in pages for row in entries(page)]
    assert (order[:5], len(order), pages[0]["total"]) == ([pinned, lone, recent, older, done], 6, 6)

    first = ann.post("graph", project="big", limit=2)
    rest = ann.post("graph", project="big", cursor=first["next_cursor"])
    assert [*entries(first), *entries(rest)] == [row for row in order if row != lone]
    assert (first["total"], "next_cursor" in rest) == (5, False)


def test_paging_loses_nothing_while_the_job_is_behind(ann):
    seen = {ann.remember(SESSIONS), ann.remember(FONT)}
    drawn(ann)
    fresh = ann.remember(FLOWERS)
    assert set(entries(ann.post("graph"))) == seen | {fresh}
    first = ann.post("graph", limit=1)
    assert {*entries(first), *entries(ann.post("graph", cursor=first["next_cursor"]))} == seen


def test_dead_ends_on_one_subject_are_a_cluster_named_for_it(ann):
    failed = {
        ann.remember(text, "dead_end")
        for text in (
            "Tried caching search results in Redis, but they went stale.",
            "Caching search results in memory ran out of RAM.",
            "We tried caching the search results on disk; it was slower.",
        )
    }
    ann.remember("Tried the Comic Sans typeface for headings.", "dead_end")
    ann.remember("Search results are not cached.")
    (cluster,) = drawn(ann)["dead_end_clusters"]
    assert (set(cluster["ids"]), cluster["label"]) == (failed, "Caching search results")


def test_entities_are_there_when_asked_for(ann):
    rows = {ann.remember(text) for text in (SESSIONS, "The job queue runs on Redis.")}
    assert not edges(drawn(ann), "mentions")
    graph = drawn(ann, entities=True)
    (redis,) = (own for own in graph["nodes"] if own["label"] == "Redis")
    assert (redis["kind"], redis["count"]) == ("entity", 2)
    assert {row for row, to in edges(graph, "mentions") if to == redis["id"]} == rows


def test_a_passage_stands_for_its_entries_and_a_long_text_gets_a_short_label(ann):
    ann.send_commits(f"Move sessions\n\n{DECIDED}")
    long = ann.remember("Flowers\n\n" + "are ordered " * 2_000)
    graph = drawn(ann)
    assert entries(graph)[long]["label"].startswith("Flowers are ordered")
    assert len(entries(graph)[long]["label"]) <= 140
    passage = ann.call("read", source_id=ann.call("read")["sources"][0]["id"])["rows"][0]
    assert set(entries(drawn(ann, around=passage["row_id"]))) == set(entries(graph)) - {long}


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"cursor": "c1_2"}, InvalidInputError),
        ({"limit": 0}, InvalidInputError),
        ({"limit": 5_001}, TooLargeError),
        ({"around": "e_nothing"}, NotFoundError),
        ({"project": "nothing"}, NotFoundError),
    ],
)
def test_bad_arguments_are_explained(ann, arguments, error):
    with pytest.raises(error):
        ann.post("graph", **arguments)


def test_a_made_up_cursor_breaks_nothing(ann):
    row = ann.remember(SESSIONS)
    assert set(entries(drawn(ann, cursor=f"c{2**55}_{2**55}_1"))) == {row}


def test_a_rare_word_brings_two_entries_nearer_and_a_common_one_does_not(ann, still):
    ann.send_commits(*(f"Tidy the parser, part {number}" for number in range(100)))
    texts = ("The parser uses jemalloc.", "Drop jemalloc.", "Rewrite the parser.")
    first, rare, common = (
        still.sql("select id from rows where public_id = :id", id=ann.remember(text))[0][0]
        for text in texts
    )
    with still.database.vault(ann.vault) as transaction:
        added = added_by_words(transaction, [(first, rare), (first, common)])
    assert added[first, common] == 0 < added[first, rare] < MOST_ADDED


@pytest.mark.parametrize("dimensions", [200, 384, 1_024])
def test_sketches_find_a_near_vector_among_many(dimensions):
    random = np.random.default_rng(1)
    known = unit(random.standard_normal((5_000, dimensions), np.float32))
    # At a cosine of about 0.6 from their own.
    asking = unit(known[:100] + 1.33 * unit(random.standard_normal((100, dimensions), np.float32)))
    book = Sketchbook(np.arange(5_000), sketch(known).view(np.uint64).T)
    assert all(row in found for row, found in enumerate(book.nearest(sketch(asking), 16)))


def test_the_round_calls_the_job_only_for_a_graph_that_is_wanted_and_behind(ann, still):
    unasked, behind = still.new_user(), still.new_user()
    for person in (ann, unasked, behind):
        person.remember(SESSIONS)
    drawn(ann), drawn(behind)
    behind.remember(COOKIES)
    GraphKeeper(still.database).call_where_due()
    assert [len(jobs(person)) for person in (ann, unasked, behind)] == [0, 0, 1]


def test_waiting_for_everything_covers_the_graph(alice):
    alice.remember(SESSIONS), alice.remember(COOKIES)
    assert alice.get("status")["graph"]["left"]
    with api_of(alice) as api:
        assert until_idle(api, lambda _: None, for_graph=True)["graph"] == {"left": 0}
    assert len(alice.post("graph")["edges"]) == 1
