"""`becki page`: the pages that are kept on topics."""

import os
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from becki_core.client.api import Json
from becki_core.model import limits
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError
from becki_core.model.kinds import LIVE
from becki_core.model.paths import expanded
from becki_core.model.text import decode_text, is_binary
from becki_tui.commands import options
from becki_tui.commands.options import connect_here, report
from becki_tui.phrases import day, describe_author
from becki_tui.printing.terminal import err, inert, one_line, out, show_cursor

app = typer.Typer(help="Read and write the pages that are kept on topics.", no_args_is_help=True)

Title = Annotated[str, typer.Argument(metavar="TITLE", help="The page's title.")]
Cites = Annotated[
    list[str] | None, typer.Option("--cite", help="A row that it rests on; repeatable.")
]
_MOST_LISTED = 200


@app.command("list")
def list_(
    project: options.Project = None,
    vault: options.Vault = None,
    cursor: options.Cursor = None,
    as_json: options.AsJson = False,
) -> None:
    """List the pages, the last written first."""
    scope = {"project": project, "vault": vault, "cursor": cursor}
    reply = connect_here(vault).tool("becki_list", kinds=["page"], limit=_MOST_LISTED, **scope)
    report(reply, as_json, _show_list)


@app.command()
def show(
    title: Title,
    version: Annotated[int | None, typer.Option(min=1, help="Print this earlier version.")] = None,
    project: options.ProjectHere = None,
    vault: options.Vault = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a page's Markdown. Its version goes to stderr."""
    api = connect_here(vault)
    reply = api.tool("becki_read", page=title, project=project, vault=vault)
    if version:
        earlier = api.tool("becki_why", row_id=reply["rows"][0]["row_id"], version=version)
        reply = {"rows": [earlier["row"]]}
    report(reply, as_json, lambda _: _show_text(reply["rows"][0]))


@app.command()
def history(
    title: Title,
    project: options.ProjectHere = None,
    vault: options.Vault = None,
    as_json: options.AsJson = False,
) -> None:
    """List every version of a page, with its author."""
    api = connect_here(vault)
    (page,) = api.tool("becki_read", page=title, project=project, vault=vault)["rows"]
    reply = api.tool("becki_why", row_id=page["row_id"])
    part, versions = reply, _versions_in(reply)
    while "next_version" in part:
        part = api.tool("becki_why", row_id=page["row_id"], version=part["next_version"])
        versions = [*_versions_in(part), part["row"], *versions]
    report({"row": reply["row"], "history": versions}, as_json, _show_history)


@app.command()
def write(
    title: Title,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A Markdown file, or - for standard input.")
    ],
    base_version: Annotated[
        int | None, typer.Option(help="The version that you read, if the page exists.")
    ] = None,
    cites: Cites = None,
    project: options.ProjectHere = None,
    vault: options.Vault = None,
    as_json: options.AsJson = False,
) -> None:
    """Write a page from a file. If it has changed since you read it, print it as it stands."""
    given = {"title": title, "content": _read(file), "base_version": base_version, "cites": cites}
    try:
        reply = connect_here(vault).tool("becki_write_page", project=project, vault=vault, **given)
    except BeckiError as error:
        if error.row is None:
            raise
        if not as_json:
            _show_text(dict(error.row))
        step = f"Merge your text with that, and add --base-version {error.row['version']}."
        raise type(error)(error.cause, step, error.row) from None
    report(reply, as_json, _show_written)


