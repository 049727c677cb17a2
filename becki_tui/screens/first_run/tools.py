"""The third step: connecting the AI tools that are found. Never the standing authorization."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from becki_core.model.errors import BeckiError
from becki_tui.phrases import short_path
from becki_tui.screens.first_run.step import Offer, Offers, Step
from becki_tui.widgets.text import MUTED, column, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

Json = dict[str, Any]

_SKILLS = Offer("+skills", "Skills", "How to use Becki well, for every tool above")
_RULES = Offer("+rules", "Rules", "A block in the ticked tools' rules: when to use it")
_STATES = {"connected": "is connected already", "broken": "has a settings file that cannot be read"}


class ToolsStep(Step):
    TITLE = "AI tools"
    HEADING = "Connect your AI tools."
    INTRODUCTION = "Each gets Becki's MCP server, and a start-up hook if it takes one."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy the snippet", tooltip="Copy the MCP snippet, for any other tool")
    ]

    def compose_step(self) -> ComposeResult:
        self._offers, self._words = Offers(), Static()
        self._report = VerticalScroll(self._words)
        self._snippet = ""
        self._is_busy = False
        yield self._offers
        yield self._report

    def arrive(self) -> None:
        self._tell(None)
        self._is_busy = True
        self.app.read(self, _find, self._offer, self._fail)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._snippet)
        self.app.say("The MCP snippet is copied.")

    def proceed(self) -> None:
        if self._is_busy:
            return
        unticked = {str(own.key) for own in self._offers.items if not own.is_on}
        if self._report.display or len(unticked) == len(self._offers.items):
            self.finish()
            return
        self._is_busy = True
        self.remark(text("Connecting…", MUTED))
        self.app.write(lambda api: _connect(api, unticked), self._show_results, self._fail)

    def _fail(self, error: BeckiError) -> None:
        self._is_busy = False
        self.remark(error)

    def _tell(self, words: Content | None) -> None:
        """In place of the list."""
        self._is_busy = False
        self.remark(None)
        self._words.update(words or "")
        self._report.display, self._offers.display = words is not None, words is None
        if self.display:
            (self._offers if words is None else self._report).focus()

    def _offer(self, found: Json) -> None:
        self._is_busy, self._snippet = False, json.dumps(found["mcp"], indent=2, ensure_ascii=False)
        if tools := found["clients"]:
            offers = [
                Offer(
                    own["name"], own["title"], _STATES.get(own["state"]) or short_path(own["file"])
                )
                for own in tools
            ]
            self._offers.offer([*offers, Content(), _SKILLS, _RULES])
        else:
            said = text("None was found. ", "bold") + "Add this to your tool's MCP settings:"
            self._tell(lines([said, text(self._snippet, "$secondary")]))

    def _show_results(self, done: Json) -> None:
        self._tell(lines(_results(done)))
        if any(own["changes"] for own in done["changed"]):
            self.remark(text("Restart any of them that is running.", MUTED))


def _find(api: "Api") -> Json:
    from becki_core.connect.first_run import found_clients
    from becki_core.connect.machine import Machine
    from becki_core.connect.parts import mcp_snippet

    machine = Machine.here(api.connection.settings)
    return {"clients": found_clients(machine), "mcp": mcp_snippet(machine)}


def _connect(api: "Api", unticked: set[str]) -> Json:
    from becki_core.connect.first_run import add_lacking_rules, connect_found, found_clients
    from becki_core.connect.machine import Machine
    from becki_core.connect.own_skills.offers import install_all

    machine = Machine.here(api.connection.settings)
    return {
        "changed": connect_found(machine, but=unticked),
        "skills": [] if _SKILLS.key in unticked else install_all(api)["folders"],
        "rules": [] if _RULES.key in unticked else add_lacking_rules(machine, but=unticked),
        "clients": [own for own in found_clients(machine) if own["name"] not in unticked],
    }


def _results(done: Json) -> Iterator[Content]:
    changed = {own["name"]: own for own in done["changed"]}
    rows = [
        (
            own["title"],
            "connected" if own["state"] == "connected" else "left as it was",
            own | changed.get(own["name"], {}),
        )
        for own in done["clients"]
    ]
    rows += [("Skills", f"in {short_path(own['folder'])}", own) for own in done["skills"]]
    rows += [("Rules", f"in {short_path(own['file'])}", own) for own in done["rules"]]
    width = max((len(name) for name, _, _ in rows), default=0)
    for name, outcome, result in rows:
        named = column(name, width, "bold")
        if problem := result.get("problem"):
            yield text("✗ ", "$error") + named + failure(BeckiError.from_json(problem))
        else:
            yield text("✓ ", "$success") + named + line(outcome, MUTED)
        yield from (text(f"  {note}", "$warning") for note in result.get("notes", []))
    if not rows:
        yield text("There was nothing to change.", MUTED)
