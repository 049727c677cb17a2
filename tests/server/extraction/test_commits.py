import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.written import find_in_commit
from becki_server.extraction.written.heads import KINDS, fitted_heads
from training.fit_sentence_heads import common_features, written_examples

DECISION = (
    "We decided to use Postgres instead of Redis for sessions, "
    "because it is one store fewer to run."
)
DEAD_END = "Tried caching the index in memory, but it ran out of RAM, so we gave up on it."
COMMITMENT = "I will remove the old flag by Friday."
OPEN_LOOP = "TODO: the retry path is still untested."
PLAIN = dict(zip(KINDS, [DECISION, DEAD_END, COMMITMENT, OPEN_LOOP], strict=True))


class Recording:
    """The real embedder, noting what it is asked to embed."""

    def __init__(self, embedder, name=None):
        self.name = name or embedder.name
        self.texts = []
        self._embedder = embedder

    def embed_passages(self, texts):
        self.texts += texts
        return self._embedder.embed_passages(texts)


@pytest.fixture(scope="module")
def find(models):
    return lambda message: find_in_commit(message, models.embedder)


@pytest.mark.parametrize("kind", PLAIN)
@pytest.mark.parametrize(
    "layout", ["{}", "Tidy the store\n\n{}\n", "Tidy the store\r\n\r\n{}\r\n\r\nAcked-by: Ann\r\n"]
)
def test_plain_cases_are_found(find, kind, layout):
    [finding] = find(layout.format(PLAIN[kind]))
    assert (finding.kind, finding.quote) == (kind, PLAIN[kind])


def test_one_commit_can_hold_every_kind_but_each_only_once(find):
    body = " ".join([*PLAIN.values(), "FIXME: the export is not tested yet."])
    assert sorted(finding.kind for finding in find(f"Rework sessions\n\n{body}")) == sorted(KINDS)


def test_a_wrapped_bullet_is_quoted_as_written_and_worded_on_one_line(find):
    bullet = textwrap.fill(DECISION, 50, initial_indent="- ", subsequent_indent="  ")
    assert find(f"Rework sessions\n\n- Rename a field\n{bullet}\n- Fix a typo") == [
        Finding(
            Kind.DECISION,
            quote=bullet,
            content="We decided to use Postgres instead of Redis for sessions.",
            why="it is one store fewer to run",
        )
    ]


@pytest.mark.parametrize(
    ("message", "why"),
    [
        (DEAD_END, "it ran out of RAM"),
        (COMMITMENT, None),
        ("We decided to use Svelte instead of React.", None),
        ("We decided to use Svelte instead of React as soon as we saw it.", None),
        ("Because the team knows it, we chose Go over Rust.", "the team knows it"),
        ("We chose Go over Rust. This keeps the builds short.", "This keeps the builds short."),
        ("We have been using Rust since we began, but we decided to switch to Go.", None),
        ("We chose Go over Rust. The readme is updated.", None),
    ],
)
def test_a_reason_is_given_only_where_there_is_one(find, message, why):
    assert [finding.why for finding in find(message)] == [why]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        (Kind.COMMITMENT, "Will remove by Friday."),
        (Kind.OPEN_LOOP, "This is a temporary workaround until the driver is fixed."),
    ],
)
def test_a_sentence_that_means_little_alone_takes_in_the_one_before(find, kind, body):
    message = f"Add a sleep before connecting\n\n{body}"
    assert find(message) == [Finding(kind, message, f"Add a sleep before connecting. {body}", None)]


def test_the_subject_is_put_first_though_other_sentences_lie_between(find):
    message = (
        "Cache the exchange rates\n\nThe page asked for them on every load.\n\n"
        "I'll add the tests in a follow-up PR."
    )
    [finding] = find(message)
    assert finding.content == "Cache the exchange rates. I'll add the tests in a follow-up PR."
    assert finding.quote == message


def test_a_choice_in_the_subject_takes_its_reason_from_the_body(find):
    why = "Nobody maintains the library any more, and it blocks the upgrade."
    [finding] = find(f"Switch from Nose to pytest (#12)\n\n{why}")
    assert finding.kind == Kind.DECISION
    assert (finding.content, finding.why) == ("Switch from Nose to pytest", why)


@pytest.mark.parametrize(
    ("subject", "content"),
    [
        ("chore: Switch from Nose to pytest (fixes #3) (#12)", "Switch from Nose to pytest"),
        ("feat(tests)!: Switch from Nose to pytest", "tests: Switch from Nose to pytest"),
    ],
)
def test_the_wording_keeps_the_area_but_no_change_type_or_issue_number(find, subject, content):
    assert [finding.content for finding in find(subject)] == [content]


def test_the_reason_is_the_sentence_that_argues(find):
    why = "Nose is unmaintained and blocks our upgrade."
    body = f"The settings are not in the same file. Also fixes a slow, flaky import. {why}"
    [finding] = find(f"Switch from Nose to pytest\n\n{body}")
    assert finding.why == why


def test_the_steps_of_a_squashed_branch_give_no_entry_and_no_reason(find):
    steps = ["Switch from Nose to pytest", "Make the slow job simpler", "Skip the linter for now"]
    [finding] = find("\n\n* ".join([f"{steps[0]} (#12)", *steps]))
    assert (finding.kind, finding.content, finding.why) == (Kind.DECISION, steps[0], None)


def test_the_prose_under_a_step_that_repeats_the_subject_explains_it(find):
    subject, why = "Switch from Nose to pytest", "Nobody maintains the old runner any more."
    [finding] = find(f"{subject} (#12)\n\n* {subject}\n\n{why}\n\n* Fix a typo")
    assert (finding.content, finding.why) == (subject, why)


