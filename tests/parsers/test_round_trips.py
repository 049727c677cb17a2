"""What another program writes, Becki reads back as it was."""

import difflib
import io
import json
import tomllib
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.connect.editing import lines
from becki_core.connect.editing.document import Document
from becki_core.connect.editing.journal import Trace
from becki_core.model.guard.diffs import read_diff
from becki_core.model.quoting import quote
from becki_core.model.remotes import normalise_remote
from becki_core.model.text import clean_text, decode_text
from becki_core.sources.conversations import streams
from becki_core.sources.git.commits import read_commits
from becki_core.sources.git.process import Git
from becki_core.sources.git.trees import last_changes, tracked_files
from becki_core.sources.notes.front_matter import split_front_matter
from tests.rig.repository import Repository
from tests.rig.samples import SAMPLES

AWKWARD = st.text(" \n\t\"'\\#,:=[]{}/*-.aé汇🚐", max_size=8)
KEYS = st.text("ab .\"'é-", min_size=1, max_size=4)
VALUES = st.recursive(
    AWKWARD | st.booleans() | st.integers(-9, 9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
TABLES = st.dictionaries(KEYS, VALUES, max_size=3)


@given(st.text("a \r\n\0\ufeff汇"))
def test_cleaning_twice_changes_nothing(text):
    assert clean_text(clean_text(text)) == clean_text(text)


@given(st.text(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]), st.booleans())
def test_text_comes_back_from_any_unicode_encoding(text, encoding, is_windows):
    text = clean_text(f"# {text}\n")
    assert decode_text(text.replace("\n", "\r\n" if is_windows else "\n").encode(encoding)) == text


@given(st.text() | st.text('"\\<&lt;\n u0'))
def test_a_quotation_is_one_inert_line_with_the_same_words(text):
    quoted = quote(text)
    assert json.loads(quoted).split() == text.split()
    assert len(quoted.splitlines()) == 1
    assert "<" not in quoted


@given(
    st.from_regex(r"[a-z]{1,5}(\.example)?", fullmatch=True),
    st.from_regex(r"[A-Za-z_-]{1,5}/[A-Za-z_-]{1,5}", fullmatch=True),
    st.sampled_from(["git@{}:{}", "https://{}/{}", "https://zoe:a@b@{}/{}", "ssh://git@{}:22/{}"]),
    st.sampled_from(["", "/", ".git", ".git/"]),
)
def test_every_address_of_a_remote_gives_one_name(host, path, form, end):
    assert normalise_remote(form.format(host, path) + end) == f"{host}/{path}".lower()


def as_toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{as_toml(k)} = {as_toml(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def toml_file(tables):
    return "".join(
        f"[{as_toml(name)}] # [a]\n"
        + "".join(f"{as_toml(key)} = {as_toml(value)}\n" for key, value in table.items())
        for name, table in tables.items()
    )


WRITERS = {
    "compact JSON": ("json", json.dumps, json.loads),
    "JSON": ("json", lambda own: json.dumps(own, indent="\t", ensure_ascii=False), json.loads),
    "TOML": ("toml", toml_file, tomllib.loads),
    "YAML": ("yaml", lambda own: yaml.safe_dump(own, allow_unicode=True), yaml.safe_load),
    "flow YAML": ("yaml", lambda own: yaml.safe_dump(own, default_flow_style=True), yaml.safe_load),
}


@pytest.mark.parametrize("writer", WRITERS)
@given(st.dictionaries(KEYS | st.just("servers"), TABLES, max_size=3), AWKWARD, st.booleans())
def test_a_setting_goes_in_and_out_and_leaves_every_byte(writer, before, command, is_windows):
    syntax, write, load = WRITERS[writer]
    text = write(before).replace("\n", "\r\n" if is_windows else "\n")
    document, entry = Document(syntax, text, Trace()), {"command": command}
    document.put(("servers", "becki"), entry)
    assert load(document.text) == before | {"servers": before.get("servers", {}) | {"becki": entry}}
    document.remove(("servers", "becki"))
    assert document.text == text


@given(st.text("a \r\n"))
def test_a_paragraph_goes_in_and_out_and_leaves_every_byte(text):
    longer = lines.append_paragraph(text, "<one>\n</one>")
    assert lines.cut_paragraph(longer, longer.index("<"), longer.rindex(">") + 1) == text


FILE_LINES = st.lists(st.sampled_from(["a", "b", "", " c", "-d", "+e", "@@", "\\ f"]), max_size=12)


@given(FILE_LINES, FILE_LINES, st.integers(0, 3))
def test_a_diff_gives_the_lines_of_both_sides_at_their_numbers(old, new, context):
    diff = difflib.unified_diff(old, new, "a/van.py", "b/van.py", n=context, lineterm="")
    changes = read_diff("\n".join(diff))
    assert [own.path for own in changes] == ["van.py"] * (old != new)
    for change in changes:
        for whole, other, pieces in ((old, new, change.before), (new, old, change.after)):
            found = {
                number: line
                for piece in pieces
                for number, line in enumerate(piece.text.split("\n"), piece.first_line)
                if line
            }
            assert found.items() <= dict(enumerate(whole, 1)).items()
            assert set(whole) - {"", *other} <= set(found.values())


@given(st.lists(TABLES, max_size=4), st.integers(1, 30), st.booleans(), st.booleans())
def test_json_items_do_not_depend_on_where_chunks_end(items, size, is_list, is_escaped):
    parts = [items] if is_list else items
    text = "\n".join(json.dumps(own, ensure_ascii=is_escaped) for own in parts)
    with patch.object(streams, "_CHUNK_BYTES", size):
        assert list(streams.json_items(io.BytesIO(text.encode()), Path("chats"))) == items


@given(st.lists(TABLES, max_size=3), st.sampled_from([None, 2]), st.booleans())
def test_an_export_gives_its_records_in_any_layout(tmp_path_factory, entries, indent, is_sorted):
    document = {"format": "becki-export", "version": 1, "entries": entries}
    raw = json.dumps(document, indent=indent, sort_keys=is_sorted).encode()
    records = SAMPLES["export.json"].read(tmp_path_factory.getbasetemp(), raw)
    assert [record for _, record in records] == entries


WORDS = st.from_regex(r"[a-zé汇]{1,4}([ :,'\"#-]{1,2}[a-z]{1,4})?", fullmatch=True)


@given(
    st.dictionaries(st.sampled_from(["tags", "owner"]), st.lists(WORDS, min_size=1), min_size=1),
    st.sampled_from([None, False]),
)
def test_properties_come_back_as_yaml_wrote_them(properties, is_flow):
    front = yaml.safe_dump(properties, allow_unicode=True, default_flow_style=is_flow, width=10**6)
    tidy = {
        name: kept
        for name, values in properties.items()
        if (kept := [" ".join(own.split()) for own in values if own != "null"])
    }
    assert split_front_matter(f"---\n{front}---\nBody") == (tidy, "Body")


@settings(max_examples=10)
@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=20),
    st.sets(st.text("a \t\n\"'\\*:汇é", max_size=4).map("a{}.md".format), min_size=1, max_size=3),
)
def test_git_gives_back_any_message_and_any_path(tmp_path_factory, message, paths):
    repository = Repository(tmp_path_factory.mktemp("git") / "shop")
    for path in paths:
        (repository.path / path).touch()
    repository.git("add", "-A")
    repository.git("commit", "-q", "--cleanup=verbatim", "-F-", stdin=f"a{message}a".encode())
    commit = repository.git("rev-parse", "HEAD")
    with Git(repository.path) as git:
        [read] = read_commits(git, [commit])
        files = tracked_files(git, commit)
        assert set(read.source.paths) == set(files) == paths
        assert set(last_changes(git, commit, files)) == paths
    assert read.message == clean_text(f"a{message}a")
