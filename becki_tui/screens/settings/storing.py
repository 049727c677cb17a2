"""What is stored and what is not: the pause, the service, ignore rules and the outbox."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from becki_core.agent.ignoring import as_rule, set_ignored
from becki_core.client.api import Json
from becki_core.model.errors import BeckiError
from becki_core.model.rules import Rules
from becki_tui.phrases import ago, describe_queued, short_path
from becki_tui.screens.board import DOUBT, FAULT, NO_MARK, Item, done, fact
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.text import MUTED, failure, line, text
from becki_tui.widgets.tick import Tick, tick

PAUSE = "pause"
_KINDS = {
    "path": "A path as in .gitignore, or a whole one: private/, *.env, ~/clients",
    "pattern": "A regular expression over the text, in any case.",
}
_QUEUED = {
    "waiting": (NO_MARK, text("waiting", MUTED), "It is sent when the server answers."),
    "parked": (FAULT, text("refused", "$error"), "Retry it once the cause is mended, or drop it."),
    "elsewhere": (DOUBT, text("elsewhere", "$warning"), "It waits for a server not in use now."),
}


def pause_item(rules: Rules) -> Item:
    state = text("paused", "$warning") if rules.paused else text("off", MUTED)
    details = [
        text("While paused, nothing is stored, from any machine or tool. Asking still works."),
        text("Resuming catches up on the commits and notes of that time.", MUTED),
    ]
    return Item(PAUSE, tick(rules.paused), "Pause", state, details, ["pause"])


def tell_pause(reply: Json) -> Content:
    later = " Other machines and web tools follow once the server is back." * reply["queued"]
    return done(("Paused." if reply["paused"] else "Storing again.") + later)


def service_item(service: Json | BeckiError) -> Item:
    name = "Start at login"
    if isinstance(service, BeckiError):
        return Item("service", NO_MARK, name, text("not here", MUTED), [failure(service)])
    is_on = service["installed"]
    on = text("running", "$success") if service["running"] else text("not running", "$warning")
    details = [
        text(f"Has {service['manager']} start the agent, which reads your folders, at each login."),
        fact("Its file", short_path(service["path"])) if is_on else None,
    ]
    state = on if is_on else text("off", MUTED)
    return Item("service", tick(is_on), name, state, details, ["service"], "", service)


def ignore_items(rules: Rules) -> Iterator[Item]:
    for kind, values in (("path", rules.paths), ("pattern", rules.patterns)):
        for value in values:
            details = [text(value, "bold"), text(_KINDS[kind], MUTED)]
            facts, actions = {"kind": kind, "value": value}, ["ignore", "unignore"]
            state = text(kind, MUTED)
            yield Item(f"{kind} {value}", NO_MARK, value, state, details, actions, "", facts)
    details = [
        text("What matches a rule is kept out from then on, on every machine and for web tools."),
        text("What is stored already stays. Projects (key 5) switches a whole project off.", MUTED),
    ]
    plus = text(" + ", "$primary")
    yield Item("ignore", plus, "Add a rule", Content(), details, ["ignore"], "ignore")


def outbox_items(items: list[Json]) -> Iterator[Item]:
    for item in items:
        mark, state, meaning = _QUEUED[item["state"]]
        is_elsewhere = item["state"] == "elsewhere"
        details = [
            text(item["problem"], "$error") if "problem" in item else None,
            text(meaning),
            line(describe_queued(item), "$secondary"),
            fact("Project", item["project"]) if "project" in item else None,
            fact("Server", item["server"]) if is_elsewhere else None,
            fact("Queued", ago(item["queued_at"])),
        ]
        actions = ["retry"] * (not is_elsewhere or "arguments" in item) + ["drop"]
        name = describe_queued(item)
        yield Item(f"outbox {item['id']}", mark, name, state, details, actions, "", item)


class IgnoreForm(Dialog[Rules]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, vault: str | None = None) -> None:
        where = f" of {vault}" if vault else ""
        super().__init__(f"Keep out{where} whatever matches", "Add")
        self._vault = vault
        self._rule = Input()
        self._is_pattern = Tick("It is a pattern over the text, not a path", classes="apart")
        self._hint = Static(text(_KINDS["path"]), classes="label")

    def compose_fields(self) -> ComposeResult:
        yield from (self._hint, self._rule, self._is_pattern)

    def on_checkbox_changed(self) -> None:
        self._hint.update(text(_KINDS[self._kind]))
        self.set_focus(self._rule)

    def action_accept(self) -> None:
        if typed := self._rule.value.strip():
            kind = self._kind
            self.save(
                lambda api: set_ignored(api, kind, as_rule(kind, typed), self._vault, on=True)
            )
        else:
            self.remark(text("Type a rule first, or press esc.", "$warning"))

    @property
    def _kind(self) -> str:
        return "pattern" if self._is_pattern.value else "path"