@pytest.mark.parametrize(
    "body",
    [
        "We can remove this once the driver is fixed upstream.",
        "Uploads of folders don't work on Windows yet.",
        "Skip the export test until the fixture server supports TLS.",
    ],
)
def test_what_is_left_unresolved_is_an_open_loop(find, body):
    assert [finding.kind for finding in find(f"Rework uploads\n\n{body}")] == [Kind.OPEN_LOOP]


def test_a_named_person_owns_their_promise(find):
    [finding] = find("Add the slides\n\nBob will send the deck by Friday.")
    assert (finding.kind, finding.owner) == (Kind.COMMITMENT, "Bob")


@pytest.mark.parametrize(
    "body", ["Pushed by mistake.", "No longer needed now that the driver is out.", "See #12."]
)
def test_a_revert_of_what_did_not_fail_is_no_dead_end(find, body):
    assert find(f'Revert "Pool the connections"\n\nThis reverts commit 0a1b2c3d.\n\n{body}') == []


def test_a_sentence_that_leads_into_a_list_takes_in_its_first_item(find):
    [finding] = find("Tidy up\n\nWe decided to drop support for:\n\n- the XML feed")
    assert finding.content == "We decided to drop support for: the XML feed"


def test_a_revert_is_a_dead_end_only_with_a_reason(find):
    revert = 'Revert "Pool the connections"\n\nThis reverts commit 0a1b2c3d4e5f.'
    assert find(revert) == []
    [finding] = find(f"{revert}\n\nIt caused deadlocks under load.")
    assert finding.kind == Kind.DEAD_END
    assert finding.content == 'Revert "Pool the connections". It caused deadlocks under load.'


@pytest.mark.parametrize(
    "message",
    [
        "",
        "wip",
        "WIP: more login stuff",
        "fix typo",
        "bump deps",
        "Switch to the new runner",
        "Maybe we could try Kafka",
        "Postgres will send the report by Friday.",
        "The job will send the deck by Friday.",
        "I chose to go this route.",
        "Rename the helper\n\nUse a set instead of a list, since the order does not matter.",
        'Revert "Cache nutzen"\n\nThis reverts commit 0a1b2c3d.\n\nDas hat den Build zerstört.',
        "Should we use Postgres instead of Redis, because it is one store fewer to run?",
        "Fix the crash on empty input\n\nThe parser will now return None instead of raising.",
        "TODO: wir haben das noch nicht getestet, ich will es bis Freitag entfernen.",
        "TODO: nous avons décidé de garder Postgres pour les sessions.",
        "TODO: el reintento todavía no se ha probado.",
        "TODO: мы решили использовать Postgres вместо Redis.",
        "TODO: 我们决定使用 Postgres 而不是 Redis。",
        f"Add an example\n\n```\n{DECISION}\n```",
        f"Add an example\n\n```\n{DECISION}",
        f"Add an example\n\nIt prints:\n\n    {OPEN_LOOP}\n    {COMMITMENT}",
        f"Add an example\n\n> {DECISION}",
        f"Add an example\n\n<!-- {COMMITMENT} -->\n- [ ] {COMMITMENT}",
        f"Add an example\n\nReviewed-by: {COMMITMENT}",
        f"Bump redis from 4.1 to 5.0\n\nBumps [redis](https://x.test) from 4.1 to 5.0.\n{DECISION}",
        f"Update redis\n\n<details>\n{DECISION}\n</details>",
        "Merge branch 'we decided to use Postgres instead of Redis' into main",
        "Tidy up\n\n[forgotten]\n\n[secret removed: temporary token for now]",
    ],
)
def test_nothing_is_found_in(find, message):
    assert find(message) == []


def test_placeholders_stay_out_of_the_wording(find):
    [finding] = find(f"Tidy up\n\n[forgotten] {COMMITMENT}")
    assert finding.quote == COMMITMENT
    [finding] = find("I will rotate the key [secret removed: AWS key] by Friday.")
    assert finding.content == "I will rotate the key by Friday."


def test_an_ordinary_commit_costs_no_embedding(models):
    embedder = Recording(models.embedder)
    find_in_commit("Fix the date format\n\nThe month was printed twice in the footer.", embedder)
    assert embedder.texts == []


def test_a_huge_message_costs_a_few_embeddings(models):
    embedder = Recording(models.embedder)
    findings = find_in_commit(f"{DECISION}\n\n" * 50_000, embedder)
    assert [finding.quote for finding in findings] == [DECISION]
    assert len(embedder.texts) <= 6


@pytest.mark.parametrize("kind", PLAIN)
def test_another_embedder_leaves_the_judgement_to_wording(models, kind):
    embedder = Recording(models.embedder, name="another-model")
    assert [finding.kind for finding in find_in_commit(PLAIN[kind], embedder)] == [kind]
    assert embedder.texts == []


PIECES = [
    *PLAIN.values(),
    "Will remove by Friday.",
    "This avoids a lock.",
    "This reverts commit abc123.",
    "[forgotten]",
    "[secret removed: token]",
    *["```", "- ", "    ", " ", "\n", "\n\n", "\r\n"],
]


@settings(deadline=None, database=None, max_examples=60)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=14).map(" ".join))
def test_forgetting_a_quote_forgets_every_word_of_its_finding(find, message):
    for finding in find(message):
        quote = finding.quote
        assert quote in message
        assert "[forgotten]" not in quote
        words = re.findall(r"\w+", f"{finding.content} {finding.why or ''}")
        assert set(words) <= set(re.findall(r"\w+", quote))


def test_the_shipped_heads_were_fitted_on_this_embedder_and_these_features(models):
    shipped = fitted_heads()
    assert shipped.embedder_name == models.embedder.name
    assert set(common_features(list(written_examples()))) <= set(shipped.feature_rows)
