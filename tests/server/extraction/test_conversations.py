import pytest

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Turn
from becki_server.extraction.written import find_in_turn

SUGGESTION = "I'd recommend Postgres for the job queue because you already run it."
BEFORE = [
    Turn("user", "Where should the jobs live?"),
    Turn("assistant", f"There are two options. {SUGGESTION} Redis would be faster."),
]


@pytest.fixture(scope="module")
def find(models):
    return lambda speaker, text: find_in_turn(Turn(speaker, text), BEFORE, models.embedder)


@pytest.mark.parametrize(
    "text", ["Yes, let's go with Postgres", "Postgres it is.", "ok use Postgres"]
)
def test_taking_up_a_suggestion_by_name_is_a_decision(find, text):
    [finding] = find("user", text)
    assert (finding.kind, finding.quote, finding.why) == (Kind.DECISION, text, "you already run it")
    assert finding.content.endswith(SUGGESTION)


@pytest.mark.parametrize(
    ("speaker", "text", "kind", "owner"),
    [
        ("user", "We're going with Fly because Render has no Tokyo region.", Kind.DECISION, None),
        ("user", "I'll send the contract to the client tomorrow.", Kind.COMMITMENT, None),
        ("user", "We still need to pick a mail provider.", Kind.OPEN_LOOP, None),
        ("Ana", "Bob will send the deck by Friday", Kind.COMMITMENT, "Bob"),
        ("Ana", "I'll draft the press release.", Kind.COMMITMENT, None),
        (
            "assistant",
            "I tried SQLite's text search, but it can't rank Chinese, so I dropped that approach.",
            Kind.DEAD_END,
            None,
        ),
    ],
)
def test_what_is_settled_is_found(find, speaker, text, kind, owner):
    assert [(found.kind, found.owner) for found in find(speaker, text)] == [(kind, owner)]


@pytest.mark.parametrize(
    ("speaker", "text"),
    [
        ("assistant", SUGGESTION),
        ("assistant", "Let's go with Postgres, because it is simpler."),
        ("assistant", "I'll now edit the file."),
        ("assistant", "I tried to run the linter but it isn't installed."),
        ("user", "fix the test"),
        ("user", "Use a set instead of a list here"),
        ("user", "I'll paste the trace."),
        ("user", "Let's think about that"),
        ("user", "Let's go with the second one."),
        ("user", "Should we go with Postgres?"),
        ("user", "Let's not go with Postgres just yet, maybe"),
        ("user", "Maybe we could try Kafka"),
        ("user", "Ja, wir nehmen Postgres, weil es schon läuft."),
        ("Ana", "I went with my brother to the market. I'll talk to you soon!"),
    ],
)
def test_nothing_is_found_in(find, speaker, text):
    assert find(speaker, text) == []


@pytest.mark.parametrize(
    ("offer", "reply", "is_decided"),
    [
        ("I recommend NATS for events because it is one binary.", "Yes, go with that.", True),
        ("I'd suggest SQLite here, because it needs no server.", "Yes, let's do that.", True),
        ("I suggest renaming the variable, because it is unclear.", "Yes, do it.", False),
        ("I recommend NATS because it is small. I suggest Kafka too.", "Go with that.", False),
        ("I recommend NATS because it is one binary.", "Do that. But ask Ana first.", False),
    ],
)
def test_assent_to_one_recommendation_is_a_decision(models, offer, reply, is_decided):
    found = find_in_turn(Turn("user", reply), [Turn("assistant", offer)], models.embedder)
    assert [offer in finding.content for finding in found] == [True] * is_decided
