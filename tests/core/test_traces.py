"""What a reader does to a text before the screen must not disguise a secret."""

import random
from datetime import UTC, datetime

import pytest

from becki_core.model.sources import screen_source
from becki_core.sources.code import read_code
from becki_core.sources.meetings.titles import title_from
from becki_core.sources.notes import read_note
from tests.rig.fake_secrets import ALPHANUMERIC, fake_secrets
from tests.rig.traces import traces

NOW = datetime.now(UTC)
KEYS = {name: fake_secrets()[name][1] for name in ("aws_key_id", "github", "google", "stripe")}


def kept(source, secrets):
    return traces({"source": repr(screen_source(source)).encode()}, secrets)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("{}.md", "Fine."),
        ("a.md", "Tagged #{}"),
        ("a.md", "See [[{}]]."),
        ("a.md", "---\naliases: [{}]\n---\nFine."),
        ("a.md", "---\n{}: yes\n---\nFine."),
        ("a.md", "# " + "x " * 240 + "{}\n\nFine."),
    ],
    ids=["name", "tag", "link", "alias", "property", "cut title"],
)
def test_a_note_s_folded_names_hold_no_secret(path, text):
    for key in KEYS.values():
        assert kept(read_note(path.format(key), text.format(key), NOW), KEYS) == {}


def test_a_meeting_s_tidied_title_holds_none():
    assert title_from([f"Keys {KEYS['github']}"]) == "Keys [secret removed: github-pat]"


def test_a_private_key_that_spans_passages_of_code_goes_whole():
    chance, pem = random.Random(0), "-----{} RSA PRIVATE KEY-----"
    body = ["".join(chance.choices(ALPHANUMERIC, k=64)) for _ in range(60)]
    lines = ['KEY = """', pem.format("BEGIN"), *body, pem.format("END"), '"""', "def sign(): pass"]
    source = read_code("keys.py", "\n".join(lines).encode(), NOW)
    assert kept(source, dict(enumerate(body))) == {}
    assert source.passages[-1].ref.endswith(f"-{len(lines)}")
