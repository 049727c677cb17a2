"""Rewrites the files that follow from the code. A test fails while one of them is stale."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from becki_core.model.setting_list import SETTINGS
from becki_server.mcp.tools import tool_list
from becki_tui.commands.program import app

ROOT = Path(__file__).parent.parent


def _tool_section(tool: dict[str, Any]) -> Iterator[str]:
    schema = tool["inputSchema"]
    yield f"\n### {tool['name']}\n\n{tool['description']}\n"
    yield "| Argument | Type | Notes |\n|---|---|---|"
    for name, field in schema["properties"].items():
        choices = field.get("enum") or field.get("items", {}).get("enum")
        notes = [
            "Required." if name in schema.get("required", []) else "",
            field.get("description", ""),
            f"Of: {', '.join(choices)}." if choices else "",
            f"Default: {field['default']}." if "default" in field else "",
            f"At most {field['maximum']:,}." if "maximum" in field else "",
        ]
        yield f"| `{name}` | {field['type']} | {' '.join(filter(None, notes))} |"


def _command_lines(command: Any, path: str) -> Iterator[str]:
    for name, inner in getattr(command, "commands", {}).items():
        arguments = [
            ("{}" if p.required else "[{}]").format(p.metavar or p.name.upper())
            for p in inner.params
            if p.param_type_name == "argument"
        ]
        flags = [p.opts[0] for p in inner.params if p.param_type_name == "option"]
        shown = " ".join(f"`{flag}`" for flag in flags if flag != "--json")
        usage = " ".join([path, name, *arguments]).replace("|", "\\|")
        yield f"| `{usage}` | {inner.help} | {shown} |"
        yield from _command_lines(inner, f"{path} {name}")


def _settings_section(subject: str) -> Iterator[str]:
    yield f"\n### {subject}\n\n| Setting | Meaning | Default |\n|---|---|---|"
    for name, setting in SETTINGS[subject].items():
        yield f"| `{name}` | {setting.meaning} | {setting.default} |"


def _reference() -> str:
    lines = [
        "# Commands, tools and settings\n",
        "Made by `python scripts/generate.py`. [Concepts](concepts.md) explains the words, and"
        " [the API](api.md) the replies.\n",
        "## Commands\n",
        "Each takes `--json`, which prints one JSON object: the tool's reply where there is a tool."
        " Exit codes are 0 for done, 1 for failed and 2 for wrong usage.\n",
        "| Command | Job | Options |\n|---|---|---|",
        *_command_lines(typer.main.get_command(app), "becki"),
        "\n## Tools",
        *(line for tool in tool_list()["tools"] for line in _tool_section(tool)),
        "\n## Prompts\n",
        "`continue` takes an optional `project`. The rest are [skills](connecting.md#skills).\n",
        "| Prompt | When |\n|---|---|",
        *(f"| `{own['name']}` | {own['description']} |" for own in tool_list()["prompts"]),
        "\n## Resources\n",
        "Each is JSON, and needs the `read` scope. Percent-encode a project's name. `becki-mcp`"
        " lists them with no server, and reading one needs it.\n",
        "| Address | Holds |\n|---|---|",
        *(
            f"| `{own.get('uri') or own['uriTemplate']}` | {own['description']} |"
            for own in (*tool_list()["resources"], *tool_list()["resourceTemplates"])
        ),
        "\n## Settings\n",
        "Each is a line of `config.toml` in Becki's home, such as `port = 8765`, or a variable that"
        " overrides it, such as `BECKI_PORT`. Write a list as one text with commas, and run"
        " `becki stop` after a change. `BECKI_HOME`, only a variable, names the home: `~/.becki`.",
        *(line for subject in SETTINGS for line in _settings_section(subject)),
    ]
    return "\n".join(lines) + "\n"


def generated() -> dict[Path, str]:
    return {
        ROOT / "becki_core/model/tool_list.json": json.dumps(tool_list(), indent=1) + "\n",
        ROOT / "docs/reference.md": _reference(),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
