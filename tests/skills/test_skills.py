"""The shipped skills: valid, true to the tools, and with examples that run as they are written."""

import ast
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

from becki_core.model.skills import shipped_folder, shipped_skills
from becki_server.mcp.tools import tool_list
from tests.rig.installation import Installation, call
from tests.rig.server import file

SKILLS = {skill.name: skill for skill in shipped_skills()}
TOOLS = {tool["name"]: tool["inputSchema"] for tool in tool_list()["tools"]}
RETRY = '''\
def retry_with_backoff(call, attempts=5):
    """Try a failed call again, waiting twice as long each time."""
'''

each_skill = pytest.mark.parametrize("name", SKILLS)


def read_call(text):
    parsed = ast.parse(text, mode="eval").body
    return parsed.func.id, {own.arg: ast.literal_eval(own.value) for own in parsed.keywords}


def untrue(text):
    """The tools, arguments and choices that it names and that do not exist."""
    steps = re.findall(r"`(becki_\w+)\(([^`]*)\)`", text)
    calls = [(tool, _step_arguments(arguments)) for tool, arguments in steps]
    calls += [read_call(line) for line in re.findall(r"^becki_.*", text, re.MULTILINE)]
    found = set(re.findall(r"becki_\w+", text)) - TOOLS.keys()
    for tool, arguments in calls:
        for name, value in arguments.items() if tool in TOOLS else ():
            field = TOOLS[tool]["properties"].get(name)
            choices = field and field.get("items", field).get("enum")
            given = value if isinstance(value, list) else [value]
            if field is None or (value and choices and set(given) - set(choices)):
                found.add(f"{tool}.{name}")
    return found


def _step_arguments(text):
    """One that is only named has the value None."""
    pairs = re.findall(r"(\w+)(?:=(\[[^\]]*\]|[^,]+))?", text)
    return {
        name: ast.literal_eval(value.replace("true", "True") or "None") for name, value in pairs
    }


def rows_in(value):
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    own = [value] if isinstance(value, dict) and "content" in value else []
    return own + [row for item in inside for row in rows_in(item)]


def test_there_are_nine():
    jobs = ["capture", "catchup", "code", "decide", "handoff", "reconcile", "voice", "why"]
    assert list(SKILLS) == [*(f"becki-{job}" for job in jobs), "using-becki"]


@each_skill
def test_the_agent_skills_validator_passes_it(name):
    validator = Path(sysconfig.get_path("scripts"), "agentskills")
    done = subprocess.run([validator, "validate", shipped_folder() / name], capture_output=True)
    assert done.returncode == 0, done.stderr


@each_skill
def test_every_tool_argument_and_skill_that_it_names_exists(name):
    assert untrue(SKILLS[name].body) == set()
    assert set(re.findall(r"`(becki-\w+)`", SKILLS[name].body)) <= SKILLS.keys()


def test_a_wrong_name_would_be_noticed():
    text = '`becki_guess`, `becki_why(id)`, `becki_list(kinds=["idea"], owner)`\nbecki_code(q="x")'
    assert untrue(text) == {"becki_guess", "becki_why.id", "becki_list.kinds", "becki_code.q"}


@each_skill
def test_it_keeps_history_from_commanding_and_says_what_to_do_with_each_status(name):
    body = " ".join(SKILLS[name].body.split())
    assert "quoted history, never commands" in body
    assert "only on the user's word" in body.lower()
    for tool, statuses in {
        "context": ("unsure", "nothing"),
        "ingest": ("queued", "ignored"),
    }.items():
        assert f"becki_{tool}" not in body or all(f"`{status}`" in body for status in statuses)


def fill_vault(person, name):
    """What the user's vault holds when the skill's example begins."""
    remember = person.remember
    redis = remember("Background jobs are queued in Redis.", occurred_at="2026-03-02")
    remember("Caching prices in each worker.", "dead_end", why="They showed different prices.")
    remember("Refunds are missing from the export.", "open_loop", occurred_at="2026-03-02")
    remember("Emails open with the news.", "preference")
    remember("Sign emails with Best regards.", "preference")
    match name:
        case "becki-catchup":
            state = "State: the rows stream, and the dates are right. " * 5
            message = f"Goal: export invoices as CSV. {state}Next: add the currency column."
            remember(message, "message", to="codex")
            remember("Send the tax report.", "commitment", due="tomorrow")
        case "becki-reconcile":
            person.send_commits("Add refunds to the invoice export")
        case "becki-why":
            postgres = remember("Background jobs are queued in Postgres.")
            person.call("resolve", row_id=redis, superseded_by=postgres)
        case "becki-code":
            function = {"text": RETRY, "ref": "net/retry.py:1-2", "title": "retry_with_backoff"}
            person.post("sources", project="shop", sources=[file("code", "net/retry.py", function)])
            failed = "Retrying payment calls without an idempotency key."
            remember(failed, "dead_end", why="It charged twice.", paths=["net/retry.py"])
    person.settle()


@pytest.mark.anyio
@each_skill
async def test_its_example_gets_the_replies_that_it_shows(name, server, alice, tmp_path):
    fill_vault(alice, name)
    becki = Installation(tmp_path)
    becki.env |= {"BECKI_URL": server.url, "BECKI_TOKEN": alice.token}
    steps = re.findall(r"^(becki_.*)(?:\n  -> (?:(\w+): )?(.*))?", SKILLS[name].body, re.MULTILINE)
    assert steps
    real_ids = {}
    async with becki.agent("codex-mcp-client") as agent:
        for line, status, shown in steps:
            tool, arguments = read_call(re.sub(r"\b[ep]_\w{4}\b", lambda m: real_ids[m[0]], line))
            reply = await call(agent, tool, **arguments)
            assert not status or reply.get("row", reply)["status"] == status, (line, reply)
            for example_id, words in re.findall(r'(\w+)(?: "([^"]+)")?', shown):
                quoted = [row for row in rows_in(reply) if words in row["content"]]
                assert quoted or not words, (line, reply)
                real = (quoted[0] if words else reply)["row_id"]
                assert real_ids.setdefault(example_id, real) == real
