"""Commands that change memory."""

import sys
from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.model import limits
from becki_core.model.text import decode_text, normalise
from becki_tui.commands import options
from becki_tui.commands.options import connect_here, connect_to_holder, report
from becki_tui.phrases import describe_place, plural, vault_of
from becki_tui.printing.rows import show_heading, show_row, show_rows
from becki_tui.printing.terminal import inert, one_line, out

Why = Annotated[str | None, typer.Option(help="The reason.")]
Owner = Annotated[str | None, typer.Option(help="Who will do it.")]
Due = Annotated[str | None, typer.Option(help="A date, or words such as Friday.")]
Kind = Annotated[
    str | None,
    typer.Option(
        "--kind",
        "-k",
        help="Its kind: decision, dead-end, commitment, open-loop, fact, insight, preference,"
        " message, scratch or page.",
    ),
]


def remember(
    text: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="What to store, or - for standard input.")
    ],
    kind: Kind = None,
    why: Why = None,
    title: Annotated[str | None, typer.Option(help="A short heading.")] = None,
    project: options.ProjectHere = None,
    vault: Annotated[
        str | None,
        typer.Option("--vault", help="Store it here, and not where its project's memory goes."),
    ] = None,
    paths: options.Paths = None,
    tags: options.Tags = None,
    owner: Owner = None,
    due: Due = None,
    to: Annotated[str | None, typer.Option(help="The agent that a message is for.")] = None,
    related_to: Annotated[list[str] | None, typer.Option(help="A row to link; repeatable.")] = None,
    occurred_at: Annotated[str | None, typer.Option(help="When it happened, if not now.")] = None,
    expires_at: Annotated[str | None, typer.Option(help="When it stops mattering.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Store something: a fact, unless you give another kind."""
    reply = connect_here(vault).tool(
        "becki_ingest",
        content=_read_stdin() if text == ["-"] else " ".join(text),
        kind=kind,
        why=why,
        title=title,
        project=project,
        vault=vault,
        paths=paths,
        tags=tags,
        owner=owner,
        due=due,
        to=to,
        related_to=related_to,
        occurred_at=occurred_at,
        expires_at=expires_at,
    )
    report(reply, as_json, _show_stored)


def _read_stdin() -> str:
    raw = sys.stdin.buffer.read(limits.REQUEST_BYTES + 1)
    if len(raw) > limits.REQUEST_BYTES:
        raise limits.request_too_large()
    return decode_text(raw)


def _show_stored(reply: Json) -> None:
    if "row_id" not in reply:
        outcome = "Queued. " if reply["status"] == "queued" else "Not stored. "
        out.print(Text.assemble((outcome, "bold yellow"), inert(reply.get("note", ""))))
        return
    row_id = reply["row_id"]
    verb = "Remembered" if reply["status"] == "stored" else "Already remembered"
    place = describe_place(reply)
    due = f", due {reply['due']}" if "due" in reply else ""
    out.print(Text.assemble((verb, "bold green"), " ", one_line(f"as {row_id}{place}{due}.")))
    for hint, title, flag in (
        ("may_replace", "Does it replace this?", f" --superseded-by {row_id}"),
        ("may_close", "Does it finish this?", ""),
    ):
        for row in reply.get(hint, []):
            out.print()
            show_heading(title)
            show_row(row)
            way = f"If so: becki resolve {row['row_id']}{flag}{options.vault_flag(row)}"
            out.print(one_line(way, "dim"), soft_wrap=True)
    for row in reply.get("may_repeat", []):
        out.print()
        show_heading("Does it repeat this dead end?")
        show_row(row)


def update(
    row_id: options.RowId,
    content: Annotated[str | None, typer.Option(help="The corrected text.")] = None,
    why: Why = None,
    kind: Kind = None,
    owner: Owner = None,
    due: Due = None,
    project: Annotated[
        str | None, typer.Option("--project", "-p", help="Move it to this project.")
    ] = None,
    pinned: Annotated[
        bool | None, typer.Option("--pin/--unpin", help="Keep it in the briefing.")
    ] = None,
    confirmed: Annotated[
        bool, typer.Option("--confirm", help="Confirm that an inferred entry is right.")
    ] = False,
    base_version: Annotated[
        int | None, typer.Option(help="For a page, the version that you read.")
    ] = None,
    vault: options.Holder = None,
    as_json: options.AsJson = False,
) -> None:
    """Correct, pin or confirm an entry."""
    reply = connect_to_holder(vault).tool(
        "becki_update",
        row_id=row_id,
        content=content,
        why=why,
        kind=kind,
        owner=owner,
        due=due,
        project=project,
        pinned=pinned,
        confirmed=confirmed or None,
        base_version=base_version,
    )
    report(reply, as_json, _show_row)


def resolve(
    row_id: options.RowId,
    superseded_by: Annotated[str | None, typer.Option(help="The entry that replaces it.")] = None,
    note: Annotated[str | None, typer.Option(help="How it ended.")] = None,
    reopen: Annotated[bool, typer.Option("--reopen", help="Undo an earlier resolve.")] = False,
    vault: options.Holder = None,
    as_json: options.AsJson = False,
) -> None:
    """Mark an entry as done or replaced."""
    reply = connect_to_holder(vault).tool(
        "becki_resolve", row_id=row_id, superseded_by=superseded_by, note=note, reopen=reopen
    )
    report(reply, as_json, _show_row)


def _show_row(reply: Json) -> None:
    show_row(reply["row"])


def forget(
    row_ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID...", help="The ids of rows or sources.")
    ] = None,
    query: Annotated[
        str | None, typer.Option("--query", "-q", help="Find candidates, and delete nothing.")
    ] = None,
    vault: options.Holder = None,
    as_json: options.AsJson = False,
) -> None:
    """Delete rows or sources for good."""
    if bool(row_ids) == bool(query):
        raise typer.BadParameter("Give the ids to forget, or --query to find them.")
    reply = connect_to_holder(vault).tool("becki_forget", row_ids=row_ids, query=query)
    if vault and (found := reply.get("candidates")):
        wanted = normalise(vault)
        reply["candidates"] = [own for own in found if normalise(vault_of(own)) == wanted]
    report(reply, as_json, _show_forgotten)


def _show_forgotten(reply: Json) -> None:
    if gone := reply.get("forgotten"):
        out.print(Text.assemble((f"Forgot {plural(len(gone), 'item')}: ", "bold"), ", ".join(gone)))
        for source in reply.get("sources_kept", []):
            out.print(
                f"The rest of {source} stays. `becki read` shows it, and `becki forget` ends it."
            )
    elif candidates := reply.get("candidates"):
        show_rows(candidates)
        out.print("Nothing was deleted. To delete, run `becki forget ID...`.", style="bold")
    else:
        out.print("Becki knows nothing about that.")
