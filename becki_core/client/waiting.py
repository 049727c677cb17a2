"""Waiting for the server's background work, and saying meanwhile what it is."""

import time
from collections.abc import Callable
from typing import NamedTuple

from becki_core.client.api import Api, Json
from becki_core.model.errors import UnavailableError

_POLL_SECONDS = 0.5
# A parcel takes about a second, and a dead worker's job goes to another well within this.
_STUCK_SECONDS = 60


class Busy(NamedTuple):
    doing: str
    # Both 0 where the work cannot be counted.
    left: int = 0
    total: int = 0


Watcher = Callable[[Busy], object]


def until_idle(
    api: Api,
    watch: Watcher,
    seconds: float = float("inf"),
    *,
    for_code: bool = True,
    for_review: bool = False,
    for_graph: bool = False,
) -> Json:
    """The server's status, once its models are loaded and its work is done, or they have failed."""
    deadline = time.monotonic() + seconds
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
        most[busy.doing] = max(most.get(busy.doing, 0), busy.left)
        watch(busy._replace(total=most[busy.doing]))
        time.sleep(_POLL_SECONDS)


def until_moved(api: Api, watch: Watcher) -> None:
    """Until every project is in the vault that its rule names. That needs no model."""
    seen, since = None, time.monotonic()
    while (status := api.status())["work"].get("moving"):
        # Each parcel is a change in the vaults that it passes between.
        if (now := (status.get("cursors"), status["work"]["moving"])) != seen:
            seen, since = now, time.monotonic()
        elif time.monotonic() - since > _STUCK_SECONDS:
            raise UnavailableError(
                f"The rule is added, but nothing has moved for {_STUCK_SECONDS} seconds.",
                "Nothing is lost, and the move goes on when it can; `becki status` shows it."
                " If it stays, see that the server has a worker, and what its log says.",
            )
        watch(Busy("Moving"))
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


def _busy_with(status: Json, for_code: bool, for_review: bool) -> Busy | None:
    state, work = status["models"]["state"], status["work"]
    pending = work["pending"] - (0 if for_code else work["pending_code"])
    if state == "failed":
        return None
    if for_review and status["review"]["is_running"]:
        return Busy("Reviewing", status["review"].get("left", 0))
    if state == "downloading":
        return Busy("Downloading the language models (220 MB, once)")
    if state != "ready":
        return Busy("Loading the language models")
    return Busy("Understanding", pending) if pending else None
