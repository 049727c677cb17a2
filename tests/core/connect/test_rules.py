import json
import re

import pytest

from becki_core.connect.hook import render_briefing
from becki_core.connect.rules import (
    AUTHORIZATION_BLOCK,
    add_rules,
    remove_rules,
    rules_block,
    rules_states,
)
from becki_core.model.kinds import Kind
from becki_core.model.own_output import strip_own_output
from tests.rig.places import PROJECT

TEXTS = {
    "long": rules_block(),
    "short": rules_block(short=True),
    "authorization": AUTHORIZATION_BLOCK,
    "hook": render_briefing({"sections": []}),
}
WINDSURF = ".codeium/windsurf/memories/global_rules.md"


@pytest.mark.parametrize("name", ["long", "short", "hook"])
def test_every_tool_argument_and_kind_that_is_named_exists(name):
    tools = json.loads((PROJECT / "becki_core/model/tool_list.json").read_bytes())["tools"]
    known = {tool["name"]: tool["inputSchema"]["properties"] for tool in tools}
    calls = re.findall(r"(becki_\w+)(?:\(([^)]*)\))?", TEXTS[name])
    assert calls
    for tool, arguments in calls:
        assert set(re.findall(r"(?:^|, )(\w+)", arguments)) <= known[tool].keys()
        assert set(re.findall(r'kind="(\w+)"', arguments)) <= set(Kind)


@pytest.mark.parametrize("name", TEXTS)
def test_none_of_it_is_ever_stored(name):
    assert strip_own_output(f"Mine.\n{TEXTS[name]}") == "Mine."
    assert TEXTS[name].isascii()


def test_a_block_is_updated_where_it_stands_and_authorizes_nothing(user):
    user.write(".codex/AGENTS.md", b"Caf\xe9.\n\n<becki-rules>\nOld.\n</becki-rules>\n\nAfter.\n")
    assert rules_states(user.machine)[0]["rules"] == "outdated"
    add_rules(user.machine, short=True)
    expected = b"Caf\xe9.\n\n%s\n\nAfter.\n" % rules_block(short=True).encode()
    assert (user.home / ".codex/AGENTS.md").read_bytes() == expected
    (state,) = rules_states(user.machine)
    assert (state["rules"], state["authorized"]) == ("short", False)


def test_the_authorization_is_a_block_of_its_own_that_outlasts_an_update(user):
    add_rules(user.machine, ["codex"], authorize=True)
    add_rules(user.machine, ["codex"], short=True)
    assert user.read(".codex/AGENTS.md") == f"{TEXTS['short']}\n\n{AUTHORIZATION_BLOCK}\n"
    remove_rules(user.machine)
    assert user.snapshot() == {}


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_two_names_for_one_file_get_one_block(user, link):
    shared = user.write("dotfiles/rules.md", "Mine.\n")
    shared.chmod(0o640)
    user.folder(".claude", ".codex")
    names = [user.home / ".claude/CLAUDE.md", user.home / ".codex/AGENTS.md"]
    for name in names:
        getattr(name, link)(shared)
    before = user.snapshot()
    (file,) = add_rules(user.machine)["files"]
    assert file["clients"] == ["claude-code", "codex"]
    assert shared.read_text() == f"Mine.\n\n{rules_block()}\n"
    assert all(name.samefile(shared) for name in names)
    remove_rules(user.machine)
    assert user.snapshot() == before


@pytest.mark.parametrize(
    ("name", "existing", "text", "chosen"),
    [
        ("codex", ".codex/AGENTS.override.md", "Mine.", ".codex/AGENTS.override.md"),
        ("codex", ".codex/AGENTS.override.md", "\n", ".codex/AGENTS.md"),
        ("opencode", ".claude/CLAUDE.md", "Mine.", ".claude/CLAUDE.md"),
        ("opencode", ".config/opencode/AGENTS.md", "", ".config/opencode/AGENTS.md"),
        ("opencode", "other", "", ".config/opencode/AGENTS.md"),
    ],
)
def test_the_block_goes_where_it_is_read_and_hides_nothing(user, name, existing, text, chosen):
    user.write(existing, text)
    before = user.snapshot()
    add_rules(user.machine, [name])
    assert {path for path, (_, raw) in user.snapshot().items() if b"becki" in (raw or b"")} == {
        chosen
    }
    remove_rules(user.machine, [name])
    assert user.snapshot() == before


def test_windsurf_gets_what_fits_its_limit(user):
    user.write(WINDSURF, "x" * 5000)
    add_rules(user.machine)
    assert user.read(WINDSURF).endswith(TEXTS["short"])
    user.write(WINDSURF, "x" * 5900)
    assert "6,000 characters" in add_rules(user.machine)["files"][0]["problem"]["cause"]
    assert user.read(WINDSURF) == "x" * 5900


def test_a_marker_without_its_partner_costs_no_text(user):
    path = user.write("AGENTS.md", f"<becki-rules>\nMine.\n\n{rules_block()}\n")
    before = user.snapshot()
    for act in (add_rules, remove_rules):
        assert "do not pair up" in act(user.machine, file=path)["files"][0]["problem"]["cause"]
    assert user.snapshot() == before


def test_a_tool_with_no_rules_file_gets_text_to_paste(user):
    user.folder(".cursor")
    reply = add_rules(user.machine)
    assert (reply["files"], reply["paste"][0]["title"], reply["text"]) == (
        [],
        "Cursor",
        TEXTS["long"],
    )
