import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding, Turn
from becki_server.extraction.meetings import find_in_meeting
from becki_server.extraction.meetings.context import standing
from becki_server.extraction.meetings.features import wording_features
from becki_server.extraction.meetings.heads import fitted_heads
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.people import People
from becki_server.extraction.meetings.speech import tidy
from training.fit_meeting_heads import count_right, read_examples, read_vocabulary

PLAIN = {
    Kind.COMMITMENT: "I'll send the wireframes by Friday.",
    Kind.DECISION: "We've decided to print the labels in-house.",
    Kind.DEAD_END: "We tried a longer lease on the locks, but it didn't help.",
    Kind.OPEN_LOOP: "We still need to figure out who insures the trailer.",
}
CHATTER = [
    "The footfall was a little lower in the rain.",
    "Yeah.",
    "People seemed happy with the new shelves.",
    "How did the late opening go?",
    "It was quiet until about seven.",
    "Okay, let's move on.",
    "I'll share my screen.",
]


class Recording:
    """The real embedder, noting what it is asked to embed."""

    def __init__(self, embedder, name=None):
        self.name = name or embedder.name
        self.texts = []
        self._embedder = embedder

    def embed_passages(self, texts):
        self.texts += texts
        return self._embedder.embed_passages(texts)


def turns_of(*lines):
    return [Turn(*line.split(": ", 1)) for line in lines]


def chatter(count):
    return [f"{('Ana', 'Bob', 'Cy')[n % 3]}: {CHATTER[n % len(CHATTER)]}" for n in range(count)]


@pytest.fixture(scope="module")
def find(models):
    return lambda *lines: find_in_meeting(turns_of(*lines), models.embedder)


@pytest.mark.parametrize("kind", PLAIN)
def test_each_kind_is_found_when_plainly_spoken(find, kind):
    [(turn, finding)] = find("Bob: Morning.", f"Ana: {PLAIN[kind]}")
    assert (turn, finding.kind, finding.content, finding.owner) == (1, kind, PLAIN[kind], None)


def test_a_long_turn_gives_each_of_its_items_with_a_verbatim_quote(find):
    found = find(
        "Ana: Thanks, all. Let me share my screen. Um, so I'll, uh, I'll send the the wireframes "
        "by Friday, and Bob will book the hall. We're going with Mailgun because it's cheaper."
    )
    assert [finding for _, finding in found] == [
        Finding(
            Kind.COMMITMENT,
            "Um, so I'll, uh, I'll send the the wireframes by Friday",
            "I'll send the wireframes by Friday.",
            None,
        ),
        Finding(Kind.COMMITMENT, "Bob will book the hall.", "Bob will book the hall.", None, "Bob"),
        Finding(
            Kind.DECISION,
            "We're going with Mailgun because it's cheaper.",
            "We're going with Mailgun because it's cheaper.",
            "it's cheaper",
        ),
    ]


def test_a_turn_without_stops_is_cut_at_its_breaths(find):
    filler = "the stand was busy on both days and the leaflets ran out early " * 3
    [(_, finding)] = find(f"Ana: {filler}i'll reorder the leaflets by monday okay {filler}")
    assert finding.quote == "i'll reorder the leaflets by monday"


@pytest.mark.parametrize(
    ("lines", "owner"),
    [
        (["Ana: Bob will send the deck by Friday"], "Bob"),
        (["Bob Okoro: Hello.", "Ana: Bob's going to send the deck by Friday."], "Bob Okoro"),
        (["Ana: Zoë and Bob will repaint the lobby next week."], "Zoë and Bob"),
        (["Ana: The industrial designer will work on the hinge."], "industrial designer"),
        (["Ana: Bob, please renew the domain by Monday."], "Bob"),
        (["Bob: Hi.", "Ana: You'll send the deck to the printers by Friday."], "Bob"),
        (["Ana: You'll send the deck to the printers by Friday."], "someone"),
        (["Bob: Hi.", "Ana: I'll send Bob the deck by Friday."], None),
        (["Ana: I'll email José tomorrow."], None),
        (["Ana: Who can renew the domain?", "Cy: I can."], "Cy"),
    ],
)
def test_a_commitment_belongs_to_whoever_is_to_do_it(find, lines, owner):
    assert [(each.kind, each.owner) for _, each in find(*lines)] == [(Kind.COMMITMENT, owner)]


