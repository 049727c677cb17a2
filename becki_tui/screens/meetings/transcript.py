"""A meeting's turns, and naming who spoke them."""

from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_core.model.meetings import YOU
from becki_core.model.rows import Row
from becki_tui.phrases import stopwatch
from becki_tui.screens.meetings.meeting_list import Meeting
from becki_tui.widgets.dialogs import Prompt
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import MUTED, empty_state, failure, line, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_COLOURS = ("$secondary", "$accent", "$success", "$warning")
# While it grows, all of it would be laid out again for every sentence.
_LIVE_TURNS = 100
_EMPTY = {
    "recording": empty_state("Listening.", "Words appear here a few seconds after they are said."),
    "transcribing": empty_state("Transcribing.", "This goes on if you close the app."),
}


class Turn(NamedTuple):
    number: int
    start: float
    speaker: str
    colour: str
    words: str


class Transcript(ItemList[Turn]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "name", "Name speaker", tooltip="Name this speaker in the whole meeting"),
        Binding("c", "correct", "Wrong speaker", tooltip="Give only this turn to someone else"),
    ]

    def __init__(self) -> None:
        super().__init__(lambda turn: turn.number, _draw)
        self.add_class("-wrapped")
        self._meeting: Meeting = {}

    def present(self, meeting: Meeting, *, from_top: bool) -> None:
        follows = from_top or not self.items or self.current is self.items[-1]
        self._meeting, is_live = meeting, meeting["state"] == "recording"
        others = [name for name in meeting["speakers"] if name != YOU]
        colours = {name: _COLOURS[at % len(_COLOURS)] for at, name in enumerate(others)}
        turns = [
            Turn(at, own["start"], name, colours.get(name, "$primary"), own["text"])
            for at, own in enumerate(meeting["turns"], 1)
            for name in [own["speaker"]]
        ]
        empty = _EMPTY.get(meeting["state"], text("Nothing was said.", MUTED))
        if "failure" in meeting:
            empty = failure(BeckiError.from_json(meeting["failure"]))
        self.show(turns[-_LIVE_TURNS:] if is_live else turns, empty, from_top=from_top)
        if is_live and follows and turns:
            self.go_to(turns[-1].number)

    def go_to_quote(self, row: Row) -> None:
        start = datetime.fromisoformat(self._meeting["started_at"])
        seconds = (datetime.fromisoformat(row["occurred_at"]) - start).total_seconds()
        ref = row["source"]["ref"] if "source" in row else ""
        # Times are whole seconds, and some transcripts have none.
        near = [turn for turn in self.items if abs(turn.start - seconds) <= 1]
        named = [turn for turn in near if str(turn.number - 1) == ref]
        for turn in (named or near)[:1]:
            self.go_to(turn.number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("name", "correct"):
            return True
        is_whole = self._meeting.get("state") in ("local", "stored")
        return is_whole and bool(self.current and (self.current.speaker or action == "correct"))

    def action_name(self) -> None:
        assert self.current
        speaker = self.current.speaker
        hint = 'Their commitments follow. "me" is you, and another speaker\'s name joins the two.'
        title = "Who was at the microphone?" if speaker == YOU else f"Who is {speaker}?"
        self._ask(title, hint, speaker, [])

    def action_correct(self) -> None:
        assert self.current
        self._ask("Who said this?", line(self.current.words).plain, None, [self.current.number])

    def _ask(self, title: str, hint: str, speaker: str | None, turns: list[int]) -> None:
        from becki_core.meetings.library import label_speaker

        meeting = self._meeting

        def label(api: "Api", name: str) -> Meeting:
            return label_speaker(api, meeting["meeting_id"], name, speaker=speaker, turns=turns)

        self.app.push_screen(Prompt(title, label, hint=hint, suggestions=meeting["speakers"]))


def _draw(turn: Turn) -> Content:
    speaker = line(turn.speaker, f"bold {turn.colour}") + "  " if turn.speaker else ""
    return text(f"{stopwatch(turn.start)} ", MUTED) + speaker + text(turn.words)
