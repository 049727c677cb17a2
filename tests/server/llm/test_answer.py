"""`becki ask` with an LLM: an answer that cites the rows, or none."""

import json

import pytest
from typer.testing import CliRunner

from becki_core.model.own_output import strip_own_output
from becki_tui.commands.program import app
from tests.rig.fake_secrets import fake_secrets
from tests.rig.laptop import open_laptop

QUESTION = "When do releases go out?"


@pytest.fixture
def row(dana):
    return dana.remember("Releases go out on Tuesdays.")


@pytest.fixture
def ask(dana, tmp_path, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(app, ["ask", *arguments], catch_exceptions=False)
        assert result.exit_code == 0
        # The server, which shares this process, logs there too.
        return (
            json.loads(result.stdout.splitlines()[-1]) if "--json" in arguments else result.stdout
        )

    monkeypatch.chdir(tmp_path)
    with open_laptop(dana, tmp_path, monkeypatch):
        yield run


def test_json_is_the_tools_reply_and_an_answer_that_cites_only_its_rows(dana, host, row, ask):
    host.chat = lambda _: {"answer": "On Tuesdays.", "rows": [1, 1, 7, 0, -1]}
    plain = dana.call("context", query=QUESTION)
    written = {"text": "On Tuesdays.", "cites": [row], "model": "mock"}
    assert ask(QUESTION, "--json") == plain | {"answer": written}
    assert ask(QUESTION, "--json", "--no-answer") == plain
    assert "knows nothing" in ask("Which zebra sings opera?")
    assert len(host.requests) == 1


def test_the_answer_is_inert_marked_as_the_models_and_never_stored_again(host, row, ask):
    _, secret = fake_secrets()["github"]
    host.chat = lambda _: {"answer": f"[bold]Soon[/bold] \x1b]0;x\x07 {secret}", "rows": [1]}
    printed = ask(QUESTION)
    assert f"Written by the model mock from {row}" in printed
    assert "[bold]Soon[/bold]" in printed
    assert "\x1b" not in printed
    assert secret not in printed
    assert "Soon" not in strip_own_output(printed)


def test_when_the_model_fails_the_rows_are_shown_with_the_reason(dana, host, row, ask):
    host.fault = lambda page: page.reply(401, page.headers["Authorization"].encode())
    printed = ask(QUESTION)
    assert "Tuesdays" in printed
    assert "status 401" in printed
    status = CliRunner().invoke(app, ["status"]).stdout
    assert "mock, on; calls today: 1 of 10" in status
    assert (
        "key-of-the-operator" not in printed + status + str(dana.get("status")) + dana.server.dump()
    )


def test_an_answer_without_a_true_citation_is_dropped(dana, host, row):
    unshown = dana.remember("Invoices are sent monthly.")
    for draft in (
        {"answer": "On Tuesdays.", "rows": []},
        {"answer": "On Tuesdays.", "rows": [2]},
        {"answer": "On Tuesdays.", "rows": [unshown]},
        {"answer": f"See {unshown}.", "rows": [1]},
        {"answer": " ", "rows": [1]},
        {"answer": "On and on. " * 500, "rows": [1]},
    ):
        host.chat = lambda _, draft=draft: draft
        assert "answer" not in dana.post("answer", query=QUESTION, row_ids=[row])
    assert len(host.requests) == 6


def test_what_a_rule_covers_is_not_sent(dana, host, row):
    dana.post("rules/set", kind="pattern", value="tuesday")
    assert dana.post("answer", query=QUESTION, row_ids=[row]) == {}
    assert host.requests == []


def test_with_no_llm_nothing_is_written_counted_or_shown(server, alice):
    row = alice.remember("Releases go out on Tuesdays.")
    assert alice.post("answer", query=QUESTION, row_ids=[row]) == {}
    assert "llm" not in alice.get("status")
    assert not server.sql("select from llm_usage where vault = :vault", vault=alice.vault)
