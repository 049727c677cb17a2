"""The words that Review marks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_tui.screens.review.differences import differences


def marked(older, newer):
    found = differences(older, newer)
    return tuple(
        [text[start:end] for start, end in spans]
        for text, spans in zip((older, newer), found, strict=True)
    )


@pytest.mark.parametrize(
    ("older", "newer", "expected"),
    [
        ("The timeout is 30s.", "the  timeout\nis 60s.", (["30s"], ["60s"])),
        ("Use Redis.", "Use Postgres and not Redis.", ([], ["Postgres and not"])),
        ("Take tabs over spaces", "Take spaces over tabs", (["over spaces"], ["spaces over"])),
        ("Write it in C.", "Write it in C++.", ([], ["++"])),
        ("Caf\u00e9 at nine", "Cafe\u0301 at ten", (["nine"], ["ten"])),
        ("会话保存在内存中", "会话保存在数据库中", (["内存"], ["数据库"])),
        ("キャッシュはRedisです", "キャッシュはValkeyです", (["Redis"], ["Valkey"])),
        ("हम सोमवार को मिलेंगे", "हम शुक्रवार को मिलेंगे", (["सोमवार"], ["शुक्रवार"])),
        ("نستخدم القاعدة القديمة", "نستخدم القاعدة الجديدة", (["القديمة"], ["الجديدة"])),
        ("ฉันชอบแมว", "ฉันชอบปลา", (["แมว"], ["ปลา"])),
        ("By 👩\u200d💻", "By 👩\u200d🔬", (["👩\u200d💻"], ["👩\u200d🔬"])),
        ("", "New.", ([], ["New."])),
    ],
)
def test_only_what_differs_is_marked(older, newer, expected):
    assert marked(older, newer) == expected


def test_edits_far_apart_in_the_longest_texts_are_each_found():
    words = [f"w{number}" for number in range(5_500)]
    edited = [f"new{at}" if at in (3, 2_000, 5_490) else own for at, own in enumerate(words)]
    assert marked(" ".join(words), " ".join(edited)) == (
        ["w3", "w2000", "w5490"],
        ["new3", "new2000", "new5490"],
    )


def test_the_longest_texts_of_one_repeated_word_are_compared():
    assert marked(f"甲{'的' * 31_998}乙", f"丙{'的' * 31_998}丁") == (["甲", "乙"], ["丙", "丁"])


@given(st.text(), st.text())
def test_marks_lie_in_order_inside_their_text(older, newer):
    assert differences(older, older) == ([], [])
    for text, spans in zip((older, newer), differences(older, newer), strict=True):
        ends = [0, *(end for span in spans for end in span), len(text)]
        assert ends == sorted(ends)
