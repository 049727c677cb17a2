"""The list of meetings, and what can be done to one as a whole."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from becki_tui.phrases import ago, in_vault, plural, stopwatch, vault_of
from becki_tui.widgets.dialogs import Confirm, Prompt
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import MUTED, dotted, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

Meeting = dict[str, Any]

_STATES = {
    "recording": text("● recording", "bold $error"),
    "transcribing": text("transcribing", "$secondary"),
    "failed": text("failed", "$error"),
    "local": text("not in the vault", "$warning"),
}


class MeetingList(ItemList[Meeting]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Open", tooltip="Go to this meeting's items and transcript"),
        Binding("m", "move", "Project", tooltip="Move this meeting, with its items, to a project"),
        Binding("M", "share", show=False, tooltip="Move this meeting to another vault"),
        Binding("e", "rename", "Rename", tooltip="Give this meeting another title"),
        Binding("d", "delete", "Delete", tooltip="Forget this meeting, its items and its audio"),
    ]

    def __init__(self) -> None:
        super().__init__(lambda own: own["meeting_id"], _draw)
        self.projects: list[str] = []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "share":
            return bool(self.app.vaults and self.current and self.current.get("source_id"))
        if action == "delete":
            return self.current is not None and self.current["state"] != "recording"
        return action not in ("select", "move", "rename") or self.current is not None

    def action_move(self) -> None:
        from becki_core.meetings.library import move_meeting

        hint = "Its items go with it. A new name makes a new project."
        work = self._on_current(move_meeting)
        prompt = Prompt(
            "Move to a project", work, hint=hint, verb="Move", suggestions=self.projects
        )
        self.app.push_screen(prompt)

    def action_share(self) -> None:
        from becki_tui.widgets.moving import move_by_hand

        assert self.current
        what = lines([title_of(self.current), text("Its transcript and items go, but no audio.")])
        move_by_hand(self.app, self.current["source_id"], what, vault_of(self.current))

    def action_rename(self) -> None:
        from becki_core.meetings.library import rename_meeting

        assert self.current
        work = self._on_current(rename_meeting)
        self.app.push_screen(Prompt("Title", work, value=self.current["title"]))

    def action_delete(self) -> None:
        from becki_core.meetings.library import delete_meeting

        assert self.current
        meeting_id = self.current["meeting_id"]

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self.app.write(
                    lambda api: delete_meeting(api, meeting_id), lambda _: self.app.say("Deleted.")
                )

        goes = "Its transcript and audio go, and its items, kept or not. This cannot be undone."
        detail = lines([title_of(self.current), Content(), text(goes)])
        self.app.push_screen(Confirm("Delete this meeting?", detail, "Delete"), answered)

    def _on_current(
        self, change: Callable[["Api", str, str], Meeting]
    ) -> Callable[["Api", str], Meeting]:
        assert self.current
        meeting_id = self.current["meeting_id"]
        return lambda api, value: change(api, meeting_id, value)


def title_of(meeting: Meeting) -> Content:
    return line(meeting["title"] or "Untitled meeting")


def _draw(meeting: Meeting) -> Content:
    waiting, is_over = meeting["to_review"], meeting["state"] != "recording"
    facts = [
        _STATES.get(meeting["state"]),
        text(plural(waiting, "new item"), "$accent") if waiting else None,
        text(ago(meeting["started_at"]), MUTED) if is_over else None,
        line(meeting["project"], MUTED),
        line(in_vault(meeting), "$secondary"),
        text(stopwatch(meeting["seconds"]), MUTED) if is_over and meeting["seconds"] else None,
    ]
    return lines([title_of(meeting), dotted(facts)])
