from types import SimpleNamespace

import pytest

from becki_core.meetings.speech.activity import Piece
from becki_core.meetings.speech.catalogue import HubWhisper
from becki_core.meetings.speech.stock import is_made_up
from becki_core.meetings.speech.whisper import Whisper
from becki_core.meetings.speech.words import Word
from becki_core.model.hub import build_in_child, is_intact
from tests.rig.places import CACHE
from tests.rig.speech import spoken

REPLY = "I will send the report on Friday."


@pytest.fixture
def whisper():
    folder = HubWhisper("tiny").folder(CACHE)
    if not is_intact(folder):
        build_in_child("becki_core.meetings.speech.build", CACHE, "tiny")
    return Whisper(folder, None, [])


def piece(sound):
    return Piece(0, sound, (0, len(sound)))


def said(whisper, sound):
    (words,) = whisper.hear([piece(sound)])
    return "".join(word.text for word in words).strip()


def test_thanks_are_heard_aloud_but_not_in_near_silence(whisper):
    thanks = spoken("Thank you.", "john")

    assert said(whisper, thanks).startswith("Thank you")
    assert said(whisper, thanks / 300) == ""


@pytest.mark.parametrize(
    ("text", "gain", "chance", "is_dropped"),
    [
        (" You", 1, 0.1, True),
        (" you.", 0.003, 0.9, True),
        (" You?", 1, 0.9, False),
        (" Yes.", 0.003, 0.1, False),
    ],
)
def test_only_a_stock_word_must_be_loud_and_sure(text, gain, chance, is_dropped):
    scrap = piece(spoken("Thank you.", "john") * gain)

    assert is_made_up(scrap, [Word(0, 1, text)], [chance]) == is_dropped


def test_english_that_is_half_taken_for_another_language_is_written_in_english(
    whisper, monkeypatch
):
    # No scripted voice has an accent, so only the detector's answer is replaced.
    real = whisper._model.model
    misled = SimpleNamespace(
        detect_language=lambda _: [[("<|ja|>", 0.7), ("<|en|>", 0.01)]],
        **{name: getattr(real, name) for name in ("encode", "generate", "align", "device")},
    )
    monkeypatch.setattr(whisper._model, "model", misled)

    assert said(whisper, spoken(REPLY)) == REPLY
