"""One proposal at a time. A key acts at once here, and the server hears of each in order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from becki_core.client.waiting import Busy, scan_for_proposals
from becki_core.model.errors import BeckiError, ConflictError, NotFoundError
from becki_tui.phrases import plural
from becki_tui.printing.pages import page_findings
from becki_tui.screens.page import Page
from becki_tui.screens.review import wording
from becki_tui.screens.review.sides import Sides
from becki_tui.screens.review.wording import Proposal
from becki_tui.widgets.choice import PROJECT_KEY, Chip
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.frame import Link
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.rows import headline
from becki_tui.widgets.text import MUTED, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_TOOL = "becki_review_proposals"
_PAGE = 50
_EVERY_PROJECT = {"": "All projects"}
_PAST = {"approve": "approved", "reject": "rejected", "skip": "skipped", "undo": "undone"}


@dataclass(eq=False)
class _Step:
    action: str
    proposal: Proposal
    place: int
    is_refused: bool = False


class _Scanning(Message):
    def __init__(self, busy: Busy) -> None:
        super().__init__()
        self.busy = busy


class ReviewScreen(Page):
    CSS_PATH = "review.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "decide('approve')", "Approve", tooltip="Approve: close the older row"),
        Binding("n", "decide('reject')", "Reject", tooltip="Reject: change neither row"),
        Binding("s", "skip", "Skip", tooltip="Skip this one for now"),
        Binding("u", "undo", "Undo", tooltip="Take the last step back, and then the one before"),
        Binding("l", "scan", "Look now", tooltip="Look for proposals now"),
        Binding("d", "dismiss_all", "Dismiss all", tooltip="Set aside all that are listed"),
        Binding(PROJECT_KEY, "filter", show=False, tooltip="Filter by project"),
        Binding("escape", "unfilter", "All projects", show=False, tooltip="Every project's"),
        Binding("right", "move(1)", "Next", show=False, tooltip="The next proposal"),
        Binding("left", "move(-1)", "Previous", show=False, tooltip="The proposal before"),
        Binding("down,j", "scroll(1)", "Scroll", show=False, tooltip="Scroll both texts"),
        Binding("up,k", "scroll(-1)", show=False),
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._pending: ItemList[Proposal] = ItemList(_id, wording.in_a_line)
        self._pending.can_focus = False
        self._project = Chip("Proposals in", _EVERY_PROJECT, "", key=PROJECT_KEY)
        self._project.can_focus = False
        self._sides = Sides()
        # None until the server has told it.
        self._total: int | None = None
        self._problem: BeckiError | None = None
        self._steps: list[_Step] = []
        self._unanswered = 0
        self._keys: tuple[bool, ...] = ()
        self._busy: Busy | None = None

    def compose_body(self) -> ComposeResult:
        with HorizontalGroup(id="head"):
            yield Static(id="question")
            yield self._project
            yield Static(id="position")
        with Vertical(id="proposal"):
            yield Static(id="reason")
            yield self._sides
            yield Link(Content(), "screen.decide('approve')", "approve")
            yield Link(wording.rejecting(), "screen.decide('reject')", "reject")
            self._pending.add_class("pane").border_title = "Waiting, the likeliest first"
            yield self._pending
        yield Static(id="empty")
        yield Static(id="pages", classes="pane")
        yield Static(id="news")

    def on_mount(self) -> None:
        self.query_one("#pages").border_title = "Pages"
        self.watch(self.app, "health", self._draw)

    def reload(self) -> None:
        # The server's list is behind until it has answered, and each answer brings a reload.
        if not self._unanswered:
            project, wanted = self._project.value, self._place + _PAGE // 2
            self.app.read(self, lambda api: _fetch(api, project, wanted), self._take, self._failed)
            self.app.read(self, lambda api: api.list_projects(), self._offer, bool, group="names")

    def on_moved(self) -> None:
        self._draw()
        if len(self._pending.items) < min(self._total or 0, self._place + _PAGE // 4):
            self.reload()

    def on_chip_changed(self) -> None:
        self._total = None
        self._steps.clear()
        self._show([])
        self.reload()

    def on__scanning(self, message: _Scanning) -> None:
        if self._busy:
            self._busy = message.busy
            self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("decide", "skip", "move", "scroll", "dismiss_all"):
            return self._pending.current is not None
        return {"undo": bool(self._steps), "unfilter": self._project.is_set}.get(action, True)

    def action_decide(self, action: str) -> None:
        if (proposal := self._pending.current) is None:
            return
        step = _Step(action, proposal, self._place)

        def refused() -> None:
            step.is_refused = True
            if step in self._steps:
                # The next key may be on its way, meant for the proposal that is shown.
                self._put_back(step, is_shown=step is self._steps[-1])
                self._steps.remove(step)

        self._steps.append(step)
        self._take_out(proposal, is_closed=action == "approve")
        self._send(action, step, refused)

    def action_skip(self) -> None:
        if (proposal := self._pending.current) is None:
            return
        if self._total == 1:
            self.app.say("This is the only one.")
            return
        self._steps.append(_Step("skip", proposal, self._place))
        self.action_move(1)

    def action_undo(self) -> None:
        if not self._steps:
            return
        step = self._steps.pop()
        if step.action == "skip":
            self._pending.go_to(_id(step.proposal))
            self._draw()
            return

        def refused() -> None:
            self._take_out(step.proposal, is_closed=False)

        self._put_back(step, is_shown=True)
        self._send("undo", step, refused)

    def action_move(self, step: int) -> None:
        count = len(self._pending.items)
        # Round the ends only when all are here.
        if count == self._total or 0 <= self._place + step < count:
            self._pending.highlighted = (self._place + step) % count
        self._draw()

    def action_scroll(self, step: int) -> None:
        for pane in self._sides.panes:
            pane.scroll_relative(y=step, animate=False)

    def action_filter(self) -> None:
        self._project.action_choose()

    def action_unfilter(self) -> None:
        self._project.chosen("")

    def action_dismiss_all(self) -> None:
        project = self._project.value

        def dismissed(reply: dict[str, Any]) -> None:
            self.app.say(f"Dismissed {plural(reply['dismissed'], 'proposal')}.")

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self._steps.clear()
                self.app.write(
                    lambda api: api.tool(_TOOL, action="dismiss", project=project or None),
                    dismissed,
                )

        where = f" in {project}" * bool(project)
        question = f"Dismiss {plural(self._total or 0, 'proposal')}{where}?"
        detail = "No row changes, and Becki does not propose these again."
        self.app.push_screen(Confirm(question, detail, "Dismiss"), answered)

    def action_scan(self) -> None:
        def scan(api: "Api") -> int:
            before = api.status()["review"]["pending"]
            status = scan_for_proposals(api, lambda busy: self.post_message(_Scanning(busy)))
            return int(status["review"]["pending"] - before)

        def ended(outcome: int | BeckiError) -> None:
            self._busy = None
            if isinstance(outcome, BeckiError):
                self.app.complain(outcome)
            else:
                found = plural(outcome, "new proposal") if outcome > 0 else "nothing new"
                self.app.say(f"The review found {found}.")
                self.app.action_reload()
            self._draw()

        if not self._busy:
            self._busy = Busy("Looking")
            self.app.read(self, scan, ended, ended, group="scan")
            self._draw()

    @property
    def _place(self) -> int:
        return self._pending.highlighted or 0

    def _send(self, action: str, step: _Step, refused: Callable[[], None]) -> None:
        def send(api: "Api") -> None:
            # What the server refused is not to be undone: it may be another's decision.
            if not step.is_refused:
                api.tool(_TOOL, action=action, proposal_id=_id(step.proposal))

        def answered(error: BeckiError | None) -> None:
            self._unanswered -= 1
            if error:
                refused()
                is_stale = isinstance(error, ConflictError | NotFoundError)
                next_step = "Memory (key 3) shows both rows." if is_stale else error.next_step
                self.app.complain(BeckiError(f"Not {_PAST[action]}. {error.cause}", next_step))
                if action == "undo" and not is_stale:
                    self._steps.append(step)
                self._draw()

        self.workers.cancel_group(self, "read")
        self._unanswered += 1
        self.app.write(send, answered, answered)

    def _take(self, found: tuple[list[Proposal], int, list[str]]) -> None:
        self._problem, (proposals, self._total, findings) = None, found
        self.query_one("#pages", Static).update(lines(map(line, findings)))
        self.set_class(bool(findings), "-pages")
        self._show(proposals)

    def _offer(self, projects: list[str]) -> None:
        self._project.options = _EVERY_PROJECT | {name: name for name in projects}

    def _failed(self, error: BeckiError) -> None:
        self._problem = error
        if self._pending.current:
            self.complain_if_news(error)
        self._draw()

    def _take_out(self, proposal: Proposal, *, is_closed: bool) -> None:
        """With a row that is closed, the other proposals about it lapse."""

        def goes(own: Proposal) -> bool:
            ends = (own["older"]["row_id"], own["newer"]["row_id"])
            return _id(own) == _id(proposal) or (is_closed and proposal["older"]["row_id"] in ends)

        self._change([own for own in self._pending.items if not goes(own)])

    def _put_back(self, step: _Step, *, is_shown: bool) -> None:
        others = [own for own in self._pending.items if _id(own) != _id(step.proposal)]
        self._change([*others[: step.place], step.proposal, *others[step.place :]])
        if is_shown:
            self._pending.go_to(_id(step.proposal))
            self._draw()

    def _change(self, proposals: list[Proposal]) -> None:
        self._total = (self._total or 0) + len(proposals) - len(self._pending.items)
        self._show(proposals)

    def _show(self, proposals: list[Proposal]) -> None:
        self._pending.show(proposals)
        self._draw()

    def _draw(self) -> None:
        proposal = self._pending.current
        self.set_class(proposal is None, "-nothing")
        position = f"{self._place + 1:,} of {self._total:,}" if proposal else ""
        self.query_one("#position", Static).update(text(position, "bold $accent"))
        self.query_one("#question", Static).update(wording.question(proposal) if proposal else "")
        self.query_one("#news", Static).update(self._news())
        if proposal:
            self.query_one("#reason", Static).update(line(proposal["reason"], MUTED))
            self.query_one(".approve", Static).update(wording.approving(proposal))
            self._sides.show((proposal["older"], proposal["newer"]))
        else:
            self.query_one("#empty", Static).update(self._emptiness())
        # The footer is built anew each time, which takes longer than all the rest.
        if (keys := (proposal is None, bool(self._steps), self._project.is_set)) != self._keys:
            self._keys = keys
            self.refresh_bindings()

    def _emptiness(self) -> Content:
        if self._problem:
            return lines([failure(self._problem), text("ctrl+r tries again.", MUTED)])
        if self._total != 0:
            return text("Loading…", MUTED)
        review = self.app.health.status.get("review", {})
        return wording.nothing_pending(review, is_filtered=self._project.is_set)

    def _news(self) -> Content:
        review = self.app.health.status.get("review", {})
        if self._busy:
            return wording.progress(self._busy)
        if self._steps:
            last = self._steps[-1]
            said = text(f"{_PAST[last.action].title()}; u takes it back. ", "$secondary")
            return said + headline(last.proposal["older"]).stylize(MUTED)
        if review.get("is_running"):
            return wording.progress(Busy("Reviewing", review.get("left", 0)))
        if problem := review.get("problem"):
            return line(f"The last look could not finish. {problem.partition(': ')[2]}", "$warning")
        return Content()


def _id(proposal: Proposal) -> str:
    return str(proposal["proposal_id"])


def _fetch(api: "Api", project: str, wanted: int) -> tuple[list[Proposal], int, list[str]]:
    found: list[Proposal] = []
    findings: list[str] = []
    cursor = None
    while True:
        page = api.tool(_TOOL, project=project or None, limit=_PAGE, cursor=cursor)
        found += page["proposals"]
        findings += page_findings(page.get("pages", {}))
        if not (cursor := page.get("next_cursor")) or len(found) >= wanted:
            return found, page["total"], findings