def test_a_granted_request_is_stated_with_the_deadline_that_was_offered(find):
    request = "Bob, can you send me the deck by Friday?"
    assert find(f"Ana: {request}", "Bob: Sure, I'll send it on Monday.") == [
        (0, Finding(Kind.COMMITMENT, request, "Bob will send Ana the deck on Monday.", None, "Bob"))
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ana: Bob, can you send the deck by Friday?"],
        ["Ana: Bob, can you send the deck by Friday?", "Bob: No, sorry."],
        ["Ana: Bob, can you send the deck by Friday?", "Bob: Yeah, I can't this week."],
        ["Bob: Hi.", "Ana: Bob, can you send the deck by Friday?", "Cy: Yeah."],
        ["Ana: Bob, can you share your screen?", "Bob: Sure."],
        ["Ana: Could you explain the dip in June?", "Bob: Sure."],
        ["Ana: Bob will send the deck by Friday.", "Bob: No, I won't."],
        ["Ana: I'll send the deck by Friday. Actually, scratch that."],
        ["Ana: If the client signs,", "Ana: I'll send the deck by Friday."],
        ["Ana: If it rains, can you cancel the marquee?", "Bob: Sure."],
        ["Ana: Would you pay for a faster van?", "Bob: Yeah."],
        ["Ana: I think we should switch to Kafka.", "Bob: Yeah."],
    ],
)
def test_what_is_not_taken_up_gives_nothing(find, lines):
    assert find(*lines) == []


def test_an_agreed_proposal_is_a_decision(find):
    [(turn, finding)] = find("Ana: Shall we switch to Kafka?", "Bob: Yes, let's do that.")
    assert (turn, finding.kind, finding.content) == (0, Kind.DECISION, "Agreed to switch to Kafka.")


@pytest.mark.parametrize(
    "said",
    [
        "Maybe we could try Kafka.",
        "Will Bob send the deck by Friday?",
        "have we decided to use Kafka",
        "If we decided to use Kafka, it would need a cluster.",
        "If it rains I'll cancel the marquee.",
        "I won't get to the invoices this week.",
        "I'm not going to send the deck.",
        "We haven't decided to use Kafka.",
        "I don't think we decided to use Kafka.",
        "I sent the deck on Friday.",
        "I'll share my screen.",
        "Let's move on to the budget.",
        "Inspectors will ask about the fire doors.",
        "The licence will expire on Friday.",
        "Ich will das Angebot bis Freitag schicken.",
        "Hemos decidido usar Kafka porque es más rápido.",
        "金曜日までに資料を送ります。",
        "[forgotten]",
        "I'll send [forgotten] by Friday.",
        "",
    ],
)
def test_questions_ideas_denials_mechanics_and_other_languages_give_nothing(find, said):
    assert find(f"Ana: {said}") == []


@pytest.mark.parametrize(
    "said",
    [
        "We've decided to wait.",
        "Um, so we we’ve uh decided to refund people if they ask.",
        "we have decided not to move the meeting",
        "It wasn't easy, but we've finally decided to hire Noa, who might start in May.",
    ],
)
def test_we_have_decided_is_always_caught(find, said):
    assert [finding.kind for _, finding in find(f"Ana: {said}")] == [Kind.DECISION]


@pytest.mark.parametrize(
    "said", ["We will use SQLite.", "Let's go with Fastmail.", "We settled on Tailwind."]
)
def test_a_bare_choice_is_a_decision_however_long_the_meeting(find, said):
    for talk in ([], chatter(200)):
        assert [each.content for _, each in find(*talk, f"You: {said}", *talk)] == [said]


@pytest.mark.parametrize("joint", [", ", " ", ", and "])
def test_statements_that_run_into_each_other_are_told_apart(find, joint):
    found = find(f"You: We decided to rent the van{joint}I will sign the lease by Friday.")
    assert [each.content for _, each in found] == [
        "We decided to rent the van.",
        "I will sign the lease by Friday.",
    ]


