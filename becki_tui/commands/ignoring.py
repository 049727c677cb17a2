"""Keeping things out of the vault: `becki pause`, `resume` and `ignore`."""

from typing import Annotated

import typer
from rich.text import Text

from becki_core.agent.ignoring import as_rule, present_rules, set_ignored, set_paused
from becki_core.client.api import Api, Json
from becki_core.meetings.recording.control import await_end, recording_now
from becki_core.model.errors import NotFoundError
from becki_core.model.rules import Rules
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person, inherited, report, wants_json
from becki_tui.printing.terminal import one_line, out

app = typer.Typer(help="List, add and remove the rules that keep things out of the vault.")

Paths = Annotated[
    list[str] | None,
    typer.Option("--path", help="As in .gitignore, or a whole path such as ~/clients; repeatable."),
]
Projects = Annotated[
    list[str] | None, typer.Option("--project", "-p", help="A project, by its name; repeatable.")
]
Patterns = Annotated[
    list[str] | None,
    typer.Option("--pattern", help="A regular expression over the text, in any case; repeatable."),
]
Whose = Annotated[
    str | None, typer.Option("--vault", help="That vault's rules, which bind all its members.")
]


def pause(as_json: options.AsJson = False) -> None:
    """Store nothing, from any machine or tool, until `becki resume`. Asking still works."""
    api, said = connect_in_person(), "Becki is paused, and stores nothing until `becki resume`."
    recording = recording_now(api.home)
    reply = set_paused(api, on=True)
    if recording:
        await_end(recording.folder)
        reply["stopped_meeting_id"] = recording.folder.id
        said += " The recording has been stopped; what was said until now is kept."
    _report_pause(reply, as_json, said)


def resume(as_json: options.AsJson = False) -> None:
    """End a pause, and catch up on the commits and notes of that time."""
    reply = set_paused(connect_in_person(), on=False)
    _report_pause(reply, as_json, "Becki is storing again.")


@app.callback(invoke_without_command=True)
def list_rules(
    context: typer.Context, vault: Whose = None, as_json: options.AsJson = False
) -> None:
    if context.invoked_subcommand is None:
        report(_described(_rules(connect_in_person(), vault)), as_json, _show_rules)


@app.command()
def add(
    context: typer.Context,
    paths: Paths = None,
    projects: Projects = None,
    patterns: Patterns = None,
    vault: Whose = None,
    as_json: options.AsJson = False,
) -> None:
    """Keep out, from now on, whatever matches."""
    given, vault = _given(paths, projects, patterns), inherited(context, "vault", vault)
    rules = _switch(connect_in_person(), vault, given, on=True)
    report(_described(rules), wants_json(context, as_json), _show_rules)


@app.command()
def remove(
    context: typer.Context,
    paths: Paths = None,
    projects: Projects = None,
    patterns: Patterns = None,
    vault: Whose = None,
    as_json: options.AsJson = False,
) -> None:
    """Remove rules. What they kept out of your folders is then read."""
    api, given = connect_in_person(), _given(paths, projects, patterns)
    vault = inherited(context, "vault", vault)
    present = _described(_rules(api, vault))
    for kind, value in given:
        if value not in present[f"{kind}s"]:
            raise NotFoundError(f"There is no such {kind} rule.", "`becki ignore` lists them.")
    rules = _switch(api, vault, given, on=False)
    report(_described(rules), wants_json(context, as_json), _show_rules)


def _rules(api: Api, vault: str | None) -> Rules:
    return api.rules_of(vault) if vault else present_rules(api)


def _switch(api: Api, vault: str | None, given: list[tuple[str, str]], *, on: bool) -> Rules:
    return [set_ignored(api, kind, value, vault, on=on) for kind, value in given][-1]


def _given(*lists: list[str] | None) -> list[tuple[str, str]]:
    kinds = zip(("path", "project", "pattern"), lists, strict=True)
    given = [(kind, value.strip()) for kind, values in kinds for value in values or ()]
    if not given or not all(value for _, value in given):
        raise typer.BadParameter("Give --path, --project or --pattern, with a value.")
    return [(kind, as_rule(kind, value)) for kind, value in given]


def _described(rules: Rules) -> Json:
    return {name: getattr(rules, name) for name in ("paused", "paths", "projects", "patterns")}


def _show_rules(reply: Json) -> None:
    lines = [(kind, own) for kind in ("path", "project", "pattern") for own in reply[f"{kind}s"]]
    for kind, value in lines:
        out.print(Text(kind.ljust(9)) + one_line(value), soft_wrap=True)
    if not lines:
        out.print("Nothing is ignored. Add a rule with `becki ignore add`.")


def _report_pause(reply: Json, as_json: bool, said: str) -> None:
    later = " Other machines and web tools follow once the server is back." * reply["queued"]
    report(reply, as_json, lambda _: out.print(said + later))
