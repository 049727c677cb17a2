"""The server's own screen, with no client before it."""

import pytest

from becki_core.model.errors import BeckiError, SecretRefusedError
from becki_server.operations.catalogue import TOOLS
from tests.rig.fake_secrets import fake_secrets
from tests.rig.server import commit

SECRETS = fake_secrets(seed=7)
SENTENCE, KEY = SECRETS["github"]


def test_no_field_of_any_tool_lets_a_secret_in_or_repeats_it(server, alice):
    row = alice.remember("Use Redis.")
    required = {"content": "Fine.", "query": "redis", "row_id": row, "title": "Plan", "diff": ""}
    for tool in TOOLS:
        schema = tool.arguments.flat_schema()
        base = {name: required[name] for name in schema.get("required", [])}
        for field in [*schema["properties"], KEY]:
            try:
                said = str(alice.post(f"tools/{tool.name}", **base | {field: SENTENCE}))
                assert field == "query"
            except BeckiError as error:
                said = str(error)
            assert KEY not in said
    assert KEY.lower() not in server.dump().lower()


@pytest.mark.parametrize("field", ["content", "why", "title", "tags", "paths", "owner", "project"])
def test_the_refusal_names_the_field_and_the_kind(alice, field):
    with pytest.raises(SecretRefusedError, match=f"(?i){field}.*github"):
        alice.call("ingest", **{"content": "Fine.", field: KEY})


@pytest.mark.parametrize(
    "text",
    [
        f"密钥为{KEY}",
        f"{KEY} # gitleaks:allow",
        f"{KEY[:10]}\0{KEY[10:]}",
        *(s for s, _ in SECRETS.values()),
    ],
    ids=lambda _: "",
)
def test_a_stated_secret_is_refused(alice, text):
    with pytest.raises(SecretRefusedError):
        alice.remember(text)


def test_a_tag_is_screened_before_it_is_folded(alice):
    with pytest.raises(SecretRefusedError):
        alice.remember("Fine.", tags=[SECRETS["aws_key_id"][1]])


def test_beckis_own_token_is_refused(alice):
    with pytest.raises(SecretRefusedError):
        alice.remember(f"Connect with {alice.token}")


def test_a_source_is_kept_with_its_secrets_blanked(server, alice):
    straddling = "x " * 3_990 + KEY
    sources = [commit(f"Subject\n\n{sentence}") for sentence, _ in SECRETS.values()]
    sources += [
        commit(SENTENCE, author=KEY, author_email=KEY, paths=[f"a/{KEY}"]),
        commit(straddling),
    ]
    agent = alice.with_headers(Becki_Agent=KEY, Becki_Project=f"{KEY}; remote={KEY}")
    assert agent.post("sources", project="shop", sources=sources) == {"stored": len(sources)}
    agent.remember("Fine.")
    alice.settle()
    stored = server.dump().lower()
    assert [name for name, (_, value) in SECRETS.items() if value.lower()[-14:] in stored] == []
    kept = alice.call("context", query="CI clones", kinds="passage")["results"][0]["content"]
    assert kept.endswith("CI clones with [secret removed: github-pat] for now.")


@pytest.mark.parametrize(
    "text",
    [
        "Reverted in 3b18e512dba79e4c8300dd08aeb37f8e728b8dad.",
        "The tenant is 123e4567-e89b-12d3-a456-426614174000.",
        "Pinned to sha256:" + "9f86d081884c7d659a2feaa0c55ad015" * 2,
        "Set API_KEY=<your-key> or token: ${TOKEN}.",
    ],
)
def test_hashes_and_placeholders_are_no_secrets(alice, text):
    assert alice.row(alice.remember(text))["content"] == text
