"""How each part of Becki is doing, and what to do about one that is unwell."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from textual import getters
from textual.content import Content
from textual.widgets import Static

from becki_tui.app.becki import BeckiApp
from becki_tui.app.pulse import Health
from becki_tui.phrases import plural
from becki_tui.widgets.text import MUTED, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

Json = dict[str, Any]

_WELL, _IDLE, _BUSY = ("✓", "$success"), ("○", MUTED), ("◐", "$secondary")
_DOUBTFUL, _UNWELL = ("!", "$warning"), ("✗", "$error")
_UNKNOWN = "not known while the server is away"


class _State(NamedTuple):
    look: tuple[str, str]
    words: str
    next_step: str = ""


class HealthPane(Static):
    app = getters.app(BeckiApp)

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.border_title = "Health"
        self._folders: list[Json] = []

    def on_mount(self) -> None:
        self.watch(self.app, "health", self._draw)

    def on_resize(self) -> None:
        self._draw()

    def reload(self) -> None:
        def take(folders: list[Json]) -> None:
            self._folders = folders
            self._draw()

        self.app.read(self, _watched_folders, take, lambda _: None)

    def _draw(self) -> None:
        health = self.app.health
        if not (health.status or health.problem):
            self.update(text("Reaching the server…", MUTED))
            return
        states = {
            "Server": _server(health),
            "Agent": _agent(health, self._folders),
            "Models": _State(_IDLE, _UNKNOWN) if health.problem else _models(health.status),
            "Backlog": _State(_IDLE, _UNKNOWN) if health.problem else _backlog(health.status),
            "Outbox": _outbox(health.outbox),
        }
        is_roomy = self.screen.has_class("-wide") or self.screen.has_class("-tall")
        self.update(lines(_in_full(states) if is_roomy else _in_brief(states)))


def _in_full(states: dict[str, _State]) -> Iterator[Content]:
    for name, state in states.items():
        yield _mark(state) + text(f"{name:<9}") + line(state.words, MUTED)
        if state.next_step:
            yield text(" " * 11) + line(state.next_step, state.look[1])


def _in_brief(states: dict[str, _State]) -> Iterator[Content]:
    """Those that have nothing to tell share a line."""
    quiet = []
    for name, state in states.items():
        if state.look in (_WELL, _IDLE):
            quiet.append(_mark(state) + text(name, MUTED))
        else:
            # The next step must not be what is cut off.
            room = max(64 - len(state.next_step), 24)
            words = line(state.words, MUTED).truncate(room, ellipsis=True)
            step = line(state.next_step, state.look[1])
            yield Content.assemble(_mark(state), text(f"{name:<9}"), words, "  ", step)
    if quiet:
        yield Content("   ").join(quiet)


def _mark(state: _State) -> Content:
    return text(f"{state.look[0]} ", f"bold {state.look[1]}")


def _watched_folders(api: "Api") -> list[Json]:
    from becki_core.agent.projects import describe

    return [folder for folder in describe(api.home)["projects"] if folder["on"]]


def _server(health: Health) -> _State:
    if health.problem and health.problem.http_status == 401:
        return _State(_UNWELL, "refuses the token", "Sign in, in Settings (key 8).")
    if health.problem:
        return _State(_UNWELL, health.problem.cause, "ctrl+r tries again.")
    where = f"at {health.hosted_at.split('://')[-1]}" if health.hosted_at else "on this machine"
    return _State(_WELL, f"running {where}")


def _agent(health: Health, folders: list[Json]) -> _State:
    if health.is_paused:
        return _State(_DOUBTFUL, "paused; nothing is stored", "Resume in Settings (key 8).")
    if not folders:
        return _State(_IDLE, "watches no folder; add one in Projects (key 5)")
    if not health.has_agent:
        return _State(_UNWELL, "stopped; new commits are not read", "ctrl+r starts it.")
    if ailing := [folder["project"] for folder in folders if "problem" in folder]:
        return _State(_DOUBTFUL, f"cannot read {', '.join(ailing)}", "Projects (key 5) says why.")
    if reading := [own for own in folders if "reading" in own]:
        return _State(_BUSY, f"reading {', '.join(own['project'] for own in reading)}")
    return _State(_WELL, f"watching {plural(len(folders), 'folder')}")


def _models(status: Json) -> _State:
    models, llm = status["models"], status.get("llm", {})
    if "problem" in models:
        return _State(_UNWELL, models["problem"], "Run the doctor, in Settings (key 8).")
    if models["state"] != "ready":
        return _State(_BUSY, f"{models['state']}; search goes by words meanwhile")
    if "problem" in llm:
        return _State(_DOUBTFUL, f"the LLM: {llm['problem']}", "See Settings (key 8).")
    if left := models.get("reembedding"):
        return _State(_BUSY, f"changed; {plural(left, 'row')} to embed anew")
    return _State(_WELL, f"ready, with {llm['model']}" if llm else "ready")


def _backlog(status: Json) -> _State:
    work = status["work"]
    if work["failed"]:
        failed = f"{plural(work['failed'], 'row')} found by words alone"
        return _State(_DOUBTFUL, failed, "The server's next start tries again.")
    if work["pending"]:
        return _State(
            _BUSY, f"{plural(work['pending'], 'row')} to understand; found by words meanwhile"
        )
    return _State(_WELL, "all is understood")


def _outbox(counts: dict[str, int]) -> _State:
    if parked := counts.get("parked"):
        return _State(_UNWELL, f"{plural(parked, 'item')} refused", "Settings (key 8) says why.")
    if waiting := counts.get("waiting"):
        return _State(_BUSY, f"{plural(waiting, 'item')} to send when the server answers")
    if elsewhere := counts.get("elsewhere"):
        kept = f"{plural(elsewhere, 'item')} for another server"
        return _State(_DOUBTFUL, kept, "Settings (key 8) lists them.")
    return _State(_WELL, "empty")
