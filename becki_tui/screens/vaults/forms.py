"""Making a vault, and wording a routing rule."""

from textual.app import ComposeResult
from textual.widgets import Input, Static

from becki_core.agent import vaults
from becki_core.client.api import Api, Json
from becki_core.model.routes import RouteKind
from becki_tui.phrases import SEAL_MEANS
from becki_tui.widgets.choice import Chip
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.fields import suggesting
from becki_tui.widgets.moving import preview_route
from becki_tui.widgets.text import text
from becki_tui.widgets.tick import Tick

_PROJECT = "project"
# What each is called, and how it is written.
_KINDS = {
    _PROJECT: ("by name", "One project, by its name."),
    RouteKind.REMOTE: ("by remote", "A repository's remote, or its start: github.com/acme"),
    RouteKind.FOLDER: ("by folder", "Every project in or below a folder: ~/clients/acme"),
    RouteKind.PATTERN: ("by pattern", "Names or remotes, with * and ?: acme-*"),
}


class VaultForm(Dialog[Json]):
    def __init__(self) -> None:
        super().__init__("Make a vault", "Make it")
        self._called = Input(placeholder="Its name, such as a team's or a client's")
        self._sealed = Tick("Sealed", classes="apart")

    def compose_fields(self) -> ComposeResult:
        yield from (self._called, self._sealed, Static(text(SEAL_MEANS), classes="label"))

    def action_accept(self) -> None:
        sealed = self._sealed.value
        if name := self._called.value.strip():
            self.save(lambda api: vaults.change(api, "create", name=name, sealed=sealed))
        else:
            self.remark(text("Give it a name first.", "$warning"))


class RouteForm(Dialog[Json]):
    """Gives the preview. Nothing has changed yet."""

    def __init__(self, vault: str) -> None:
        super().__init__(f"Which projects go to {vault}?", "Preview")
        self._vault, self._projects = vault, suggesting([])
        self._hint, self._value = Static(classes="label"), Input()
        names = {str(kind): name for kind, (name, _) in _KINDS.items()}
        self._kind = Chip("Choose projects", names, _PROJECT).add_class("apart")

    def compose_fields(self) -> ComposeResult:
        yield from (self._hint, self._value, self._kind)

    def on_mount(self) -> None:
        def suggest(names: list[str]) -> None:
            self._projects = suggesting(names)
            self._follow_kind()

        self._follow_kind()
        self.app.read(self, Api.list_projects, suggest, lambda _: None)

    def on_chip_changed(self) -> None:
        self._follow_kind()
        self.set_focus(self._value)

    def action_accept(self) -> None:
        kind, typed = self._kind.value, self._value.value.strip()

        def look(api: Api) -> Json:
            if kind == _PROJECT:
                return preview_route(api, self._vault, RouteKind.PATTERN, api.find_project(typed))
            return preview_route(api, self._vault, kind, vaults.as_route(kind, typed))

        if typed:
            self.save(look, "Looking")
        else:
            self.remark(text("Type something first, or press esc.", "$warning"))

    def _follow_kind(self) -> None:
        self._hint.update(text(_KINDS[self._kind.value][1]))
        self._value.suggester = self._projects if self._kind.value == _PROJECT else None
