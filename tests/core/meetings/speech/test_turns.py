from becki_core.meetings.speech.turns import make_turns
from becki_core.meetings.speech.words import Word


def said(speaker, start, texts):
    return [(speaker, Word(start + n / 2, start + n / 2 + 0.4, t)) for n, t in enumerate(texts)]


def spaced(text):
    return [f" {word}" for word in text.split()]


def test_an_interjection_does_not_cut_a_sentence():
    theirs = said("Speaker 1", 0, spaced("We will use Postgres for it. That is all."))

    turns = make_turns([said("You", 1, spaced("Right.")), theirs])

    assert [(turn["speaker"], turn["text"]) for turn in turns] == [
        ("Speaker 1", "We will use Postgres for it."),
        ("You", "Right."),
        ("Speaker 1", "That is all."),
    ]


def test_a_monologue_is_cut_between_sentences_and_even_without_them():
    sentences = make_turns([said("You", 0, spaced("This is one more sentence. " * 100))])
    endless = make_turns([said("You", 0, spaced("and so on " * 500))])

    assert all(turn["text"].endswith(".") for turn in sentences)
    assert max(len(turn["text"]) for turn in sentences + endless) <= 600
    assert sum(len(turn["text"].split()) for turn in endless) == 1_500


def test_a_script_without_spaces_gets_none():
    (turn,) = make_turns([said("You", 0, ["我们", "决定", "用", " Postgres。", "好的。"])])

    assert turn["text"] == "我们决定用 Postgres。好的。"


def test_a_secret_is_blanked():
    secret = "ghp_" + "x7Kq2LmP9vRt4Wz8Bn3Yc6Hd1Fj5Gs0AeUiO"

    (turn,) = make_turns([said("You", 0, spaced(f"The token is {secret} for now."))])

    assert turn["text"].startswith("The token is [secret removed")
