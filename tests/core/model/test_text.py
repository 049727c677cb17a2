import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_core.model.text import clean_text, decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_reads_alike(encoding):
    assert decode_text("Café “à la carte”\r\n".encode(encoding)) == "Café “à la carte”\n"


def test_one_damaged_byte_spoils_no_other_character():
    assert decode_text("汇率".encode() + b"\xff") == "汇率\ufffd"


@given(st.text(st.characters(exclude_categories=())) | st.binary().map(decode_text))
def test_cleaned_text_can_always_be_stored(text):
    assert b"\0" not in clean_text(text).encode("utf-8")


@pytest.mark.parametrize("order", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["Pay 📅 today", "# План\n- [ ] Купить хлеб", "# 计划\n买一个面包\n"]
)
def test_utf16_is_known_without_its_mark(order, text):
    assert decode_text(text.encode(order)) == text
