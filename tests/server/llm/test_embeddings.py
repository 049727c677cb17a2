"""Vectors from an endpoint: another scale, a change of model, and an endpoint that fails."""

from contextlib import contextmanager

import numpy as np
import pytest

from becki_server.extraction.digest import Digester
from tests.rig.model_host import ModelHost, server_with_endpoints
from tests.rig.server import Person, new_database
from tests.rig.waiting import eventually

FACTS = [
    "Releases go out on Tuesdays.",
    "Sessions live in Postgres.",
    "The designer prefers a serif typeface for invoices.",
    "Backups are copied to a second region each night.",
]
DECIDED = "We decided to use Postgres instead of Redis, because it is one store fewer to run."


@pytest.fixture
def host():
    with ModelHost() as host:
        yield host


@pytest.fixture
def model(models):
    """e5 turned into another model: other axes, and unrelated texts at a cosine of `chance`."""
    e5 = models.embedder
    common = e5.embed_passages([*FACTS, DECIDED, "Rain is due.", "A cat.", "Pay the rent."]).mean(0)

    def make(size=400, chance=0.0, seed=0):
        axes = np.linalg.qr(np.random.default_rng(seed).normal(size=(size, 385)))[0]

        def embed(texts):
            own = e5.embed_passages(texts) - common
            own *= np.sqrt(1 - chance) / np.linalg.norm(own, axis=1, keepdims=True)
            return 7 * np.c_[own, np.full(len(texts), np.sqrt(chance))] @ axes.T

        return embed

    return make


@pytest.fixture
def start(postgres_url, models, host):
    """Each start is a restart, for the same user."""
    url, users = new_database(postgres_url), []

    @contextmanager
    def started(embed, worker=False):
        host.embed = embed
        settings = {"embedding_url": host.url, "embedding_model": "mock"} if embed else {}
        with server_with_endpoints(url, models, worker=worker, **settings) as server:
            users[:] = users or [server.new_user().user]
            yield Person(server, users[0])

    return started


def digester(person):
    return Digester(person.server.database, person.server.services.models)


def digest(person):
    while person.get("status")["work"]["pending"]:
        digester(person).take_turn(person.vault)


def models_used(person):
    return {name for (name,) in person.server.sql("select model from vectors")}


@pytest.mark.parametrize("chance", [0.0, 0.93])
def test_verdicts_hold_whatever_the_models_scale(start, model, chance):
    with start(model(chance=chance)) as person:
        rows = [person.remember(fact) for fact in FACTS]
        digest(person)
        found = person.call("context", query="Which font does the designer like on bills?")
        assert (found["status"], found["results"][0]["row_id"]) == ("found", rows[2])
        assert person.ask("On which weekday do we deploy?")[0] == rows[0]
        for unrelated in ("How tall is a giraffe?", "Who won the football match?"):
            assert person.call("context", query=unrelated)["status"] == "nothing"


def test_each_change_of_model_embeds_again_while_search_goes_on(start, model):
    with start(None) as person:
        rows = [person.remember(fact) for fact in FACTS]
        seen = [models_used(person)]
    # Another size; the same size under the same name; the same model; and back to the local one.
    for embed, is_new in (
        (model(), True),
        (model(seed=1), True),
        (model(seed=1), False),
        (None, True),
    ):
        with start(embed) as person:
            digester(person).catch_up(person.server.services.models.embedder.name)
            assert person.get("status")["models"].get("reembedding", 0) == is_new * len(rows)
            reply = person.call("context", query="sessions")
            assert (reply["results"][0]["row_id"], "note" in reply) == (rows[1], is_new)
            digest(person)
            assert person.get("status")["models"] == {"state": "ready"}
            assert person.ask("On which weekday do we deploy?")[0] == rows[0]
            seen.append(models_used(person))
    assert [seen.index(own) for own in seen] == [0, 1, 2, 2, 0]


def test_rows_go_in_batches_and_the_local_heads_still_read_them(start, model, host):
    with start(model()) as person:
        person.send_commits(DECIDED, *(f"Change number {n}" for n in range(39)), "Raise salary")
        person.post("rules/set", kind="pattern", value="salary")
        host.requests.clear()
        assert person.call("ingest", content="My salary is late.")["status"] == "ignored"
        digest(person)
        assert [row["kind"] for row in person.listed()] == ["decision"]
        assert len(host.requests) <= 3
        assert "salary" not in host.everything_sent
        assert len(person.server.sql("select from vectors")) == 41
        assert person.ask("salary")


def test_a_text_that_is_refused_is_cut_or_left_and_holds_up_no_other(start, model, host):
    def fussy(page):
        is_refused = any("poison" in text or len(text) > 300 for text in page.body["input"])
        return page.reply(400) if is_refused else page.behave()

    with start(model()) as person:
        host.fault = fussy
        person.send_commits("A poison pill", "Tidy up " * 100, "Add a flag")
        digest(person)
        status = person.get("status")
        assert (status["work"]["failed"], status["models"]["state"]) == (1, "ready")
        assert len(person.server.sql("select from vectors")) == 2


def test_an_endpoint_that_fails_or_changes_stops_clearly_and_loses_nothing(start, model, host):
    first = model()
    with start(first, worker=True) as person:
        for number, (fault, embed, said) in enumerate(
            [
                (lambda page: page.reply(500), first, "status 500"),
                (None, model(size=500), "another model (500 dimensions; it was 400)"),
                (None, model(seed=1), "another model"),
                (None, lambda texts: np.full((len(texts), 400), np.nan), "not one vector"),
            ]
        ):
            host.fault, host.embed = fault, embed
            person.send_commits(f"Ship parcel{number}")
            eventually(lambda: person.get("status")["models"]["state"] == "failed")
            reply = person.call("context", query=f"parcel{number}")
            assert reply["results"][0]["content"] == f"Ship parcel{number}"
            assert said in reply["note"]
            assert person.server.sql("select failures from pending") == [(0,)]
            host.fault, host.embed = None, first
            person.settle()
        assert len(person.server.sql("select from vectors")) == 4
        assert len(models_used(person)) == 1
