"""Waiting for the server's background work, and saying meanwhile what it is."""

import time
from collections.abc import Callable
from typing import NamedTuple

from becki_core.client.api import Api, Json
from becki_core.model.errors import UnavailableError

_POLL_SECONDS = 0.5
# A parcel takes about a second, and a dead worker's job goes to another well within this.
_MOVE_STUCK_SECONDS = 60
# A job's turn takes seconds, but it may wait behind those of many vaults.
_STUCK_SECONDS = 300
# Nothing counts a model's download and build, which a review may also begin with.
_MODEL_STUCK_SECONDS = 3_600


class Busy(NamedTuple):
    doing: str
    # Both 0 where the work cannot be counted.
    left: int = 0
    total: int = 0
    needs_model: bool = False


Watcher = Callable[[Busy], object]


class _Patience:
    """Runs out while the work makes no progress, however long it takes while it does."""

    def __init__(self) -> None:
        self._doing, self._left, self._since = "", 0, time.monotonic()
        self._moves: object = None

    def has_run_out(self, busy: Busy, status: Json, seconds: float) -> bool:
        # Each parcel is a change in the vaults that it passes between.
        moves = (count := status["work"].get("moving")) and (count, status.get("cursors"))
        if busy.doing != self._doing or busy.left < self._left or moves != self._moves:
            self._since = time.monotonic()
        self._doing, self._left, self._moves = busy.doing, busy.left, moves
        return time.monotonic() - self._since > seconds


def until_idle(
    api: Api,
    watch: Watcher,
    seconds: float = float("inf"),
    *,
    for_code: bool = True,
    for_review: bool = False,
    for_graph: bool = False,
) -> Json:
    """The server's status, once its models are loaded and its work is done, or they have failed.

    Raises if the work stands still.
    """
    deadline, patience = time.monotonic() + seconds, _Patience()
    most: dict[str, int] = {}
    while True:
        status = api.status()
        busy = _busy_with(status, for_code, for_review)
        if for_graph and not busy and status["graph"]["left"] and not status["work"]["pending"]:
            for vault in status.get("cursors", [None]):
                api.ask_for_graph(vault)
            busy = Busy("Drawing the graph", status["graph"]["left"])
        if busy is None or time.monotonic() > deadline:
            return status
        allowed = _MODEL_STUCK_SECONDS if busy.needs_model else _STUCK_SECONDS
        if patience.has_run_out(busy, status, allowed):
            is_move = busy.left and busy.left == status["work"].get("moving")
            what = "A move to another vault" if is_move else "The server's work"
            raise _stuck(f"{what} has made no progress for {allowed // 60} minutes.")
        most[busy.doing] = max(most.get(busy.doing, 0), busy.left)
        watch(busy._replace(total=most[busy.doing]))
        time.sleep(_POLL_SECONDS)


def until_loaded(api: Api, watch: Watcher) -> None:
    """Until the server's models are loaded or have failed, whatever work it has left."""
    deadline = time.monotonic() + _MODEL_STUCK_SECONDS
    while (busy := _busy_with(api.status(), for_code=False, for_review=False)) and busy.needs_model:
        if time.monotonic() > deadline:
            raise _stuck(f"The models have not loaded in {_MODEL_STUCK_SECONDS // 60} minutes.")
        watch(busy)
        time.sleep(_POLL_SECONDS)


def until_moved(api: Api, watch: Watcher) -> None:
    """Until every project is in the vault that its rule names. That needs no model."""
    busy, patience = Busy("Moving"), _Patience()
    while (status := api.status())["work"].get("moving"):
        if patience.has_run_out(busy, status, _MOVE_STUCK_SECONDS):
            raise _stuck(
                f"The rule is added, but nothing has moved for {_MOVE_STUCK_SECONDS} seconds."
            )
        watch(busy)
        time.sleep(_POLL_SECONDS)


def scan_for_proposals(api: Api, watch: Watcher) -> Json:
    """Run the nightly pass to its end. Returns the status after it."""
    # What is still being read for entries belongs in this pass.
    if problem := until_idle(api, watch, for_code=False)["models"].get("problem"):
        raise UnavailableError("The review needs the language models.", problem)
    api.begin_review()
    status = until_idle(api, watch, for_code=False, for_review=True)
    if problem := status["review"].get("problem"):
        raise UnavailableError("The review could not finish.", problem.partition(": ")[2])
    return status


def _stuck(cause: str) -> UnavailableError:
    return UnavailableError(
        cause,
        "Nothing is lost, and it goes on when it can; `becki status` shows it."
        " If it stays, see that the server has a worker, and what its log says.",
    )


def _busy_with(status: Json, for_code: bool, for_review: bool) -> Busy | None:
    state, work = status["models"]["state"], status["work"]
    pending = work["pending"] - (0 if for_code else work["pending_code"])
    if state == "failed":
        return None
    if for_review and status["review"]["is_running"]:
        return Busy("Reviewing", status["review"].get("left", 0), needs_model=True)
    if state == "downloading":
        return Busy("Downloading the language models (220 MB, once)", needs_model=True)
    if state != "ready":
        return Busy("Loading the language models", needs_model=True)
    return Busy("Understanding", pending) if pending else None
