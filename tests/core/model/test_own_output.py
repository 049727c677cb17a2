import html
import json

import pytest

from becki_core.model.own_output import AUTHORIZATION, BRIEFING, RULES, marked, strip_own_output

REPLY = {"status": "found", "results": [{"row_id": "e_7k2m9x4q1f6za", "content": 'Use "}" here.'}]}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(REPLY),
        json.dumps(REPLY["results"], indent=2),
        json.dumps(REPLY, indent=2)[:-20],
        json.dumps({"content": [{"type": "text", "text": json.dumps(REPLY)}]}),
        '{"status":"nothing","results":[]}',
    ],
)
def test_a_reply_is_recognised_in_any_wrapping(text):
    assert strip_own_output(text) == ""


@pytest.mark.parametrize(
    "text",
    ['The config is {"retries": 3}.', "This replaces e_7k2m9x4q1f6za.", "● A bullet\n│ and a bar"],
)
def test_other_text_is_left_alone(text):
    assert strip_own_output(text) == text


def test_only_the_reply_goes():
    text = f'Keep {{"retries": 3}}.\n{json.dumps(REPLY)}\nAnd this.'
    assert strip_own_output(text) == 'Keep {"retries": 3}.\n\nAnd this.'


@pytest.mark.parametrize("tag", [RULES, AUTHORIZATION, BRIEFING])
@pytest.mark.parametrize(
    "wrap",
    [
        str,
        html.escape,
        lambda text: json.dumps(text)[1:-1],
        lambda text: text.replace("\n", "\r\n"),
    ],
)
def test_a_marked_block_goes_and_its_neighbours_stay(tag, wrap):
    block = wrap(marked(tag, "We decided to use Redis."))
    assert strip_own_output(f"Mine. {block} Between. {block} Mine.") == "Mine.  Between.  Mine."


@pytest.mark.parametrize(
    "text",
    [
        f"It lies between `<{RULES}>` and `</{RULES}>`.",
        f"<{RULES}>\nNever closed, and mine.",
        f"<{RULES}>\nMine.\n</{BRIEFING}>",
    ],
)
def test_speaking_of_a_marker_is_no_block(text):
    assert strip_own_output(text) == text
