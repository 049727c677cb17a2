"""Stating an entry, correcting one, or wording the one that replaces it."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.content import Content
from textual.widgets import Input, TextArea

from becki_core.agent.vaults import vaults_beside_default
from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.kinds import ENTRY_KINDS, TASK_KINDS, Kind
from becki_core.model.rows import Row
from becki_tui.phrases import describe_place, harmless, label, vault_of
from becki_tui.widgets.choice import Chip
from becki_tui.widgets.dialogs import Confirm, Dialog
from becki_tui.widgets.fields import labelled, suggesting
from becki_tui.widgets.hints import Hints, hints_in
from becki_tui.widgets.text import MUTED, line, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_ROUTED = {"": "where the project's memory goes"}
KIND_NAMES = {str(kind): label(kind) for kind in ENTRY_KINDS}


class EntryForm(Dialog[Row]):
    """Gives the saved row. One that is only queued has none yet."""

    AUTO_FOCUS = "#content"

    def __init__(
        self,
        row: Row | None = None,
        project: str | None = None,
        kind: str | None = None,
        *,
        replacing: bool = False,
        vault: str = "",
    ) -> None:
        """With `replacing`, what is written is a new entry that supersedes `row`."""
        title = "What holds now" if replacing else "Correct this entry" if row else "Remember"
        super().__init__(title, "Supersede" if replacing else "Save")
        self._row, self._is_replacing = row, replacing
        self._reply: dict[str, Any] = {}
        self._kind = Chip("Kind", KIND_NAMES, kind or str(Kind.FACT))
        self._vault = Chip("Vault", _ROUTED, vault, widest=40)
        self._texts = {
            "content": _area("content", "One thing, written to make sense alone."),
            "why": _area("why", "The reason; for a dead end, how it failed."),
        }
        self._inputs = {
            "project": Input(line(project or "").plain, "None", id="project"),
            "owner": Input(placeholder="You", id="owner"),
            "due": Input(placeholder="Friday, 2026-03-02…", id="due"),
        }
        self._first = self._values()
        self._is_whole = row is None
        # Of a page, which others may be writing too.
        self._base_version: int | None = None

    def compose_fields(self) -> ComposeResult:
        yield self._texts["content"]
        yield labelled({"Why": self._texts["why"]})
        yield labelled({"Kind": self._kind, "Project": self._inputs["project"]})
        if self._row is None and self.app.vaults:
            self._vault.options = _ROUTED | {name: name for name in self.app.vaults}
            yield labelled({"Vault": self._vault})
        yield labelled({"Owner": self._inputs["owner"], "Due": self._inputs["due"]}, "task")

    def on_mount(self) -> None:
        self.on_chip_changed()
        self.app.read(self, _projects, self._suggest, lambda _: None, group="projects")
        if self._row and self._row.get("truncated"):
            self._fetch_whole(self._row["row_id"])
        elif self._row:
            self._fill(self._row)

    def on_chip_changed(self) -> None:
        values = self._values()
        is_task = values["kind"] in TASK_KINDS or values["owner"] or values["due"]
        self.query_one("#task").display = bool(is_task)

    def action_accept(self) -> None:
        values, row = self._values(), self._row
        changed = {name: value for name, value in values.items() if value != self._first[name]}
        if row and not self._is_whole:
            self._fetch_whole(row["row_id"])
        elif not values["content"]:
            self.remark(text("Write what is to be remembered, or press esc.", "$warning"))
        elif row and changed.get("project") == "":
            self.remark(text("An entry can move to another project, but not to none.", "$warning"))
        elif row and self._is_replacing and not changed:
            self.remark(text("It says the same as before. Change the wording.", "$warning"))
        elif row is None or self._is_replacing:
            self.save(lambda api: self._state(api, values))
        elif changed:
            based = {"row_id": row["row_id"], "base_version": self._base_version}
            self.save(lambda api: api.tool("becki_update", **based, **changed)["row"])
        else:
            self.dismiss(row)

    def remark(self, words: Content | BeckiError | None) -> None:
        if isinstance(words, BeckiError) and words.row and self._base_version:
            self._base_version, area = words.row["version"], self._texts["content"]
            heading = f"======= Version {self._base_version}, written meanwhile ======="
            area.insert(f"\n\n{heading}\n\n{_editable(words.row['content'])}", area.document.end)
            words = text("It has changed meanwhile. Merge the two texts, and save.", "$warning")
        super().remark(words)

    @property
    def has_draft(self) -> bool:
        return self._values() != self._first

    def action_cancel(self) -> None:
        if not self.has_draft:
            self.dismiss(None)
            return

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self.dismiss(None)

        fate = (
            "It is on its way, and may still be saved." if self._is_saving else "It is not saved."
        )
        self.app.push_screen(Confirm("Discard what you typed?", fate, "Discard"), answered)

    def dismiss(self, result: Row | None = None) -> AwaitComplete:
        closing = super().dismiss(result)
        reply, self._reply = self._reply, {}
        if reply.get("status") == "queued":
            self.app.say(f"Queued. {reply['note']}")
        elif result and (hints := hints_in(reply)):
            self.app.push_screen(Hints(result, hints))
        elif reply:
            verb = "Remembered" if reply["status"] == "stored" else "Already remembered"
            self.app.say(f"{verb}{describe_place(reply)}. {reply.get('note', '')}".strip())
        return closing

    def _state(self, api: "Api", values: dict[str, str]) -> Row:
        given: dict[str, Any] = {name: value for name, value in values.items() if value}
        older = self._row
        if older:
            # An outbox could send the entry later, but not what it supersedes.
            older = api.tool("becki_why", row_id=older["row_id"])["row"]
            given |= {name: older.get(name) for name in ("tags", "to")}
            given["paths"] = None if "source" in older else older.get("paths")
            # An entry is replaced only by one of its own vault. The personal one is named only
            # if it must be, as no rule would then move the newer entry with the older.
            projects = [given["project"]] if "project" in given else []
            if "vault" in older or vaults_beside_default(api, *projects):
                given["vault"] = vault_of(older)
        reply = api.tool("becki_ingest", **given)
        if reply["status"] == "ignored":
            raise InvalidInputError("It was not stored.", reply.get("note", "Word it another way."))
        if older and "row_id" not in reply:
            reply["note"] += " The older entry stands until you supersede it again."
        elif older:
            api.tool("becki_resolve", row_id=older["row_id"], superseded_by=reply["row_id"])
            reply = {key: value for key, value in reply.items() if not key.startswith("may_")}
        self._reply = reply
        if "row_id" in reply:
            with suppress(BeckiError):
                return cast(Row, api.tool("becki_why", row_id=reply["row_id"])["row"])
        return cast(Row, None)

    def _fetch_whole(self, row_id: str) -> None:
        def fetch(api: "Api") -> Row:
            return cast(Row, api.tool("becki_why", row_id=row_id)["row"])

        self.query_one(".fields").disabled = True
        self.remark(text("Fetching the whole text…", MUTED))
        self.app.read(self, fetch, self._fill, self.remark)

    def _fill(self, row: Row) -> None:
        fields = cast(dict[str, str], row)
        for name, area in self._texts.items():
            area.load_text(_editable(fields.get(name, "")))
            area.move_cursor(area.document.end)
        for name, field in self._inputs.items():
            field.value = line(fields.get(name, "")).plain
        self._kind.set(row["kind"])
        if row["kind"] == Kind.PAGE and not self._is_replacing:
            self._base_version = row.get("version")
        self._first, self._is_whole = self._values(), True
        self.query_one(".fields").disabled = False
        self.set_focus(self._texts["content"])
        self.on_chip_changed()
        self.remark(None)

    def _suggest(self, projects: tuple[str | None, list[str]]) -> None:
        here, names = projects
        field = self._inputs["project"]
        field.suggester = suggesting(names)
        if here and (self._row is None or self._is_replacing):
            field.placeholder = line(here).plain

    def _values(self) -> dict[str, str]:
        texts = {name: area.text.strip() for name, area in self._texts.items()}
        inputs = {name: field.value.strip() for name, field in self._inputs.items()}
        return texts | inputs | {"kind": self._kind.value, "vault": self._vault.value}


def _projects(api: "Api") -> tuple[str | None, list[str]]:
    """The one that an entry goes to if none is named, and all."""
    workplace = api.connection.workplace
    return workplace.project.name if workplace else None, api.list_projects()


def _editable(words: str) -> str:
    return "\t".join(map(harmless, words.split("\t")))


def _area(name: str, placeholder: str) -> TextArea:
    return TextArea(id=name, placeholder=placeholder, highlight_cursor_line=False)
