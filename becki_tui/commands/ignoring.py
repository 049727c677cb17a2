"""Keeping things out of the vault: `becki pause`, `resume` and `ignore`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from becki_core.agent.pauses import note_pause
from becki_core.agent.projects import hand_to_agent
from becki_core.client.api import Api, Json
from becki_core.client.outbox import outbox_status
from becki_core.model.errors import NotFoundError, UnavailableError
from becki_core.model.rules import Rules
from becki_tui.commands import options
from becki_tui.commands.options import connect, report, wants_json
from becki_tui.printing.terminal import one_line, out

app = typer.Typer(help="List, add and remove the rules that keep things out of the vault.")

Paths = Annotated[
    list[str] | None,
    typer.Option("--path", help="As in .gitignore, or a whole path such as ~/clients; repeatable."),
]
Projects = Annotated[list[str] | None, typer.Option("--project", "-p", help="Repeatable.")]
Patterns = Annotated[
    list[str] | None,
    typer.Option("--pattern", help="A regular expression over the text, in any case; repeatable."),
]


def pause(as_json: options.AsJson = False) -> None:
    """Store nothing, from any machine or tool, until `becki resume`. Asking still works."""
    api = connect(in_project=False)
    api.set_rule("pause", on=True)
    _report_pause(api, as_json, "Becki is paused, and stores nothing until `becki resume`.")


def resume(as_json: options.AsJson = False) -> None:
    """End a pause, and catch up on the commits and notes of that time."""
    api = connect(in_project=False)
    api.set_rule("pause", on=False)
    hand_to_agent(api)
    _report_pause(api, as_json, "Becki is storing again.")


@app.callback(invoke_without_command=True)
def list_rules(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        report(_described(_present_rules(connect(in_project=False))), as_json, _show_rules)


@app.command()
def add(
    context: typer.Context,
    paths: Paths = None,
    projects: Projects = None,
    patterns: Patterns = None,
    as_json: options.AsJson = False,
) -> None:
    """Keep out, from now on, whatever matches."""
    api = connect(in_project=False)
    for kind, value in _given(paths, projects, patterns):
        _set(api, kind, value, on=True)
    report(_described(api.known_rules()), wants_json(context, as_json), _show_rules)


@app.command()
def remove(
    context: typer.Context,
    paths: Paths = None,
    projects: Projects = None,
    patterns: Patterns = None,
    as_json: options.AsJson = False,
) -> None:
    """Remove rules. What they kept out of your folders is then read."""
    api, given = connect(in_project=False), _given(paths, projects, patterns)
    present = _described(_present_rules(api))
    for kind, value in given:
        if value not in present[f"{kind}s"]:
            raise NotFoundError(f"There is no such {kind} rule.", "`becki ignore` lists them.")
    for kind, value in given:
        _set(api, kind, value, on=False)
    report(_described(api.known_rules()), wants_json(context, as_json), _show_rules)


def _given(*lists: list[str] | None) -> list[tuple[str, str]]:
    kinds = zip(("path", "project", "pattern"), lists, strict=True)
    given = [(kind, value.strip()) for kind, values in kinds for value in values or ()]
    if not given or not all(value for _, value in given):
        raise typer.BadParameter("Give --path, --project or --pattern, with a value.")
    return [(kind, _whole_path(value) if kind == "path" else value) for kind, value in given]


def _whole_path(rule: str) -> str:
    """Folders are watched under their real paths."""
    place = Path(rule).expanduser() if rule.startswith("~/") else Path(rule)
    is_whole = rule.startswith(("~/", "./", "../")) or (
        len(place.parts) > 2 and place.is_absolute()
    )
    return place.resolve().as_posix() if is_whole and (place.exists() or rule[0] == "~") else rule


def _set(api: Api, kind: str, value: str, *, on: bool) -> None:
    api.set_rule(kind, *(("", value) if kind == "project" else (value, "")), on=on)


def _present_rules(api: Api) -> Rules:
    try:
        return api.refresh_rules()
    except UnavailableError:
        return api.known_rules()


def _described(rules: Rules) -> Json:
    return {name: getattr(rules, name) for name in ("paused", "paths", "projects", "patterns")}


def _show_rules(reply: Json) -> None:
    lines = [(kind, own) for kind in ("path", "project", "pattern") for own in reply[f"{kind}s"]]
    for kind, value in lines:
        out.print(Text(kind.ljust(9)) + one_line(value), soft_wrap=True)
    if not lines:
        out.print("Nothing is ignored. Add a rule with `becki ignore add`.")


def _report_pause(api: Api, as_json: bool, said: str) -> None:
    note_pause(api.home)
    reply = {"paused": api.known_rules().paused, "queued": bool(outbox_status(api.home)["waiting"])}
    later = " Other machines and web tools follow once the server is back." * reply["queued"]
    report(reply, as_json, lambda _: out.print(said + later))