def test_a_listeners_yeah_cuts_neither_a_sentence_nor_its_reason(find):
    [(_, promise)] = find("Ana: I'll send the", "Bob: Yeah.", "Ana: lease to Noa by Friday.")
    assert promise.content == "I'll send the lease to Noa by Friday."
    [(_, choice)] = find("Ana: We will use oak,…", "Bob: Yes.", "Ana: because it lasts.")
    assert (choice.content, choice.why) == ("We will use oak.", "it lasts")


@pytest.mark.parametrize(
    "said",
    [
        "We still haven't decided what to charge for delivery.",
        "We haven't decided if we should bill per seat.",
        "The open question is, do we need a second van?",
        "We still need to figure out whether the landlord might object.",
        "We haven't agreed on the approach.",
        "Let's park the rebrand for now.",
        "Let's come back to the hiring plan.",
        "The opening date is still up in the air.",
    ],
)
def test_what_is_said_to_be_open_is_an_open_loop(find, said):
    [(_, finding)] = find(*chatter(200), f"You: {said}", *chatter(200))
    assert (finding.kind, finding.content) == (Kind.OPEN_LOOP, said)


@pytest.mark.parametrize(
    "said",
    [
        "Let's park the van behind the shop.",
        "There are no open questions on the lease.",
        "Is the rent still an open question?",
        "Let's come back to the rent in a minute.",
        "If we still haven't decided on the rent, we lose the lease.",
        "The shelves look fine. That's still an open question.",
    ],
)
def test_other_uses_of_those_words_leave_nothing_open(find, said):
    assert Kind.OPEN_LOOP not in [finding.kind for _, finding in find(f"Ana: {said}")]


def test_an_open_loop_takes_its_question_and_is_given_once(find):
    found = find(
        "Ana: Who insures the trailer?",
        "Bob: That's still an open question.",
        "Ana: Let's come back to the trailer next week.",
    )
    content = "Who insures the trailer? That's still an open question."
    assert [finding.content for _, finding in found] == [content]


@pytest.mark.parametrize(
    ("later", "is_open"),
    [
        (["Bob: Leeds is cheaper.", "Ana: Let's go with Leeds."], False),
        ([*chatter(9), "Ana: We decided to put the depot in Leeds."], False),
        (["Bob: Next, the database.", "Ana: Let's go with Postgres."], True),
        ([*chatter(9), "Ana: We decided to close on Mondays."], True),
    ],
)
def test_what_the_meeting_goes_on_to_settle_is_not_open(find, later, is_open):
    found = find("Ana: We still haven't decided on a site for the depot.", *later)
    assert [each.kind for _, each in found] == [Kind.OPEN_LOOP] * is_open + [Kind.DECISION]


def test_a_placeholder_is_no_name_in_the_text():
    people = People(["You", "Speaker 2", "Unknown Speaker", "Okoro, Bob"])
    text = "You know the Speaker is Unknown to US, as Bob says."
    assert [people.named(each[0]) for each in people.mentions(text)] == ["Okoro, Bob"]


@pytest.mark.parametrize(
    ("asker", "doer", "owner"),
    [
        ("You", "Speaker 2", "Speaker 2"),
        ("Speaker 2", "You", "You"),
        ("You", None, "someone"),
        (None, None, "someone"),
    ],
)
def test_a_placeholder_owns_what_it_accepts_and_stays_out_of_its_wording(
    models, asker, doer, owner
):
    turns = [Turn(asker, "Can you send me the deck by Friday?"), Turn(doer, "Sure.")]
    [(_, finding)] = find_in_meeting(turns, models.embedder)
    assert (finding.content, finding.owner) == ("Send me the deck by Friday.", owner)


def test_a_sentence_cut_by_a_new_turn_is_joined_and_keeps_its_reason(find):
    found = find("Ana: So we've decided to", "Ana: close on Mondays.", "Ana: Because nobody comes.")
    content = "We've decided to close on Mondays."
    assert found == [(0, Finding(Kind.DECISION, "So we've decided to", content, "nobody comes"))]


def test_a_subject_is_borrowed_only_from_near_turns_that_are_not_forgotten(find):
    subject, promise = "Ana: The price list is stale.", "Bob: I'll update it by Friday."
    [(_, finding)] = find(subject, promise)
    assert finding.content == "The price list is stale. I'll update it by Friday."
    assert find(subject, "Cy: Yeah.", "Ana: Okay.", "Cy: Right.", promise) == []
    assert find(subject, "Ana: [forgotten]", promise) == []


