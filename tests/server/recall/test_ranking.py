"""Turns, long rows, repeats, other languages, close calls and large vaults."""

import pytest

from becki_server.language.reranker import Reranker
from becki_server.recall import nearness
from tests.rig.server import ids


def converse(person, *turns, ref="chat", day="2025-03-03"):
    passages = [
        {"text": text, "speaker": speaker, "ref": f"{ref}:{place}"}
        for place, (speaker, text) in enumerate(turns)
    ]
    source = {"kind": "conversation", "ref": ref, "occurred_at": f"{day}T10:00:00Z"}
    person.post("sources", project="talk", sources=[source | {"passages": passages}])
    person.settle()


def refs(person, query):
    return [row["source"]["ref"] for row in person.call("context", query=query)["results"]]


def test_an_answer_is_found_by_the_question_before_it_and_by_its_speaker(alice):
    converse(
        alice,
        ("Bo", "The weather has been dreadful."),
        ("Ana", "It has. The trains were late again."),
        ("Bo", "Which instrument are you learning?"),
        ("Ana", "The big one with four strings, since January."),
        ("Bo", "Lovely. I must run."),
    )
    converse(alice, ("Bo", "I am learning an instrument too, the flute."), ref="other")
    assert refs(alice, "Which instrument is Ana learning?")[0] == "chat:3"
    assert refs(alice, "Which instrument is Bo learning?")[0] == "other:0"


def test_a_bare_question_leads_to_the_turn_after_it(alice):
    converse(
        alice,
        ("Bo", "I'll book the venue next week."),
        ("Ana", "When is the security audit?"),
        ("Bo", "It starts on February 3rd."),
    )
    assert refs(alice, "when is the security audit?")[0] == "chat:2"


def test_a_neighbour_passes_the_same_filters(alice):
    converse(alice, ("Bo", "Which instrument are you learning?"), ("Ana", "The cello."))
    assert alice.ask("Which instrument is Ana learning?", since="2026-01-01") == []


def test_a_day_is_also_told_of_soon_afterwards(alice):
    for ref, day in (("early", "2025-02-04"), ("told", "2025-03-04"), ("late", "2025-05-04")):
        converse(alice, ("Ana", "I had dinner with my mother last night."), ref=ref, day=day)
    assert refs(alice, "Who did Ana have dinner with on March 3, 2025?") == ["told:0"]


def test_the_snippet_shows_the_part_that_matches_and_not_a_stray_word(alice):
    filler = "The office moved. " * 200
    alice.remember(f"We give thanks. {filler} Our physician prescribed antibiotics.", "page")
    alice.settle()
    reply = alice.call("context", query="what medicine did the doctor give?", max_tokens=500)
    assert "antibiotics" in reply["results"][0]["content"]


def test_words_that_lie_far_apart_in_a_page_are_no_answer(alice):
    filler = "The office moved. " * 300
    page = alice.remember(f"Invoices are green. {filler} Retention is hard. {filler}", "page")
    alice.settle()
    reply = alice.call("context", query="How long is the retention of invoices?")
    assert (reply["status"], ids(reply["results"])) == ("unsure", [page])


def test_results_do_not_repeat_each_other(alice):
    differing = ["Do not cache the prices", "Cache the prices\n\nOnly for guests, for an hour."]
    alice.send_commits(*["Cache the prices"] * 3, "cache prices.", *differing)
    alice.settle()
    found = alice.call("context", query="cache prices", kinds="passage")["results"]
    contents = [row["content"] for row in found]
    assert len(set(contents) & {"Cache the prices", "cache prices."}) == 1
    assert (len(contents), set(differing) <= set(contents)) == (3, True)


@pytest.mark.parametrize(
    ("wanted", "others", "query"),
    [
        (
            "Die Rechnungen werden am Monatsende verschickt.",
            ["Die Sitzungen werden in Postgres gespeichert.", "Wir haben die Schrift gewechselt."],
            "Wann werden die Rechnungen verschickt?",
        ),
        (
            "請求書は毎月末に送られます。",
            ["セッションはデータベースに保存されます。", "見出しのフォントを変更しました。"],
            "請求書はいつ送られますか",
        ),
    ],
    ids=["German", "Japanese"],
)
def test_english_models_bury_no_match_in_another_language(alice, wanted, others, query):
    row = alice.remember(wanted, "fact")
    for text in (*others, "Invoices are printed in colour.", "When is it sent? Nobody knows."):
        alice.remember(text)
    reply = alice.call("context", query=query)
    assert (reply["status"], reply["results"][0]["row_id"]) == ("found", row)


def test_the_reranker_reads_only_a_close_call(alice, monkeypatch):
    read, score = [], Reranker.score
    monkeypatch.setattr(
        Reranker, "score", lambda own, query, texts: read.append(texts) or score(own, query, texts)
    )
    for text in ("Thumbnails are square.", "Logs go to Loki.", "Logs go to Splunk."):
        alice.remember(text)
    alice.ask("What shape are thumbnails?")
    assert read == []
    alice.ask("Where do logs go?")
    assert [sorted(texts) for texts in read] == [["Logs go to Loki.", "Logs go to Splunk."]]


def test_sketches_narrow_a_large_vault_after_its_filters(alice, monkeypatch):
    alice.send_commits(*(f"Ask a physician about medicine {n}" for n in range(30)))
    wanted = alice.remember("Our physician prescribed antibiotics.", project="home")
    alice.remember("The office has a kitchen.", project="home")
    alice.settle()
    monkeypatch.setattr(nearness, "_SCANNED_WHOLE", 0)
    monkeypatch.setattr(nearness, "_SKETCHED", 1)
    assert alice.ask("What medicine did the doctor give?", project="home") == [wanted]
