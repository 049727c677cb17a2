"""The shell commands, against a server that is already running."""

import json
import re

import pytest
from typer.main import get_command

from becki_tui.commands.program import app
from tests.rig.fake_secrets import fake_secrets

DECIDED = "Move sessions\n\nWe decided to use Postgres instead of Redis, because it is simpler."


@pytest.fixture
def shell(becki, server, alice):
    becki.env |= {"BECKI_URL": server.url, "BECKI_TOKEN": alice.token}
    return becki


def row_id(printed):
    return re.search(r"e_\w{13}", printed)[0]


def test_an_entry_from_its_start_to_its_end(shell):
    old = row_id(
        shell.say("remember", "API", "timeout is 30s", "-k", "decision", "--why", "Slow peers.")
    )
    said = shell.say("remember", "-", stdin="API timeout is 60s".encode("utf-16"))
    new = row_id(said)
    assert f"becki resolve {old} --superseded-by {new}" in said
    assert "superseded" in shell.say("resolve", old, "--superseded-by", new)
    assert "pinned" in shell.say("update", new, "--content", "API timeout is 90s", "--pin")
    assert re.search("90s.*30s.*Why: Slow peers", shell.say("ask", "API timeout?"), re.DOTALL)
    assert re.search("History.*30s.*60s", shell.say("why", new), re.DOTALL)
    assert "Pinned" in shell.say("briefing")
    assert "2 entries." in shell.say("list", "--status", "all")
    assert "Nothing was deleted" in shell.say("forget", "--query", "timeout")
    assert shell.json("forget", old, new) == {"forgotten": [old, new]}
    assert "knows nothing" in shell.say("ask", "API timeout?")


def test_json_is_the_tools_own_reply(shell, alice):
    row = alice.remember("Use Redis.")
    assert shell.json("ask", "redis") == alice.call("context", query="redis")
    assert shell.json("why", row) == alice.call("why", row_id=row)
    assert "About\n│ Redis (service)" in shell.say("why", row)
    assert shell.json("list", "-k", "decision", "--entity", "redis") == alice.call("list")


def test_adding_a_folder_reads_its_repositories_and_reports_those_it_cannot(shell):
    commit = shell.repository("work/my shop").commit(DECIDED)
    (shell.repository("work/torn").path / ".git/HEAD").write_text("nonsense")
    reply = shell.json("projects", "add", "work")
    assert [(p["project"], p["commits_read"]) for p in reply["projects"]] == [
        ("my shop", 1),
        ("torn", 0),
    ]
    assert "git cannot read" in reply["projects"][1]["problem"]
    assert f"inferred from commit {commit[:10]} by Dev" in shell.say("list")
    source = re.search(r"s_\w{13}", shell.say("read"))[0]
    assert "because it is simpler" in shell.say("read", source)
    assert "my shop  1 commit" in shell.say("projects")


def test_users_text_stays_text_and_printed_rows_are_not_stored_again(shell, alice):
    alice.remember("[bold red]x[/] :smile: \x1b]0;title\x07 \x9b2J 汇率", project="[blink]\x1b[2J")
    printed = shell.say("list")
    assert "[bold red]x[/] :smile:" in printed
    assert not re.search("[\x1b\x07\x9b]", printed + shell.say("status") + shell.say("briefing"))
    assert shell.json("remember", shell.say("ask", "汇率"))["status"] == "ignored"


def test_a_terminal_that_knows_only_ascii_gets_no_traceback(shell, alice):
    alice.remember("汇率 rates")
    shell.env["PYTHONIOENCODING"] = "ascii"
    assert "?? rates" in shell.say("list")
    assert shell.json("list")["rows"][0]["content"] == "汇率 rates"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["remember", ""], "`content` is empty"),
        (["remember", "x", "--kind", "hunch"], "not a kind of entry"),
        (["remember", "x", "--due", "32 May"], "not a date"),
        (["remember", fake_secrets()["github"][0]], "SECRET_REFUSED"),
        (["why", "e_0000000000000"], "There is no row"),
        (["projects", "off", "nosuch"], "There is no project"),
        (["init", "missing"], "not a folder"),
        (["import", "~$notes.txt"], "~$notes.txt"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_failure_exits_1_with_its_cause(shell, words, message):
    done = shell.run(*words, "--json")
    assert done.returncode == 1
    assert message in done.stderr
    assert message in json.loads(done.stdout)["error"]["message"]


def test_a_repository_with_no_commits_is_explained(shell):
    done = shell.run("projects", "add", shell.repository("new").path)
    assert (done.returncode, "new  no commits yet" in done.stdout) == (0, True)


def test_every_command_takes_json_and_explains_all_that_it_takes():
    def commands(group):
        for command in getattr(group, "commands", {}).values():
            yield from (command, *commands(command))

    shapes = {}
    for command in commands(get_command(app)):
        flags = [own.opts[0] for own in command.params]
        assert "--json" in flags or command.no_args_is_help, command.name
        for own in (command, *command.params):
            assert own.help.endswith("."), (command.name, own.name)
        for own in command.params:
            if (flag := own.opts[0]).startswith("--"):
                shape = (own.opts, own.is_flag)
                assert shapes.setdefault(flag, shape) == shape, (command.name, flag)


def test_wrong_usage_exits_2_and_no_command_prints_help(becki):
    assert [becki.run(*words).returncode for words in (["ask"], ["forget"], ["guess"])] == [2, 2, 2]
    assert "becki init" in becki.say()
