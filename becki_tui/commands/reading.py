"""Commands that read memory."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from becki_core.agent.lines import explain_line
from becki_core.client.api import Api, Json
from becki_core.model.errors import BeckiError
from becki_tui.commands import options
from becki_tui.commands.options import connect_here, connect_to_holder, report
from becki_tui.phrases import day, describe_memory, describe_source, in_vault, plural
from becki_tui.printing.rows import show_behind_bar, show_heading, show_rows
from becki_tui.printing.terminal import inert, one_line, out, show_cursor

# A person reads fewer rows than an agent, and would rather have them whole.
_ROWS_FOR_A_PERSON = 5
# Also as a search shows a function, and as a compiler names a column.
_PLACE = re.compile(r"(?P<path>.+?):(?P<line>[0-9]{1,9})(?:[-:][0-9]+)?")


def ask(
    question: Annotated[
        list[str], typer.Argument(metavar="QUESTION", help="What to ask, in plain words.")
    ],
    project: options.Project = None,
    vault: options.Vault = None,
    kinds: options.Kinds = None,
    paths: options.Paths = None,
    tags: options.Tags = None,
    since: options.Since = None,
    until: options.Until = None,
    limit: options.Limit = None,
    max_tokens: options.MaxTokens = None,
    code: Annotated[
        bool, typer.Option("--code", help="Find a function, by its name or by what it does.")
    ] = False,
    rows_only: Annotated[
        bool, typer.Option("--no-answer", help="Only the rows, though the server has an LLM.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Ask memory a question."""
    limit = _ROWS_FOR_A_PERSON if limit is None and not as_json else limit
    if code:
        if kinds or paths or tags or since or until or max_tokens:
            raise typer.BadParameter("--code takes only --project, --vault and --limit.")
        reply = connect_here(vault).tool(
            "becki_code", query=" ".join(question), project=project, vault=vault, limit=limit
        )
        report(reply, as_json, _show_answer)
        return
    api, query = connect_here(vault), " ".join(question)
    reply = api.tool(
        "becki_context",
        query=query,
        project=project,
        vault=vault,
        kinds=kinds,
        paths=paths,
        tags=tags,
        since=since,
        until=until,
        limit=limit,
        max_tokens=max_tokens,
    )
    # The rows do not wait for the model.
    if not as_json:
        _show_answer(reply)
    written = {} if rows_only else _written(api, query, reply["results"])
    if as_json and "note" in written:
        written["note"] = f"{reply.get('note', '')} {written['note']}".lstrip()
    report(reply | written if as_json else written, as_json, _show_written)


def _written(api: Api, query: str, rows: list[Json]) -> Json:
    # The rows are the answer, also when they came from the mirror or from an older server.
    with suppress(BeckiError):
        if row_ids := [row["row_id"] for row in rows if "row_id" in row]:
            return api.write_answer(query, row_ids)
    return {}


def _show_written(reply: Json) -> None:
    if answer := reply.get("answer"):
        # In the shape of a row, so that it is known for Becki's own if it is pasted back.
        heading = f"● Written by the model {answer['model']} from {', '.join(answer['cites'])}"
        out.print(one_line(heading, "magenta"), soft_wrap=True)
        show_behind_bar([inert(answer["text"], "italic")], "magenta")
    if note := reply.get("note"):
        out.print(inert(note, "dim"))


def _show_answer(reply: Json) -> None:
    if overview := reply.get("overview"):
        who = "" if overview["user"] == "me" else f"You are {overview['user']}. "
        out.print(one_line(f"{who}Becki holds {describe_memory(overview)}.", "bold"), end="\n\n")
    elif reply["status"] == "nothing":
        out.print("Becki knows nothing about that.", style="bold")
    elif reply["status"] == "unsure":
        out.print("Becki is not sure. These are only the nearest:\n", style="bold yellow")
    show_rows(reply["results"])
    if omitted := reply.get("omitted"):
        out.print(f"{plural(omitted, 'more row')} did not fit; raise --max-tokens.", style="dim")
    if note := reply.get("note"):
        out.print(inert(note, "dim"))


