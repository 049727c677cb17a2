"""Long work, behind a progress bar."""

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

from becki_core.agent.conversations.following import follow_now
from becki_core.agent.folders import Folder, all_folders
from becki_core.agent.mirror import sync_mirror
from becki_core.agent.projects import hand_to_agent
from becki_core.agent.sync import sync_folder
from becki_core.agent.watched import discover
from becki_core.client.api import Api, Json
from becki_core.client.background import wake_agent
from becki_core.client.offline.outbox import drain
from becki_core.client.waiting import Busy, Watcher, until_idle
from becki_tui.printing.terminal import err, one_line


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


@contextmanager
def showing_work() -> Iterator[Watcher]:
    with progress_bar() as bar:

        def show(busy: Busy) -> None:
            # A task that has once had a total cannot go back to having none.
            if not bar.tasks or bar.tasks[0].description != busy.doing:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(busy.doing, total=None, count="")
            if busy.total:
                done, left = busy.total - busy.left, f"{busy.left:,} left"
                bar.update(bar.task_ids[0], total=busy.total, completed=done, count=left)

        yield show


def wait_until_idle(api: Api, seconds: float = float("inf"), *, for_code: bool = True) -> Json:
    with showing_work() as show:
        return until_idle(api, show, seconds, for_code=for_code)


def wait_for_everything(api: Api) -> Json:
    """Until the outbox is sent, every folder is read, and all of it is understood."""
    drain(api.connection)
    discover(api.home)
    with finishing_in_background(api):
        read_folders(api, all_folders(api.home))
        follow_now(api)
        with showing_work() as show:
            status = until_idle(api, show, for_graph=True)
        sync_mirror(api, api.home)
    wake_agent(api.connection.settings)
    return status
