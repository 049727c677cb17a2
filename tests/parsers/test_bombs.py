"""The right refusal of files that stand for far more. `benchmarks/limits.py` times them."""

import zipfile

import pytest

from becki_core.model.arguments import screen_arguments
from becki_core.model.errors import BeckiError, InvalidInputError, TooLargeError
from tests.rig import bombs
from tests.rig.bombs import MIB, TURN, WORD_BODY, nested, zipped
from tests.rig.samples import SAMPLES

BLANK = TURN + b"\n" * 2 * MIB
LONG_KEY = "a." * 100 + "a = 1"
REFUSALS = {
    "zip": ("turns.jsonl", lambda: zipped("a", BLANK), "250 times"),
    "lying zip": ("turns.jsonl", lambda: zipped("a", BLANK, declared=99), "damaged"),
    "bzip2": ("turns.jsonl", lambda: zipped("a", TURN, zipfile.ZIP_BZIP2), "unusual way"),
    "zstd": ("turns.jsonl", lambda: bombs.zstandard(100), "250 times"),
    "zstd in a zip": ("turns.jsonl", lambda: zipped("a", bombs.zstandard(100)), "250 times"),
    "docx": ("otter.txt", lambda: zipped(WORD_BODY, "<d>" + "<p/>" * MIB), "250 times"),
    "lzma docx": ("otter.txt", lambda: zipped(WORD_BODY, "<d/>", zipfile.ZIP_LZMA), "unusual"),
    "deep docx": ("otter.txt", lambda: zipped(WORD_BODY, nested(300, "<p>", "</p>")), "damaged"),
    "entities": ("otter.txt", lambda: zipped(WORD_BODY, bombs.xml_entities()), "damaged"),
    "deep config": ("config.toml", lambda: f"a = {nested(5_000)}", "too deeply"),
    "long key": ("config.toml", lambda: LONG_KEY, "too deeply"),
    "long number": ("config.toml", lambda: "port = " + "9" * 5_000, "too long"),
    "large config": ("config.toml", lambda: "#" * 2 * MIB, "1 MiB"),
    "long inline key": ("client.toml", lambda: f"a = {{ {LONG_KEY} }}", "too deeply"),
    "deep JSON": ("client.json", lambda: f'{{"a": {nested(200_000)}}}', "too deeply"),
    "deep YAML": ("client.yaml", lambda: f"a: {nested(100)}", "too deeply"),
    "aliases": ("client.yaml", bombs.yaml_aliases, "100,000 values"),
    "merges": ("client.yaml", bombs.yaml_merges, "100,000 values"),
    "alias of itself": ("client.yaml", lambda: "a: &a [*a]", "100,000 values"),
    "wrong tag": ("client.yaml", lambda: "a: !!bool maybe", "has a fault"),
    "wrong escape": ("decisions.yaml", lambda: 'why: "\\UFFFFFFFF"', "wrong escape"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_it_is_refused_with_its_cause(tmp_path, case):
    name, make, cause = REFUSALS[case]
    made = make()
    with pytest.raises(BeckiError, match=cause):
        SAMPLES[name].read(tmp_path, made.encode() if isinstance(made, str) else made)


def test_ordinary_aliases_and_packing_are_read(tmp_path):
    settings = SAMPLES["client.yaml"].read(tmp_path, b"a: &a {b: 1}\nc: {<<: *a}\n")
    assert settings["c"] == {"b": 1}
    turns = SAMPLES["turns.jsonl"]
    packed = zipped("a", turns.text(12_000))
    assert len(turns.read(tmp_path, packed)) == 12_000


def test_deep_or_huge_arguments_are_refused_before_they_are_screened():
    deep = []
    for _ in range(100):
        deep = [deep]
    with pytest.raises(InvalidInputError, match="nested too deeply"):
        screen_arguments({"tags": deep})
    with pytest.raises(TooLargeError, match="4 MiB"):
        screen_arguments({"content": "a" * 5 * MIB})