def briefing(
    project: options.Project = None,
    vault: options.Vault = None,
    max_tokens: options.MaxTokens = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what is due, what stands and what to avoid."""
    reply = connect_here(vault).tool(
        "becki_briefing", project=project, vault=vault, max_tokens=max_tokens
    )
    report(reply, as_json, show_briefing)


def show_briefing(reply: Json) -> None:
    for section in reply["sections"]:
        show_heading(section["title"])
        show_rows(section["rows"])
    if reply.get("truncated"):
        out.print("Not even one row fits; raise --max-tokens.")
    elif not reply["sections"]:
        out.print("Nothing to report yet. Try `becki remember` or `becki projects add`.")


def list_(
    kinds: options.Kinds = None,
    status: Annotated[
        str | None,
        typer.Option(help="Only this status: open, current, resolved, superseded, expired or all."),
    ] = None,
    project: options.Project = None,
    vault: options.Vault = None,
    tags: options.Tags = None,
    entity: Annotated[
        str | None, typer.Option(help="Only those that name this person, service or file.")
    ] = None,
    owner: Annotated[
        str | None, typer.Option(help="Only those of this person, or of `me`.")
    ] = None,
    since: options.Since = None,
    until: options.Until = None,
    due_before: Annotated[str | None, typer.Option(help="Due on or before this date.")] = None,
    limit: options.Limit = None,
    cursor: options.Cursor = None,
    as_json: options.AsJson = False,
) -> None:
    """List entries, newest first."""
    reply = connect_here(vault).tool(
        "becki_list",
        kinds=kinds,
        status=status,
        project=project,
        vault=vault,
        tags=tags,
        entity=entity,
        owner=owner,
        since=since,
        until=until,
        due_before=due_before,
        limit=limit,
        cursor=cursor,
    )
    report(reply, as_json, _show_list)


def _show_list(reply: Json) -> None:
    show_rows(reply["rows"])
    total = plural(reply["total"], "entry", "entries")
    is_all = len(reply["rows"]) == reply["total"]
    out.print(f"{total}." if is_all else f"{len(reply['rows'])} of {total}.", style="dim")
    show_cursor(reply)


def why(
    subject: Annotated[
        str, typer.Argument(metavar="ROW_ID|PATH:LINE", help="e_7k2m9x4q1f6za, or src/db.py:42.")
    ],
    vault: options.Holder = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a row whole with its evidence and history, or the decisions behind a line of code."""
    api = connect_to_holder(vault)
    if place := _PLACE.fullmatch(subject):
        reply = explain_line(api, Path(place["path"]), int(place["line"]))
    elif "/" in subject or "." in subject:
        raise typer.BadParameter("Give a file with its line, as in src/db.py:42.")
    else:
        reply = api.tool("becki_why", row_id=subject)
    report(reply, as_json, _show_why)


def _show_why(reply: Json) -> None:
    if line := reply.get("line"):
        changed = f"{line['path']}:{line['number']} was last changed in {line['commit'][:10]}."
        out.print(one_line(changed, "bold"), end="\n\n")
    show_rows([reply["row"]])
    for evidence in reply["evidence"]:
        show_heading("Evidence")
        source = one_line(
            f"{describe_source(evidence['source'])} · {evidence['source']['id']}", "dim"
        )
        quote = [] if reply["row"]["kind"] == "passage" else [inert(evidence["quote"], "italic")]
        show_behind_bar([*quote, source], "blue")
        out.print()
    if entities := reply.get("entities"):
        show_heading("About")
        named = (f"{own['name']} ({own['kind']})".removesuffix(" (name)") for own in entities)
        show_behind_bar([one_line(" · ".join(named))], "blue")
        out.print()
    for title, name in (("Links to", "links"), ("Linked from", "backlinks")):
        if pages := reply.get(name):
            show_heading(title)
            named = (f"{own['title']} · {own.get('row_id', 'not written')}" for own in pages)
            show_behind_bar(map(one_line, named), "blue")
            out.print()
    for title, rows in (("History, oldest first", reply["history"]), ("Related", reply["related"])):
        if rows:
            show_heading(title)
            show_rows(rows)


def read(
    source_id: Annotated[
        str | None, typer.Argument(metavar="SOURCE_ID", help="Without it, sources are listed.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind",
            "-k",
            help="Only sources of this kind: commit, note, meeting, conversation or code.",
        ),
    ] = None,
    project: options.Project = None,
    vault: options.Vault = None,
    since: options.Since = None,
    cursor: options.Cursor = None,
    as_json: options.AsJson = False,
) -> None:
    """Read a source, or list the sources."""
    reply = connect_here(vault).tool(
        "becki_read",
        source_id=source_id,
        source_kind=kind,
        project=project,
        vault=vault,
        since=since,
        cursor=cursor,
    )
    report(reply, as_json, _show_sources)


def _show_sources(reply: Json) -> None:
    show_rows(reply.get("rows", []))
    for source in reply.get("sources", []):
        line = Text("  ").join(
            [
                Text(f"{source['id']}  {day(source['occurred_at'])}", "dim"),
                one_line(source["project"] + in_vault(source), "blue"),
                one_line(source.get("title") or describe_source(source)),
            ]
        )
        out.print(line, no_wrap=True, overflow="ellipsis")
    if reply.get("sources") == []:
        out.print("No sources. Add a repository with `becki projects add FOLDER`.")
    show_cursor(reply)
