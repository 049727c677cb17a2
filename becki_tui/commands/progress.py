"""Long work, behind a progress bar."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.progress import (
    BarColumn,
    Progress,
    SpinnerColumn,
    TaskID,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Column

from becki_core.agent.folders import Folder, all_folders
from becki_core.agent.following import follow_now
from becki_core.agent.mirror import sync_mirror
from becki_core.agent.projects import hand_to_agent
from becki_core.agent.sync import sync_folder
from becki_core.agent.watched import discover
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.client.outbox import drain
from becki_tui.printing.terminal import err, one_line

_POLL_SECONDS = 0.5


def progress_bar() -> Progress:
    return Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True)),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeRemainingColumn(compact=True),
        console=err,
        transient=True,
        disable=not err.is_terminal,
    )


@contextmanager
def finishing_in_background(api: Api) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        hand_to_agent(api)
        err.print("Becki goes on in the background. See `becki status`, or run `becki stop`.")
        raise


def read_folders(api: Api, folders: Sequence[Folder], newest: int | None = None) -> None:
    """Each to its end, or only the `newest` so many commits or notes of each."""
    api.refresh_rules()
    with progress_bar() as bar:
        for folder in folders:
            name = one_line(folder.project).plain
            task = bar.add_task(f"Reading {name}", total=None, count="")

            def advance(what: str, done: int, total: int, task: TaskID = task) -> None:
                total = min(total, newest or total)
                bar.update(task, completed=done, total=total, count=f"{done:,}/{total:,} {what}")

            # A reading ends early when the rules change under it.
            while not sync_folder(api, folder, newest, advance) and not newest:
                pass
            bar.remove_task(task)


def wait_until_idle(
    api: Api, seconds: float = float("inf"), *, for_code: bool = True, for_review: bool = False
) -> Json:
    """The server's status, once its models are loaded and its work is done, or they have failed."""
    deadline, most = time.monotonic() + seconds, 0
    with progress_bar() as bar:
        task = bar.add_task("", total=None, count="")
        while True:
            status = api.status()
            state, work = status["models"]["state"], status["work"]
            pending = work["pending"] - (0 if for_code else work["pending_code"])
            is_reviewing = for_review and status["review"]["is_running"]
            is_idle = state == "failed" or (state == "ready" and not (pending or is_reviewing))
            if is_idle or time.monotonic() > deadline:
                return status
            most = max(most, pending)
            if is_reviewing:
                bar.update(task, description="Reviewing", total=None, count="")
            elif state in ("ready", "failed"):
                left = f"{pending:,} left"
                bar.update(task, description="Understanding", total=most or None, count=left)
                bar.update(task, completed=most - pending)
            elif state == "downloading":
                bar.update(task, description="Downloading the language models (220 MB, once)")
            else:
                bar.update(task, description="Loading the language models")
            time.sleep(_POLL_SECONDS)


def wait_for_everything(api: Api) -> Json:
    """Until the outbox is sent, every folder is read, and all of it is understood."""
    drain(api.connection)
    discover(api.home)
    with finishing_in_background(api):
        read_folders(api, all_folders(api.home))
        follow_now(api)
        status = wait_until_idle(api)
        sync_mirror(api, api.home)
    start_agent(api.connection.settings)
    return status
