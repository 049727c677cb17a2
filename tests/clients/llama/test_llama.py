"""Against a real llama-server. Its model is too small to be right, so only the forms are tested."""

import numpy as np

from becki_server.extraction.by_llm import LlmReader
from becki_server.extraction.digest import Digester
from becki_server.language.endpoint import Endpoint
from becki_server.language.endpoint_embedder import EndpointEmbedder
from becki_server.review.by_llm import SecondOpinion
from becki_server.vault.consulting import Consultant
from tests.rig.llama import llama_server
from tests.rig.model_host import server_with_endpoints
from tests.rig.server import new_database

KEY = "key-of-the-operator"


def test_reading_judging_and_answering(postgres_url, models):
    message = "Move sessions\n\nSessions are kept in Postgres today."
    settings = {"llm_model": "smol", "llm_key": KEY, "worker": False}
    with (
        llama_server("--api-key", KEY) as url,
        server_with_endpoints(
            new_database(postgres_url), models, llm_url=url, **settings
        ) as server,
    ):
        server.services.models.llm.seconds = 500
        person = server.new_user()
        consultant = Consultant(server.database, server.services.models.llm)

        def calls_that_went_well():
            status = person.get("status")["llm"]
            return status.get("problem") or status["calls_today"]

        rows = [person.remember(f"The API timeout is {n} seconds.") for n in (30, 60)]
        reply = person.post("answer", query="What is the API timeout?", row_ids=rows[1:])
        assert reply.get("answer", {"cites": rows[1:]})["cites"] == rows[1:]
        assert calls_that_went_well() == 1

        numbers = [number for (number,) in server.sql("select id from rows")]
        for own in SecondOpinion(consultant).revise(person.vault, numbers, []):
            assert [own.older.public_id, own.newer.public_id] == rows
        assert calls_that_went_well() == 2

        person.send_commits(message)
        Digester(server.database, server.services.models).take_turn(person.vault)
        with consultant.turn(person.vault):
            LlmReader(consultant).take_turn(person.vault)
        assert calls_that_went_well() == 3
        for (quote,) in server.sql("select quote from rows where extractor = 'llm'"):
            assert quote in message


def test_embedding():
    texts = ["Sessions are kept in Postgres.", "The cat sleeps on the warm windowsill all day."]
    failures = []
    with llama_server("--embeddings", "--pooling", "mean") as url:
        endpoint = Endpoint("BECKI_EMBEDDING", url, "smol", None, {})
        embedder = EndpointEmbedder.connect(endpoint, lambda label, *_: label, failures.append)
        passages = embedder.embed_passages(texts)
        nearest = [int(np.argmax(passages @ embedder.embed_query(text))) for text in texts]
    assert (passages.shape, nearest, failures) == ((2, 577), [0, 1], [])
