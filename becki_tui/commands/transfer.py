"""`becki export` and `becki import`: a vault to a file, and files into a vault."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from becki_core.client.api import Api, Json
from becki_core.client.transfer import save_export, send_export
from becki_core.model.errors import InvalidInputError
from becki_core.model.exports import ALREADY_THERE, COUNTED, LEFT_OUT
from becki_core.sources.exports import Export, looks_like_export, read_export
from becki_tui.commands import options
from becki_tui.commands.options import connect, report
from becki_tui.commands.progress import progress_bar, wait_until_idle
from becki_tui.widgets.projects import show_model_problem
from becki_tui.widgets.terminal import inert, one_line, out, plural


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
    project: options.Project = None,
    as_json: options.AsJson = False,
) -> None:
    """Save the whole vault as one JSON file, which only you may read."""
    saved = save_export(connect(in_project=False), file.expanduser().absolute(), project)
    counts = {str(section): saved.counts[section] for section in COUNTED}
    report({"path": str(saved.path), **counts}, as_json, _show_export)


def import_(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="A file that `becki export` wrote.")
    ],
    project: Annotated[
        str | None, typer.Option("--project", "-p", help="Put everything in this project.")
    ] = None,
    background: Annotated[
        bool, typer.Option("--background", help="Return as soon as the text is stored.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Add what these files hold to the vault. Importing one again changes nothing."""
    files = [_read(path.expanduser()) for path in paths]
    api = connect(in_project=False)
    counts: Counter[str] = Counter()
    for file in files:
        counts.update(_send(api, file, project))
    reply: Json = dict(counts)
    if not background:
        reply["models"] = wait_until_idle(api)["models"]
    report(reply, as_json, _show_import)


def _read(path: Path) -> Export:
    if looks_like_export(path):
        return read_export(path)
    raise InvalidInputError(
        f"{path} is in no format that Becki can import.", "Give a file that `becki export` wrote."
    )


def _send(api: Api, file: Export, project: str | None) -> dict[str, int]:
    with progress_bar() as bar:
        task = bar.add_task(one_line(f"Importing {file.path.name}").plain, total=None, count="")

        def advance(sent: int, total: int) -> None:
            bar.update(task, completed=sent, total=total, count=f"{sent:,}/{total:,}")

        return send_export(api, file, project, advance)


def _contents(reply: Json) -> str:
    entries, sources = (
        plural(reply["entries"], "entry", "entries"),
        plural(reply["sources"], "source"),
    )
    return f"{entries}, {sources} and {plural(reply['projects'], 'project')}"


def _show_export(reply: Json) -> None:
    out.print(inert(f"Saved {_contents(reply)} to {reply['path']}."), soft_wrap=True)


def _show_import(reply: Json) -> None:
    is_new = any(reply[section] for section in COUNTED)
    out.print(f"Imported {_contents(reply)}." if is_new else "Nothing new to import.")
    if count := reply[ALREADY_THERE]:
        out.print(f"Already in the vault: {plural(count, 'record')}.")
    if count := reply[LEFT_OUT]:
        out.print(f"Left out, as forgotten here or not allowed here: {plural(count, 'record')}.")
    show_model_problem(reply)
