import pytest

from becki_core.model.own_output import RULES, marked
from becki_core.sources.conversations.off_record import asks_off_record


@pytest.mark.parametrize(
    "text",
    [
        "off the record",
        "Off the record: I am leaving in May.",
        "OK, OFF THE RECORD now",
        "Fix the test. Also, this is off the record.",
        "let’s go off the record for a bit",
        "Can we keep the rest off-the-record?",
        "I might resign (off the record)",
        "an off the record question: is Sam any good?",
        '"off the record, who wrote this?"',
        "```\ncode\n```\nThis next part is strictly off the record",
        "A line of a log.\n" * 500 + "Off the record, whose fault is it?",
    ],
    ids=range(11),
)
def test_a_request_is_heard(text):
    assert asks_off_record(text)


@pytest.mark.parametrize(
    "text",
    [
        "Read the id off the record and log it.",
        "The minister spoke off the record, the paper says.",
        "What does off the record mean?",
        "Off the record mode needs a test.",
        'Add a hint that says "this is off the record".',
        "Grep for `off the record`",
        "See:\n```\n# off the record\n```",
        "She wrote:\n> This is off the record.",
        "This is not off the record.",
        "Sum this up.\n" + "Words. " * 300 + "This is off the record. " + "Words. " * 300,
        marked(RULES, "Store nothing that is off the record."),
    ],
    ids=range(11),
)
def test_a_mention_is_not(text):
    assert not asks_off_record(text)