@app.command()
def edit(
    title: Title,
    project: options.ProjectHere = None,
    vault: options.Vault = None,
    as_json: options.AsJson = False,
) -> None:
    """Open a page, or a new one, in $VISUAL or $EDITOR."""
    if not sys.stdin.isatty():
        raise typer.BadParameter("An editor needs a terminal. Use `becki page write`.")
    api, place = connect_here(vault), {"project": project, "vault": vault}
    page: Json = {}
    with suppress(NotFoundError):
        (page,) = api.tool("becki_read", page=title, **place)["rows"]
    handle, name = tempfile.mkstemp(prefix="becki-page-", suffix=".md")
    before = f"{page.get('content', '')}\n".lstrip().encode()
    with os.fdopen(handle, "wb") as draft:
        draft.write(before)
    try:
        _open_editor(name)
        content = _read(Path(name))
        if page.get("status") in LIVE:
            based = {"row_id": page["row_id"], "base_version": page["version"]}
            reply = api.tool("becki_update", content=content, **based)
        else:
            reply = api.tool("becki_write_page", title=title, content=content, **place)
    except BeckiError as error:
        if not Path(name).is_file() or Path(name).read_bytes().strip() in (before.strip(), b""):
            Path(name).unlink(missing_ok=True)
            raise
        step = "Merge it with `becki page show`, and write that." if error.row else error.next_step
        raise type(error)(error.cause, f"Your text is in {name}. {step}", error.row) from None
    Path(name).unlink()
    report(reply, as_json, _show_written)


def _open_editor(file: str) -> None:
    default = "notepad" if sys.platform == "win32" else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or default
    try:
        subprocess.run([*shlex.split(editor, posix=sys.platform != "win32"), file], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise InvalidInputError(
            f"The editor `{editor}` failed, so nothing was written.", "Check $VISUAL and $EDITOR."
        ) from None


def _read(file: Path) -> str:
    try:
        with sys.stdin.buffer if str(file) == "-" else expanded(file).open("rb") as opened:
            raw = opened.read(limits.REQUEST_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(
            f"{file} cannot be read: {error.strerror}.", "Check its path and permissions."
        ) from None
    if len(raw) > limits.REQUEST_BYTES:
        raise limits.request_too_large()
    text = decode_text(raw)
    if is_binary(text):
        raise InvalidInputError(f"{file} is not text.", "Give a Markdown file.")
    if not text.strip():
        raise InvalidInputError(
            "The text is empty, so nothing was written.", "`becki forget` deletes a page."
        )
    limits.require_length("content", text.strip(), limits.PAGE_CHARACTERS)
    return text


def _facts(page: Json) -> str:
    outdated = page.get("outdated_cites", [])
    facts = [
        page["title"],
        f"version {page['version']}",
        None if page["status"] == "current" else page["status"],
        *map(page.get, ("project", "vault")),
        f"{day(page['occurred_at'])} by {describe_author(page['origin'])}",
        page["row_id"],
        outdated and f"out of date: it cites {', '.join(outdated)}",
    ]
    return " · ".join(filter(None, facts))


def _show_list(reply: Json) -> None:
    for page in reply["rows"]:
        out.print(one_line(_facts(page), "yellow" * ("outdated_cites" in page)), soft_wrap=True)
    if not reply["rows"]:
        out.print("There is no page yet. `becki page edit TITLE` starts one.")
    show_cursor(reply)


def _show_text(page: Json) -> None:
    err.print(one_line(_facts(page), "bold"), soft_wrap=True)
    if sys.stdout.isatty():
        out.print(inert(page["content"]), soft_wrap=True)
    else:
        # To the letter, as it may be edited and written back.
        sys.stdout.buffer.write(f"{page['content']}\n".encode())


def _versions_in(why: Json) -> list[Json]:
    return [own for own in why["history"] if own["row_id"] == why["row"]["row_id"]]


def _show_history(reply: Json) -> None:
    for own in (*reply["history"], reply["row"]):
        signed = f"{day(own['occurred_at'])} by {describe_author(own['origin'])}"
        out.print(one_line(f"Version {own['version']} · {signed}"), soft_wrap=True)
    out.print("`becki page show TITLE --version N` prints one.", style="dim")


def _show_written(reply: Json) -> None:
    out.print(one_line(f"Saved {_facts(reply['row'])}"), soft_wrap=True)
    if "note" in reply:
        out.print(inert(reply["note"], "yellow"))
