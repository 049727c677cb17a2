"""The page: filters above, the list, and beside it the entry in full."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_core.model.kinds import Kind
from becki_core.model.rows import Row
from becki_tui.phrases import plural
from becki_tui.screens.memory.filter_bar import FilterBar
from becki_tui.screens.memory.ledger import ledger_line, under_headings
from becki_tui.screens.memory.listing import Listing
from becki_tui.screens.page import Page
from becki_tui.widgets.choice import PROJECT_KEY, STEERING
from becki_tui.widgets.lists import Moved
from becki_tui.widgets.row_detail import RowDetail
from becki_tui.widgets.row_list import RowList
from becki_tui.widgets.rows import two_lines
from becki_tui.widgets.text import empty_state, failure, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_TYPING_SECONDS = 0.12
_ROWS_AHEAD = 15


class MemoryScreen(Page):
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add", tooltip="Remember something"),
        Binding("l", "view(True)", "Ledger", tooltip="Work through commitments and open loops"),
        Binding("l", "view(False)", "Entries", tooltip="Show all entries"),
        Binding("m", "whose", show=False, tooltip="Switch between mine and everyone's"),
        Binding("slash", "find", show=False, tooltip="Filter by a word"),
        Binding("K", "choose('kind')", show=False, tooltip="Filter by kind"),
        Binding("S", "choose('status')", show=False, tooltip="Filter by status"),
        Binding(PROJECT_KEY, "choose('project')", show=False, tooltip="Filter by project"),
        Binding("D", "choose('date')", show=False, tooltip="Filter by date"),
        Binding("V", "choose('vault')", show=False, tooltip="Filter by vault"),
        Binding("escape", "back", show=False, tooltip="Back to the list, then clear the filters"),
        *STEERING,
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._bar = FilterBar()
        self._list = RowList(self._draw)
        self._detail = RowDetail(classes="pane")
        self._listing: Listing | None = None
        self._is_fetching = self._is_outdated = False

    def compose_body(self) -> ComposeResult:
        yield self._bar
        with Container(id="panes"):
            yield self._list.add_class("pane")
            yield self._detail

    def on_mount(self) -> None:
        self._list.border_title, self._detail.border_title = text("Entries"), text("In full")
        self.watch(self._list, "scroll_y", self._keep_up, init=False)
        self.watch(self.app, "health", lambda: self._bar.offer_vaults(self.app.vaults))

    def reload(self) -> None:
        if self._is_fetching:
            self._is_outdated = True
            return
        self._renew()
        self.app.read(self, _projects, self._offer, lambda _: None, group="projects")

    def on_moved(self, event: Moved) -> None:
        self._detail.show(event.item)
        self._keep_up()

    def on_chip_changed(self) -> None:
        self._renew()

    def on_input_changed(self) -> None:
        self._renew(_TYPING_SECONDS)

    def on_input_submitted(self) -> None:
        self._list.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_ledger = self._bar.is_ledger
        if action == "view":
            return parameters != (is_ledger,)
        if parameters == ("vault",):
            return bool(self.app.vaults)
        if action == "choose":
            return not is_ledger or parameters[0] in ("kind", "project")
        return action != "whose" or is_ledger

    def action_add(self) -> None:
        from becki_tui.widgets.entry_form import EntryForm

        bar = self._bar
        kind = bar.kind.value or (Kind.COMMITMENT if bar.is_ledger else None)
        form = EntryForm(None, bar.project.value, kind, vault=bar.vault.value)
        self.app.push_screen(form, self._list.await_row)

    def action_view(self, is_ledger: bool) -> None:
        self._bar.show_view(is_ledger=is_ledger)
        self.set_focus(self._list)
        self.refresh_bindings()
        self._renew()

    def action_whose(self) -> None:
        self._bar.owner.chosen("" if self._bar.owner.value else "me")

    def action_find(self) -> None:
        self.set_focus(self._bar.words)

    def action_choose(self, name: str) -> None:
        getattr(self._bar, name).action_choose()

    def action_back(self) -> None:
        if self.focused is not self._list:
            self.set_focus(self._list)
        elif self._bar.is_set:
            self._bar.clear()
            self._renew()

    async def action_steer(self, action: str) -> None:
        await self._list.run_action(action)

    def _renew(self, delay: float = 0) -> None:
        listing, wanted = self._listing, self._bar.wanted
        if listing is None or listing.query != wanted:
            listing = Listing(wanted)
        in_sight = [row["row_id"] for row in self._list.in_sight] if listing.pages else []
        self._is_outdated = False
        self._fetch(lambda api: listing.renewed(api, in_sight), delay, is_renewal=True)

    def _keep_up(self) -> None:
        """With the user, who may be near the end, or back among rows that are out of date."""
        listing, in_sight = self._listing, [row["row_id"] for row in self._list.in_sight]
        if self._is_fetching or not (listing and in_sight):
            return
        if listing.fresh_from and listing.page_of(in_sight[:1]) < listing.fresh_from:
            self._renew()
        elif listing.has_more and in_sight[-1] in _last_ids(self._list.items):
            self._fetch(listing.extended)

    def _fetch(
        self, work: Callable[["Api"], Listing], delay: float = 0, *, is_renewal: bool = False
    ) -> None:
        def fetched(listing: Listing) -> None:
            self._is_fetching = False
            self._show(listing)
            if is_renewal:
                self._count(listing)
            self.call_after_refresh(self.reload if self._is_outdated else self._keep_up)

        self._is_fetching = True
        self.app.read(self, work, fetched, self._failed, group="rows", delay=delay)

    def _failed(self, error: BeckiError) -> None:
        self._is_fetching = False
        if self._listing and self._listing.query == self._bar.wanted:
            self.complain_if_news(error)
        else:
            # The rows of other filters would pass for these.
            self._listing = None
            self._entitle(None)
            way_on = empty_state("", "[b]ctrl+r[/] tries again.")
            self._list.show([], lines([failure(error), way_on]))
        if self._is_outdated:
            self.reload()

    def _show(self, listing: Listing) -> None:
        is_new = self._listing is None or self._listing.query != listing.query
        self._listing, rows = listing, listing.rows
        entries = under_headings(rows) if self._bar.is_ledger else rows
        self._list.show(entries, self._empty(), from_top=is_new)
        if is_new:
            self._entitle(None)

    def _count(self, listing: Listing) -> None:
        """After the rows, which a count of many would keep waiting."""
        self.workers.cancel_group(self, "count")
        if listing.has_more or listing.fresh_from:
            self.app.read(
                self,
                lambda api: api.count_entries(**listing.query),
                self._entitle,
                lambda _: None,
                group="count",
            )
        else:
            self._entitle(len(listing.rows))

    def _entitle(self, total: int | None) -> None:
        if self._bar.is_ledger:
            title = "Ledger" if total is None else f"{total:,} open"
        else:
            title = "Entries" if total is None else plural(total, "entry", "entries")
        self._list.border_title = text(title)

    def _offer(self, projects: dict[str, str]) -> None:
        self._bar.project.options = projects

    def _draw(self, row: Row) -> Content:
        bar = self._bar
        if bar.is_ledger:
            return ledger_line(
                row, has_owner=not bar.owner.value, has_project=not bar.project.value
            )
        return two_lines(row)

    def _empty(self) -> Content:
        bar = self._bar
        if bar.is_set:
            return empty_state("Nothing matches.", "[b]esc[/] clears the filters.")
        if bar.is_ledger:
            others = " [b]m[/] shows everyone's." * bool(bar.owner.value)
            return empty_state("Nothing is open.", f"[b]a[/] adds a commitment.{others}")
        return empty_state(
            "No entries yet.", "[b]a[/] remembers something. Projects ([b]5[/]) reads a repository."
        )


def _projects(api: "Api") -> dict[str, str]:
    return {"": "all projects"} | {name: name for name in api.list_projects()}


def _last_ids(rows: list[Row]) -> list[str]:
    return [row["row_id"] for row in rows[-_ROWS_AHEAD:]]
