"""Writes down this release's interfaces, which tests then hold every later one to.

Run it once, as a release is made.
"""

import json
import re
from argparse import SUPPRESS, Action, ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from pydantic import TypeAdapter

from becki_core.connect import hook
from becki_core.model.setting_list import NAMES
from becki_core.model.version import VERSION
from becki_core.proxy import main as proxy
from becki_server.configuration import Configuration
from becki_server.main import build_parser
from becki_server.mcp.tools import tool_list
from becki_server.operations.call import Services
from becki_server.operations.catalogue import CONNECTOR_TOOLS, TOOLS
from becki_server.serving.app import create_app
from becki_tui.commands.program import app

RELEASES = Path(__file__).parent.parent / "tests" / "releases"

Json = dict[str, Any]
# A parameter's flags, or none for an argument; whether it is required; what it takes, as a schema.
Parameter = tuple[list[str], bool, Json]

_TYPES = {int: "integer", float: "number", bool: "boolean"}
# Becki's programs call it, and no user.
_INTERNAL = "restore-database"


def interfaces() -> dict[str, Json]:
    """By file name."""
    configuration = Configuration(public_url="http://localhost")
    found = {
        "tools.json": _tools(),
        "openapi.json": create_app(Services(None, None, configuration)).openapi(),
        "commands.json": {
            **dict(_typer_commands(typer.main.get_command(app), "becki")),
            **dict(_argparse_commands(build_parser(), "becki-server")),
            **_proxy_commands(),
        },
        "settings.json": _settings(),
    }
    return json.loads(json.dumps(found, default=str))


def _tools() -> Json:
    listed = tool_list()
    return {
        "tools": {
            tool.name: {
                "input": tool.arguments.flat_schema(),
                "output": TypeAdapter(tool.reply).json_schema(mode="serialization"),
            }
            for tool in (*TOOLS, *CONNECTOR_TOOLS)
        },
        "prompts": {
            own["name"]: _takes(
                ([one["name"]], one.get("required", False), {}) for one in own.get("arguments", [])
            )
            for own in listed["prompts"]
        },
        "resources": {
            own.get("uri") or own["uriTemplate"]: own.get("mimeType")
            for own in (*listed["resources"], *listed["resourceTemplates"])
        },
    }


def _settings() -> Json:
    fields = Configuration.model_fields
    defaults = {name: own.get_default() for name, own in fields.items() if not own.is_required()}
    return _takes(
        ([name], False, {"default": defaults[name]} if defaults.get(name) else {})
        for name in sorted({*NAMES, "home"})
    )


def _takes(parameters: Iterator[Parameter], description: str | None = None) -> Json:
    """As one object's schema. An argument goes by its place, and an option by each of its flags."""
    properties, required, place = {}, [], 0
    for flags, is_required, schema in parameters:
        place += not flags
        names = flags or [f"argument {place}"]
        known = {key: value for key, value in schema.items() if value is not None}
        properties |= dict.fromkeys(names, known)
        required += names[:1] * is_required
    about = {"description": description} if description else {}
    return {**about, "properties": properties, "required": required}


def _typer_commands(command: Any, path: str) -> Iterator[tuple[str, Json]]:
    yield path, _takes(map(_typer_parameter, command.params), command.help)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _typer_commands(inner, f"{path} {name}")


def _typer_parameter(own: Any) -> Parameter:
    is_option = own.param_type_name == "option"
    schema = {
        "title": None if is_option else own.metavar or own.name.upper(),
        "description": own.help,
        "type": _TYPES.get(own.type_descriptor.annotation, "string"),
        "enum": own.type_descriptor.choices,
        "minimum": own.min,
        "maximum": own.max,
        "default": own.default,
        "repeatable": own.multiple or own.nargs == -1 or None,
    }
    return [*own.opts, *own.secondary_opts] if is_option else [], own.required, schema


def _argparse_commands(parser: ArgumentParser, path: str) -> Iterator[tuple[str, Json]]:
    groups = [own for own in parser._actions if isinstance(own.choices, dict)]
    plain = (own for own in parser._actions if own not in groups)
    yield path, _takes(map(_argparse_parameter, plain), parser.description)
    for group in groups:
        for name, inner in group.choices.items():
            if name != _INTERNAL:
                yield from _argparse_commands(inner, f"{path} {name}")


def _argparse_parameter(own: Action) -> Parameter:
    schema = {
        "title": own.metavar,
        "description": None if own.help == SUPPRESS else own.help,
        "type": "boolean" if own.nargs == 0 else "integer" if own.type is int else "string",
        "enum": own.choices,
        "default": None if own.default == SUPPRESS else own.default,
        "repeatable": "Append" in type(own).__name__ or None,
    }
    return list(own.option_strings), own.required, schema


def _proxy_commands() -> Json:
    """It has no parser, so its usage line stands for one."""
    ways = [way.split() for way in re.findall(r"\[(.*)\]", proxy._USAGE)[0].split(" | ")]
    flags = (([way[0]], False, {"type": "boolean"}) for way in ways if way[0].startswith("-"))
    commands = {"becki-mcp": _takes(flags)}
    for name, *words in (way for way in ways if not way[0].startswith("-")):
        arguments = [([], False, {"title": word}) for word in words]
        options = [([flag], False, {}) for flag in hook._OPTIONS if name == "hook"]
        commands[f"becki-mcp {name}"] = _takes(iter([*arguments, *options]))
    return commands


if __name__ == "__main__":
    (RELEASES / VERSION).mkdir(parents=True, exist_ok=True)
    for name, pinned in interfaces().items():
        (RELEASES / VERSION / name).write_text(
            json.dumps(pinned, indent=1) + "\n", encoding="utf-8"
        )
