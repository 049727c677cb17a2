"""The real Codex, Gemini CLI and OpenCode. `.ci/check-agents` runs this."""

import json
import re

import pytest

from becki_core.model.skills import shipped_skills
from becki_server.operations.catalogue import TOOLS

TOOL_NAMES = {tool.name for tool in TOOLS}
SKILL_NAMES = [skill.name for skill in shipped_skills()]
DECISION = "Invoices are numbered per country."
HEADLESS = {
    "codex": ["exec"],
    # With nobody to ask, Gemini CLI withholds the tools of a server that is not named.
    "gemini": ["--allowed-mcp-server-names=becki", "--model=gemini-2.5-flash", "--prompt"],
}


def beckis(names):
    return sorted(name for name in names if "becki" in name)


def test_codex_lists_the_tools_and_each_skill_once(agents):
    with agents.codex_server() as ask:
        (server,) = ask("mcpServerStatus/list")["data"]
        (folder,) = ask("skills/list")["data"]
    assert {tool["name"] for tool in server["tools"].values()} == TOOL_NAMES
    assert beckis(skill["name"] for skill in folder["skills"]) == SKILL_NAMES


def test_the_doctor_and_codex_agree_on_whether_the_hook_is_trusted(agents):
    with agents.codex_server() as ask:
        (hook,) = ask("hooks/list")["data"][0]["hooks"]
        assert (hook["trustStatus"], agents.doctor("codex")) == ("untrusted", ["ok", "warning"])
        trust = {hook["key"]: {"trusted_hash": hook["currentHash"]}}
        ask("config/value/write", keyPath="hooks.state", value=trust, mergeStrategy="upsert")
        (hook,) = ask("hooks/list")["data"][0]["hooks"]
        assert (hook["trustStatus"], agents.doctor("codex")) == ("trusted", ["ok"])


def test_gemini_connects_where_the_doctor_says_so_and_lists_each_skill_once(agents):
    (agents.becki.user_home / ".gemini/trustedFolders.json").unlink(missing_ok=True)
    assert "Connected" not in agents.run("gemini", "mcp", "list")
    assert agents.doctor("gemini") == ["ok", "warning"]
    agents.trust_in_gemini()
    assert re.search(r"becki: .* Connected", agents.run("gemini", "mcp", "list"))
    assert agents.doctor("gemini") == ["ok"]
    listed = re.findall(r"^(\S+) \[Enabled\]", agents.run("gemini", "skills", "list"), re.MULTILINE)
    assert beckis(listed) == SKILL_NAMES


def test_opencode_connects_and_lists_each_skill_once(agents):
    assert re.search(r"becki \S*connected", agents.run("opencode", "mcp", "list"))
    listed = re.findall(
        r'^ +"name": "(.*)"', agents.run("opencode", "debug", "skill"), re.MULTILINE
    )
    assert beckis(listed) == SKILL_NAMES


@pytest.fixture(scope="module")
def stored(agents):
    """The decision's row, once OpenCode has stored it."""
    agents.model.plan("becki_ingest", content=DECISION, kind="decision", why="Tax offices ask.")
    agents.run("opencode", "run", "Record our decision.")
    assert agents.model.tools_offered() == TOOL_NAMES
    assert "<becki-rules>" in json.dumps(agents.model.requests[0])
    (row,) = agents.becki.json("list", "--kind", "decision")["rows"]
    assert (row["content"], row["project"], row["origin"]["agent"]) == (
        DECISION,
        "shop",
        "opencode",
    )
    return row


@pytest.mark.parametrize("name", HEADLESS)
def test_another_agent_recalls_what_opencode_stored(agents, stored, name):
    agents.trust_in_gemini()
    agents.model.plan("becki_context", query="How are invoices numbered?")
    agents.run(name, *HEADLESS[name], "How are invoices numbered?")
    first, second = agents.model.requests
    assert agents.model.tools_offered() == TOOL_NAMES
    assert "<becki-rules>" in json.dumps(first)
    # The last item alone, since the start-up hook may have brought the decision as well.
    result = json.dumps((second.get("input") or second["contents"])[-1])
    assert all(words in result for words in ("found", stored["row_id"], DECISION))
