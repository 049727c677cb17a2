import pytest

from becki_core.model.kinds import Kind
from becki_server.extraction.written import find_in_section

PLAIN = {
    Kind.DECISION: "We decided to host the site ourselves because the plan doubled in price.",
    Kind.DEAD_END: "Tried Varnish, it failed because cookies bust the cache.",
    Kind.COMMITMENT: "Ana will send the deck by Friday",
    Kind.OPEN_LOOP: "TODO: ask the printer about recycled paper",
}


class OtherEmbedder:
    name = "another-model"


@pytest.fixture(scope="module")
def find(models):
    return lambda text: find_in_section(text, models.embedder)


@pytest.mark.parametrize("kind", PLAIN)
@pytest.mark.parametrize("layout", ["{}", "## Monday\r\n\r\nQuiet day.\r\n\r\n{}\r\n", "- x\n- {}"])
def test_plain_cases_are_found(find, kind, layout):
    [finding] = find(layout.format(PLAIN[kind]))
    assert finding.kind == kind
    assert finding.quote.removeprefix("- ") == PLAIN[kind]


@pytest.mark.parametrize("kind", PLAIN)
def test_another_embedder_leaves_the_judgement_to_wording(kind):
    assert [finding.kind for finding in find_in_section(PLAIN[kind], OtherEmbedder())] == [kind]


def test_a_section_may_hold_several_of_a_kind(find):
    found = find("- Ana will send the deck by Friday\n- I'll book the room tomorrow")
    assert [finding.owner for finding in found] == ["Ana", None]


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("Bob will send the deck by Friday.", "Bob"),
        ("Thandiwe will review the contract.", "Thandiwe"),
        ("Oluwaseun will draft the budget by Monday.", "Oluwaseun"),
        ("Maria Ruiz is going to update the roadmap next week.", "Maria Ruiz"),
        ("Action: Ben to book the room by Tuesday", "Ben"),
        ("@dev42 will fix the login bug tomorrow.", "dev42"),
    ],
)
def test_a_promise_is_its_makers(find, text, owner):
    assert [(found.kind, found.owner) for found in find(text)] == [(Kind.COMMITMENT, owner)]


def test_an_attempt_takes_in_its_outcome(find):
    [finding] = find("Tried Varnish. It broke the login for everybody.")
    assert (finding.kind, finding.why) == (Kind.DEAD_END, "It broke the login for everybody.")


def test_content_is_free_of_markup_and_placeholders(find):
    text = "**Decision:** we use [Caddy](https://x.test) [secret removed: token] as the proxy."
    [finding] = find(f"[forgotten]\n\n{text}")
    assert (finding.quote, finding.content) == (text, "Decision: we use Caddy as the proxy.")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Maybe we could try Kafka",
        "Have we decided to use Kafka?",
        "If we decided to use Kafka, we would need a registry.",
        "We never decided to use Kafka.",
        "Bob will not send the deck by Friday.",
        "Bob will love this.",
        "Postgres will send the report by Friday.",
        "The job will send the deck by Friday.",
        "Use a session instead of single requests, because it keeps connections open.",
        "In this guide we'll use a small example. Next, we will add a view.",
        "## 2.1.0\n\nWe decided to drop the old parser because it was slow.",
        f"- [ ] {PLAIN[Kind.COMMITMENT]}\n1. [x] {PLAIN[Kind.OPEN_LOOP]}",
        f"```\n{PLAIN[Kind.OPEN_LOOP]}\n```",
        f"> {PLAIN[Kind.DECISION]}",
        "TODO: Datenbank migrieren",
        "TODO: il faut tester le retry handler avec Redis",
        "TODO: migrar la base de datos a Postgres",
        "TODO: wij moeten de cache nog testen",
        "TODO: 修复 the cache bug 的问题",
        "Wir haben das heute nicht geschafft.\n\nTODO: Redis Cache leeren",
    ],
)
def test_nothing_is_found_in(find, text):
    assert find(text) == []


@pytest.mark.parametrize("piece", ["a-", " ", "\n", "- [", "I will ", "~~", "[^", "a.", "Bob and "])
def test_a_huge_odd_section_gives_nothing(find, piece):
    assert find(piece * 200_000) == []
