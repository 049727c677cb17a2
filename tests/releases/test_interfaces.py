"""Every release's tools, routes, commands and settings, as `scripts/pin_release.py` wrote them."""

import json
from copy import deepcopy
from functools import cache, reduce

import pytest

from becki_core.model.version import VERSION
from scripts.pin_release import RELEASES, interfaces
from tests.rig import breaking_changes

COMPARERS = {
    "tools.json": breaking_changes.in_tools,
    "openapi.json": breaking_changes.in_openapi,
    "commands.json": breaking_changes.in_commands,
    "settings.json": breaking_changes.in_settings,
}
GONE = object()
CONTEXT = ("tools", "becki_context")
STATUS = ("paths", "/api/v1/status", "get")
INGEST = ("paths", "/api/v1/tools/becki_ingest", "post")
BODY = ("requestBody", "content", "application/json", "schema")
ROW = ("components", "schemas", "Row")

present = cache(interfaces)


@pytest.mark.parametrize("name", COMPARERS)
@pytest.mark.parametrize("release", sorted({VERSION, *(p.name for p in RELEASES.glob("*.*.*/"))}))
def test_nothing_that_was_released_is_broken(release, name):
    pinned = json.loads((RELEASES / release / name).read_bytes())
    assert list(COMPARERS[name](pinned, present()[name])) == []


def after_change(name, route, value):
    changed = deepcopy(present()[name])
    holder = reduce(lambda part, step: part[step], route[:-1], changed)
    if value is GONE:
        del holder[route[-1]]
    else:
        holder[route[-1]] = value
    return list(COMPARERS[name](present()[name], changed))


@pytest.mark.parametrize(
    ("name", "route", "value", "said"),
    [
        ("tools.json", CONTEXT, GONE, "tool becki_context: it is gone"),
        ("tools.json", (*CONTEXT, "input", "properties", "since"), GONE, "since: it is gone"),
        ("tools.json", (*CONTEXT, "input", "required"), ["query", "tags"], "tags: it is now req"),
        ("tools.json", (*CONTEXT, "input", "properties", "limit", "default"), 9, "its default"),
        ("tools.json", (*CONTEXT, "input", "properties", "limit", "maximum"), 9, "is stricter"),
        ("tools.json", (*CONTEXT, "output", "$defs", "Row", "properties", "why"), GONE, "why: it"),
        ("tools.json", ("prompts", "continue"), GONE, "prompt continue: it is gone"),
        ("tools.json", ("prompts", "continue", "required"), ["project"], "now required"),
        ("tools.json", ("resources",), {}, "resource becki://"),
        ("openapi.json", STATUS, GONE, "route GET /api/v1/status: it is gone"),
        ("openapi.json", (*STATUS, "operationId"), "status", "its id has changed"),
        ("openapi.json", (*STATUS, "description"), "Needs the `admin` scope.", "its scope"),
        ("openapi.json", (*STATUS, "responses", "200"), GONE, "200 application/json: it is gone"),
        ("openapi.json", (*INGEST, *BODY, "properties", "why"), GONE, "why: it is gone"),
        ("openapi.json", (*ROW, "properties", "tags"), GONE, "tags: it is gone"),
        ("openapi.json", (*ROW, "required"), [], "it may now be left out"),
        ("commands.json", ("becki meeting show",), GONE, "becki meeting show: it is gone"),
        ("commands.json", ("becki ask", "properties", "-p"), GONE, "ask -p: it is gone"),
        ("commands.json", ("becki ask", "properties", "--kind", "repeatable"), GONE, "repeating"),
        ("commands.json", ("becki init", "required"), ["argument 1"], "now required"),
        ("commands.json", ("becki-server serve", "properties", "--host", "default"), "", "default"),
        ("commands.json", ("becki-mcp hook", "properties", "--home"), GONE, "--home: it is gone"),
        ("settings.json", ("properties", "port"), GONE, "settings port: it is gone"),
    ],
)
def test_a_breaking_change_is_named(name, route, value, said):
    assert said in after_change(name, route, value)[0]


@pytest.mark.parametrize(
    ("name", "route", "value"),
    [
        ("tools.json", ("tools", "becki_new"), {"input": {}, "output": {}}),
        ("tools.json", (*CONTEXT, "input", "properties", "mood"), {"type": "string"}),
        ("tools.json", (*CONTEXT, "input", "properties", "query", "description"), "Reworded."),
        ("tools.json", (*CONTEXT, "input", "required"), []),
        ("openapi.json", (*ROW, "properties", "mood"), {"type": "string"}),
        ("openapi.json", (*STATUS, "summary"), "Reworded"),
        ("commands.json", ("becki ask", "description"), "Reworded."),
        ("commands.json", ("becki ask", "properties", "--loud"), {"type": "boolean"}),
        ("settings.json", ("properties", "colour"), {}),
    ],
)
def test_an_addition_or_a_rewording_passes(name, route, value):
    assert after_change(name, route, value) == []


TEXT, NULL = {"type": "string"}, {"type": "null"}


@pytest.mark.parametrize(
    ("narrow", "wide", "may_widen_in_reply"),
    [
        ({"type": "integer"}, {"type": "number"}, False),
        (TEXT, {"anyOf": [TEXT, NULL]}, False),
        (TEXT, {"type": ["string", "null"]}, False),
        (TEXT, {}, False),
        ({"type": "array", "items": TEXT}, {"type": "array"}, False),
        ({"enum": ["a"]}, {"enum": ["a", "b"]}, True),
        ({"const": "a"}, {}, True),
        (TEXT | {"pattern": "a+"}, TEXT, True),
        ({"minLength": 2}, {"minLength": 1}, True),
        ({"additionalProperties": False}, {}, True),
    ],
)
def test_an_input_may_only_widen_and_a_reply_keeps_its_type(narrow, wide, may_widen_in_reply):
    assert not breaking_changes.in_input("it", narrow, wide)
    assert breaking_changes.in_input("it", wide, narrow)
    assert bool(breaking_changes.in_output("it", narrow, wide)) != may_widen_in_reply


def test_a_schema_that_refers_to_itself_is_compared():
    def tree(leaf):
        node = {"properties": {"child": {"$ref": "#/$defs/Node"}, "leaf": leaf}}
        return {"$ref": "#/$defs/Node", "$defs": {"Node": node}}

    assert not breaking_changes.in_output("it", tree(TEXT), tree(TEXT))
    assert "it leaf: it may now be null" in breaking_changes.in_output("it", tree(TEXT), tree(NULL))