def test_a_repeated_item_gives_one_entry_and_a_similar_one_its_own(find):
    found = find(
        "Bob: I'll send the deck.",
        "Bob: I'll send the invoice.",
        "Cy: I'll send the invoice.",
        "Ana: We've decided to use Redis.",
        "Ana: So Bob will send the deck by Friday.",
        "Ana: Again, we've decided to use Redis.",
        "Ana: In the end we decided not to use Redis.",
    )
    assert [turn for turn, _ in found] == [1, 2, 3, 4, 6]


def test_a_long_meeting_keeps_early_items_and_embeds_only_a_shortlist(models):
    embedder = Recording(models.embedder)
    lines = [f"Ana: {said}" for said in PLAIN.values()] + chatter(600)
    found = find_in_meeting(turns_of(*lines), embedder)
    assert [(turn, finding.kind) for turn, finding in found] == list(enumerate(PLAIN))
    assert len(embedder.texts) <= 100


def test_a_long_meeting_also_gives_the_work_handed_out_in_passing(find):
    closing = ["Ana: So for the next meeting,", "Ana: Bob, for you the window display,"]
    found = find(*chatter(150), *closing, "Ana: and Cy, you're looking at the rota.")
    assert [finding.owner for _, finding in found] == ["Bob", "Cy"]


def test_a_forecast_at_the_close_of_a_long_meeting_is_no_commitment(find):
    closing = ["Ana: So for the next meeting,", "Ana: the weather is going to be awful."]
    assert find(*chatter(150), *closing, "Ana: I'll see you all on Monday.") == []


def test_a_remark_gains_from_likely_neighbours_and_loses_to_strong_rivals():
    alone = np.full(200, -6, dtype=np.float32)
    alone[50] = -1
    supported, outdone = alone.copy(), alone.copy()
    supported[51], outdone[190:] = -1, 4
    assert standing(outdone)[50] < standing(alone)[50] < standing(supported)[50]


@pytest.mark.parametrize("count", [130, 600])
def test_a_long_meeting_that_settles_nothing_gives_nothing(find, count):
    assert find(*chatter(count)) == []


def test_wording_alone_decides_with_another_embedder(models):
    embedder = Recording(models.embedder, name="another")
    found = find_in_meeting([Turn(None, said) for said in PLAIN.values()], embedder)
    assert [finding.kind for _, finding in found] == list(PLAIN)
    assert embedder.texts == []


def test_the_heads_cannot_tell_one_topic_from_another():
    said = ("We'll use rubber buttons on the remote.", "We'll use oak panels on the stairs.")
    first, second = Meeting([Turn("Ana", each) for each in said], read_vocabulary()).wordings
    assert first.general == second.general


def test_the_weights_are_fitted_on_the_present_examples():
    heads = fitted_heads()
    assert heads.vocabulary == read_vocabulary()
    nobody = Meeting([], heads.vocabulary)
    for _, text in read_examples():
        assert wording_features(nobody.wording(text).general) <= heads.feature_rows.keys(), text


def test_an_annotated_item_credits_one_entry():
    assert count_right([10, 11, 30], [[12], [50]]) == 1


@pytest.mark.parametrize(
    ("spoken", "tidied"),
    [
        ("Um, we need to we need to ask the T_V_ people, uh.", "we need to ask the TV people."),
        ("It's, you know, th the pro- problem.", "It's the problem."),
        (
            "I said that that ER visit cost 20 20 times.",
            "I said that that ER visit cost 20 20 times.",
        ),
    ],
)
def test_tidying_removes_only_the_marks_of_speech(spoken, tidied):
    assert tidy(spoken) == tidied


PIECES = st.sampled_from([*PLAIN.values(), *CHATTER, "um", ",", "can you", "Sure", "[forgotten]"])
SPEECH = st.lists(PIECES | st.text(max_size=8), max_size=5).map(" ".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.builds(Turn, st.none() | st.text(max_size=6), SPEECH), max_size=6))
def test_any_turns_give_verbatim_quotes_and_nothing_forgotten(models, turns):
    for index, finding in find_in_meeting(turns, Recording(models.embedder, name="another")):
        assert finding.quote in turns[index].text
        assert "[forgotten]" not in f"{finding.quote}{finding.content}{finding.why}"
