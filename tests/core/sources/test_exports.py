import json

import pytest

from becki_core.model.errors import InvalidInputError, TooLargeError
from becki_core.model.limits import IMPORT_BYTES
from becki_core.sources.exports import looks_like_export, read_export
from tests.rig.exports import document, entry

ENTRIES = [entry(f"e_{number}", "Naïve 快 🙂\n" * 3_000, tags=["a"]) for number in range(4)]
WHOLE = document(projects=[{"id": "j_1"}], entries=ENTRIES, forgotten_ids=["e_9"], proposals=[])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my vault.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_file_saved_again_by_another_tool_reads_the_same(path, encoding, sort_keys):
    text = json.dumps(WHOLE, indent=2, sort_keys=sort_keys, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert looks_like_export(path)
    assert list(read_export(path).records()) == [
        ("projects", {"id": "j_1"}),
        *(("entries", record) for record in ENTRIES),
        ("forgotten_ids", "e_9"),
    ]


def test_a_file_cut_anywhere_is_refused(path):
    whole = json.dumps(document(entries=[entry("e_1", "快")]), ensure_ascii=False).encode()
    for end in range(len(whole)):
        path.write_bytes(whole[:end])
        with pytest.raises(InvalidInputError, match="cut short"):
            read_export(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "becki-export", "version": 2, "more": [1]}', "newer Becki"),
        ('{"version": "1.0.0", "name": "shop"}', "not a Becki export"),
        ('{"format": "other", "version": 2}', "not a Becki export"),
        ("[]", "not a Becki export"),
        (json.dumps(document()) * 2, "damaged"),
        ('{"entries": [' + '{"a":' * 5_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_another_file_is_explained(path, text, cause):
    path.write_text(text)
    with pytest.raises(InvalidInputError, match=cause):
        read_export(path)


def test_a_file_or_a_record_past_its_limit_is_refused(path):
    path.write_text(json.dumps(document(entries=[entry("e_1", "x" * 5_000_000)])))
    with pytest.raises(TooLargeError, match="4 MiB"):
        read_export(path)
    with path.open("ab") as file:
        file.truncate(IMPORT_BYTES + 1)
    with pytest.raises(TooLargeError, match="4 GiB"):
        looks_like_export(path)
