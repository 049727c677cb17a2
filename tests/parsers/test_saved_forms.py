"""Each reader takes a file as editors and shells save it, just as it takes the clean one."""

import json
import unicodedata

import pytest

from becki_core.model.errors import InvalidInputError
from tests.rig.samples import SAMPLES, SLOT


def windows(text):
    return text.replace("\n", "\r\n")


FORMS = {
    "Notepad": lambda text: windows(text).encode("utf-8-sig"),
    "PowerShell": lambda text: windows(text).encode("utf-16"),
    "big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
}
# Other programs' settings are not mended: those programs could not read them either.
OWN_FORMS = {
    "UTF-16 without its mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "converted twice": lambda text: windows(windows(text)).encode(),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
}


def forms_of(name):
    forms = FORMS | ({} if name.startswith("client.") else OWN_FORMS)
    # Only programs write these, and none with bare returns.
    if name.endswith(".jsonl") or name == "aider.md":
        del forms["old Mac"]
    return forms


@pytest.mark.parametrize("name", SAMPLES)
def test_every_form_reads_as_the_clean_one(tmp_path, name):
    sample = SAMPLES[name]
    text = sample.text().replace("counts", "counts 🚐 快")
    clean = sample.read(tmp_path, text.encode())
    assert SLOT in repr(clean) or name == "client.jsonc"
    for form, saved in forms_of(name).items():
        assert sample.read(tmp_path, saved(text)) == clean, form


@pytest.mark.parametrize("name", ["config.toml", "decisions.yaml", "turns.jsonl", "otter.txt"])
def test_a_windows_code_page_keeps_its_accents(tmp_path, name):
    sample = SAMPLES[name]
    text = sample.text().replace(SLOT, "café’s")
    assert "café’s" in repr(sample.read(tmp_path, text.encode("cp1252")))


@pytest.mark.parametrize(
    "line", ['theme\xa0= "dark"', "theme = “dark”", 'cache = "C:\\Users\\zoe"', "theme = dark"]
)
def test_a_config_that_is_not_toml_gets_its_line_and_the_usual_causes(tmp_path, line):
    with pytest.raises(InvalidInputError, match=r"line 2.*straight quotes.*Windows path"):
        SAMPLES["config.toml"].read(tmp_path, f"port = 1\n{line}\n".encode())


@pytest.mark.parametrize("indent", [None, 2])
def test_turns_in_a_list_are_told_how_to_be_written(tmp_path, indent):
    listed = json.dumps([{"source": "talk", "text": "Hello"}] * 2, indent=indent)
    with pytest.raises(InvalidInputError, match="one JSON object on each line"):
        SAMPLES["turns.jsonl"].read(tmp_path, listed.encode())


def test_a_source_is_one_however_its_accents_are_spelt(tmp_path):
    line = '{"source": "café", "speaker": "Zoë", "text": "Hello"}\n'
    raw = (line + unicodedata.normalize("NFD", line)).encode()
    turns = SAMPLES["turns.jsonl"].read(tmp_path, raw)
    assert [(ref, turn.speaker, turn.ref) for ref, turn in turns] == [
        ("café", "Zoë", "0"),
        ("café", "Zoë", "1"),
    ]
