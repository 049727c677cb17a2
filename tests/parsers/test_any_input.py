"""Whatever is done to its input, a parser gives a value or an error that a user can read."""

import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_core.model import pages
from becki_core.model.errors import BeckiError
from becki_core.model.guard.changes import Piece
from becki_core.model.guard.masking import masked
from becki_core.model.sources import PASSAGE_CHARACTERS, screen_source
from becki_core.model.text import clean_text, decode_text
from becki_core.proxy.stdio import Conversation
from becki_server.extraction.written.prose import commit_sentences, markdown_sentences
from tests.rig.bombs import TURN, WORD_BODY, nested, zipped, zstd
from tests.rig.samples import SAMPLES
from tests.rig.text_passes import PASSES, PROSE

ODD = [
    *"\n\r\t \0\x0c\x85\xa0\u2028\ufeff\"'`\\[]{}()<>#*&!|:,.-=@/²٣İſ汇🚐",
    *("null", "true", "[]", "{}", "-1", "1e999", "9" * 20, "9" * 5_000, "0001-01-01", "9999-12-31"),
    *("\\ud83d", "\\u0000", "\\UFFFFFFFF", "!!int ", "!!timestamp ", "&#0;", "```", "---\n", "@@"),
]


def edited(text):
    """The text with a few of its tokens dropped or replaced, by its own or by odd ones."""
    tokens = re.findall(r'"\w+"|\w+|\W', text)
    places = st.integers(0, len(tokens) - 1)
    pieces = st.sampled_from(ODD) | st.sampled_from(["", *tokens]) | st.text(max_size=3)

    def apply(edits, end):
        return "".join(edits.get(place, own) for place, own in enumerate(tokens[:end]))

    ends = st.one_of(st.none(), st.none(), places)
    return st.builds(apply, st.dictionaries(places, pieces, max_size=5), ends)


EDITED = {name: edited(sample.text()) for name, sample in SAMPLES.items()}
TEXTS = edited(PROSE).map(clean_text)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("edited")


def outcome(name, folder, raw):
    try:
        return SAMPLES[name].read(folder, raw)
    except BeckiError as error:
        return error


def is_explained(error):
    return error.code != "INTERNAL" and all(own.endswith(".") for own in error.args)


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_an_edited_file_is_read_or_explained(folder, name, data):
    found = outcome(name, folder, data.draw(EDITED[name]).encode())
    assert not isinstance(found, BeckiError) or is_explained(found)


@pytest.mark.parametrize(
    ("name", "packed"),
    [
        ("turns.jsonl", zipped("é", TURN)),
        ("turns.jsonl", zstd.compress(TURN)),
        ("otter.txt", zipped(WORD_BODY, "<d><p>Hello</p></d>")),
    ],
    ids=["zip", "zstd", "docx"],
)
@given(data=st.data())
def test_a_damaged_archive_is_read_or_explained(folder, name, packed, data):
    places = st.integers(4, len(packed) - 1)
    edits = data.draw(st.dictionaries(places, st.integers(0, 255), max_size=3))
    found = outcome(name, folder, bytes(edits.get(at, own) for at, own in enumerate(packed)))
    assert not isinstance(found, BeckiError) or is_explained(found)


@given(TEXTS)
def test_every_pass_takes_any_text_and_gives_the_same_again(text):
    for name, read in PASSES.items():
        assert read(text) == read(text), name


@given(EDITED["note.md"])
def test_a_note_can_be_stored_and_its_quotes_are_verbatim(folder, text):
    note, findings = SAMPLES["note.md"].read(folder, text.encode())
    assert all(own.quote and own.quote in note.passages[own.position].text for own in findings)
    assert all(0 < len(own.text) <= PASSAGE_CHARACTERS for own in screen_source(note).passages)


@given(st.data())
def test_code_is_found_on_the_lines_that_are_named(folder, data):
    name = data.draw(st.sampled_from([own for own in SAMPLES if "van." in own.lower()][:8]))
    raw = data.draw(EDITED[name]).encode()
    lines = decode_text(raw).split("\n")
    source, imports = SAMPLES[name].read(folder, raw)
    for passage in source.passages if source else []:
        first, last = map(int, passage.ref.rpartition(":")[2].split("-"))
        assert passage.text == "\n".join(lines[first - 1 : last])
    assert all(lines[own.line - 1].strip() for own in imports)


@given(
    st.one_of(EDITED[name] for name in ("van.py", "van.ts", "van.rs", "pom.xml")),
    st.sampled_from(["python", "javascript", "go", "rust", "java", "csharp", "c", "ruby", "xml"]),
    st.booleans(),
)
def test_masking_keeps_every_offset(text, language, is_whole):
    hidden = masked(Piece(text, 9, is_whole), language)
    assert all(shown in (own, " ", '"', "\x01") for own, shown in zip(text, hidden, strict=True))


@given(TEXTS)
def test_sentences_and_links_point_at_their_text(text):
    for sentences in (commit_sentences(text), markdown_sentences(text)):
        ends = [end for own in sentences for end in (own.start, own.end)]
        assert [0, *ends, len(text)] == sorted([0, *ends, len(text)])
        for own in sentences:
            assert all(word in text[own.start : own.end] for word in own.text.split())
    for link in pages.links_in(text):
        assert re.fullmatch(rf"\[\[\s*{re.escape(link.target)}.*\]\]", text[link.start : link.end])
    assert pages.outside_code(text, str) == text


def replies_to(*lines):
    replies = io.BytesIO()
    Conversation(io.BytesIO(b"\n".join(lines)), replies).run()
    return [json.loads(line) for line in replies.getvalue().splitlines()]


PING = b'{"jsonrpc": "2.0", "id": "last", "method": "ping"}'
HELLO = {"protocolVersion": "2025-06-18", "clientInfo": {"name": "van"}, "_meta": {"a": "b"}}
INITIALIZE = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO})


@given(st.lists(edited(INITIALIZE).map(str.encode) | st.binary(), max_size=3))
def test_the_proxy_answers_the_next_line_whatever_came_before(lines):
    *earlier, last = replies_to(*lines, PING)
    assert last == {"jsonrpc": "2.0", "id": "last", "result": {}}
    assert all(("result" in own) != ("error" in own) for own in earlier)


@pytest.mark.parametrize("field", ["id", "method"])
def test_the_proxy_outlives_nesting_that_only_just_parses(field):
    lines = (
        f'{{"id": 1, "method": "ping", "{field}": {nested(depth)}}}' for depth in range(800, 1_000)
    )
    replies = io.BytesIO()
    Conversation(io.BytesIO("\n".join(lines).encode() + b"\n" + PING), replies).run()
    assert json.loads(replies.getvalue().splitlines()[-1])["id"] == "last"
