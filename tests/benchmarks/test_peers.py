import json
from pathlib import Path

import httpx2
import numpy as np
import pytest

from becki_core.model.errors import InvalidInputError
from benchmarks.peers.endpoint import serving
from benchmarks.peers.kept_vectors import KeptVectors
from benchmarks.peers.locomo import Question, made_up_entries, read_conversations
from benchmarks.peers.results import add_result, read_results, tables


def said(ref, speaker, text):
    return {"dia_id": ref, "speaker": speaker, "text": text}


PUBLISHED = {
    "conversation": {
        "speaker_a": "Ines",
        "speaker_b": "Kofi",
        "session_10_date_time": "12:05 am on 2 March, 2024",
        "session_10": [
            said("D10:1", "Kofi", "The kiln cracked two of my bowls. I will fire more.")
        ],
        "session_2_date_time": "1:56 pm on 8 May, 2023",
        "session_2": [said("D2:1", "Ines", "I bought a red canoe from my neighbour.")],
        "session_11_date_time": "9:00 am on 9 March, 2024",
    },
    "qa": [
        {"question": "What did Ines buy?", "evidence": ["D2:1"], "category": 4},
        {"question": "What are their hobbies?", "evidence": ["D2:01; D10:1"], "category": 1},
        {"question": "What did Kofi buy?", "evidence": ["D2:1"], "category": 5},
        {"question": "Would Ines like sailing?", "evidence": [], "category": 3},
    ],
}


@pytest.fixture
def published(tmp_path):
    path = tmp_path / "locomo10.json"
    path.write_text(json.dumps([PUBLISHED]), encoding="utf-8-sig")
    return path


def test_the_published_file_gives_turns_in_order_and_the_answerable_questions(published):
    (conversation,) = read_conversations(published)
    assert [(turn.ref, turn.time) for turn in conversation.turns] == [
        ("D2:1", "2023-05-08T13:56:00+00:00"),
        ("D10:1", "2024-03-02T00:05:00+00:00"),
    ]
    assert conversation.questions == [
        Question("What did Ines buy?", {"D2:1"}),
        Question("What are their hobbies?", {"D2:1", "D10:1"}),
    ]


def test_a_folder_of_turns_files_gives_the_same(published, tmp_path):
    (conversation,) = read_conversations(published)
    files = {
        "turns": [turn._asdict() for turn in conversation.turns],
        "questions": [
            {"question": own.text, "evidence": list(own.evidence)} for own in conversation.questions
        ],
    }
    for name, lines in files.items():
        (tmp_path / f"0.{name}.jsonl").write_text("\r\n".join(map(json.dumps, lines)))
    assert read_conversations(tmp_path) == [conversation]


@pytest.mark.parametrize("content", ["", "[]", "{}", "[1]", '[{"qa": []}]'])
def test_other_data_is_explained(published, content):
    published.write_text(content)
    with pytest.raises(InvalidInputError, match="Give LoCoMo's"):
        read_conversations(published)


def test_entries_are_distinct_or_refused(published):
    assert len(set(made_up_entries(read_conversations(published), 3))) == 3
    with pytest.raises(InvalidInputError, match="too short"):
        made_up_entries(read_conversations(published), 5)


def test_peers_get_beckis_own_vectors_and_none_without_a_prefix(models, tmp_path):
    with (
        serving(KeptVectors(models.embedder, tmp_path / "kept")) as url,
        httpx2.Client(base_url=url, trust_env=False) as peer,
    ):
        asked = {"model": "any", "input": ["query: a canoe", "passage: a canoe"]}
        query, passage = peer.post("embeddings", json=asked).json()["data"]
        assert peer.post("embeddings", json=asked | {"input": "a canoe"}).status_code == 400
    assert np.array_equal(query["embedding"], models.embedder.embed_query("a canoe"))
    assert np.array_equal(passage["embedding"], models.embedder.embed_passages(["a canoe"])[0])


def test_a_product_run_again_leaves_the_others_figures(tmp_path: Path):
    path = tmp_path / "results.json"
    for product, time in (("becki", 70), ("mem0", 40), ("becki", 30)):
        calls = {"median_ms": time, "p95_ms": 99, "processor_ms": 1}
        figures = {"entries": 10, "search": calls, "write": calls, "pss_mb": None}
        add_result(path, "scale", product, figures)
    becki, mem0 = tables(read_results(path)).splitlines()[2:4]
    assert becki.startswith("| becki | 10 | 30 / 99 |")
    assert mem0.startswith("| mem0 | 10 | 40 / 99 |")
