"""`becki export` and `becki import`: a vault to a file, and files into a vault."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from becki_core.agent.conversations.sending import (
    CONVERSATIONS,
    MEETING_IDS,
    MEETINGS,
    OFF_RECORD,
    REPLACED,
    SKIPPED,
    TURNS,
)
from becki_core.agent.importing import import_paths
from becki_core.agent.vaults import vaults_beside_default
from becki_core.client.api import Api, Json
from becki_core.client.markdown.export import save_markdown
from becki_core.client.transfer import save_export
from becki_core.model.errors import BeckiError
from becki_core.model.exports import ALREADY_THERE, COUNTED, LEFT_OUT
from becki_core.model.paths import expanded
from becki_core.sources.meetings import given_start
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person, report
from becki_tui.commands.progress import progress_bar, wait_until_idle
from becki_tui.phrases import describe_export, plural
from becki_tui.printing.projects import show_model_problem
from becki_tui.printing.terminal import err, inert, one_line, out, show_error


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
    project: options.Project = None,
    vault: Annotated[
        str | None, typer.Option("--vault", help="This vault, and not the personal one.")
    ] = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Write a folder of linked notes, for Obsidian.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Save the whole vault as one JSON file, which only you may read."""
    api = connect_in_person(vault)
    if markdown:
        written = save_markdown(api, expanded(file).absolute(), project)
        report(written | _left_out(api, project), as_json, _show_export)
        return
    saved = save_export(api, expanded(file).absolute(), project)
    counts = {str(section): saved.counts[section] for section in COUNTED}
    counts |= {"skills": saved.counts["skills"]} if saved.counts["skills"] else {}
    report({"path": str(saved.path), **counts} | _left_out(api, project), as_json, _show_export)


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Agents' transcripts, ChatGPT or claude.ai exports, meetings' transcripts (Zoom,"
            " Teams, Meet, Otter, SRT, WebVTT), turns files, folders of these,"
            " or a file that `becki export` wrote.",
        ),
    ],
    project: Annotated[
        str | None, typer.Option("--project", "-p", help="Put everything in this project.")
    ] = None,
    vault: Annotated[
        str | None, typer.Option("--vault", help="Put everything in this vault.")
    ] = None,
    date: Annotated[
        str | None,
        typer.Option(help="When a transcript's meeting began, as 2026-03-02 or 2026-03-02T10:15."),
    ] = None,
    background: Annotated[
        bool, typer.Option("--background", help="Return as soon as the text is stored.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Add what these files hold to the vault. Importing one again changes nothing."""
    start = None if date is None else given_start(date)
    api = connect_in_person(vault)
    with progress_bar() as bar:
        task = bar.add_task("Importing", total=None, count="")

        def advance(file: Path, done: int, total: int) -> None:
            name, share = one_line(f"Importing {file.name}").plain, done / max(total, 1)
            bar.update(task, description=name, completed=done, total=total, count=f"{share:.0%}")

        reply = import_paths(api, map(expanded, paths), project, advance, start)
    errors = [BeckiError.from_json(problem) for problem in reply.get("problems", [])]
    # Many files may fail for one cause.
    errors = list({str(error): error for error in errors}.values())
    has_read = any(count for count in reply.values() if isinstance(count, int))
    if len(errors) == 1 and not has_read:
        raise errors[0]
    if not background and (has_read or not errors):
        reply["models"] = wait_until_idle(api)["models"]
    report(reply, as_json, _show_import)
    for error in errors:
        show_error(error)
    if errors:
        raise typer.Exit(1)


def _left_out(api: Api, project: str | None) -> Json:
    others = [] if api.vault else vaults_beside_default(api, *filter(None, [project]))
    return {"other_vaults": others} if others else {}


def _show_export(reply: Json) -> None:
    saved = plural(reply["notes"], "note") if "notes" in reply else describe_export(reply)
    out.print(inert(f"Saved {saved} to {reply['path']}."), soft_wrap=True)
    if removed := reply.get("removed"):
        out.print(f"Removed {plural(removed, 'note')} that the last export wrote.")
    if others := reply.get("other_vaults"):
        said = f"Other vaults are not in it: {', '.join(others)}. Export each with --vault."
        out.print(one_line(said, "yellow"))


def _show_import(reply: Json) -> None:
    talks = {"conversation": reply[CONVERSATIONS], "meeting": reply[MEETINGS]}
    named = " and ".join(plural(count, noun) for noun, count in talks.items() if count)
    if named:
        out.print(f"Imported {named} with {plural(reply[TURNS], 'turn')}.")
    has_more = reply["entries"] or reply["projects"] or reply.get("skills")
    if has_more or reply["sources"] > sum(talks.values()):
        out.print(f"Imported {'in all ' * bool(named)}{describe_export(reply)}.")
    elif not named:
        count = reply["passages"]
        out.print(f"Imported {plural(count, 'passage')}." if count else "Nothing new to import.")
    for name, noun, sentence in (
        (ALREADY_THERE, "record", "Already in the vault"),
        (SKIPPED, "conversation", "Skipped, as empty or between agents"),
        (OFF_RECORD, "conversation", "Ended where you went off the record"),
        (REPLACED, "turn", "Replaced, as a later version of their conversation lacks them"),
        (LEFT_OUT, "record", "Left out, as forgotten here or not allowed here"),
    ):
        if reply.get(name):
            out.print(f"{sentence}: {plural(reply[name], noun)}.")
    if ids := reply.get(MEETING_IDS):
        how = f"`becki meeting review {shlex.quote(ids[0])}`"
        if len(ids) > 1:
            how = "`becki meeting review ID`; `becki meeting list` has the ids"
        out.print(one_line(f"Keep or drop what was found with {how}."), soft_wrap=True)
    for own in reply.get("warnings", []):
        err.print(one_line(f"{own['path']}: {own['warning']}", "yellow"), soft_wrap=True)
    show_model_problem(reply)
