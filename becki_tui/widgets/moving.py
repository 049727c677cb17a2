"""Sending memory to another vault, once the user has seen what goes and who will see it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.content import Content

from becki_core.agent import vaults
from becki_core.client.api import Api, Json
from becki_core.model.routes import RouteKind
from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import describe_moving, describe_readers, describe_route
from becki_tui.widgets.choice import Choice
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.text import line, lines, text

T = TypeVar("T")


def preview_route(api: Api, vault: str, kind: str, value: str) -> Json:
    preview = vaults.route(api, vault, kind, value, confirmed=False)
    return preview | {"readers": _readers(api, preview["vault"])}


def offer_route(app: BeckiApp, preview: Json | None) -> None:
    if not preview:
        return
    vault, kind, value = preview["vault"], preview["kind"], preview["value"]
    detail = [
        line(f"From now on {vault} takes the memory of {describe_route(preview)}.", "bold"),
        text(preview["readers"], "$warning"),
        Content(),
        *map(line, describe_moving(preview["projects"])),
    ]
    is_moving = any(own["contents"] for own in preview["projects"])
    moving = " The move goes on if you close the app." * is_moving
    _confirm(
        app,
        Confirm("Add this rule?", lines(detail), "Route", is_grave=False),
        lambda api: vaults.route(api, vault, kind, value, confirmed=True),
        f"The rule is added.{moving}",
    )


def route_project(app: BeckiApp, project: str, now_in: str) -> None:
    """By its name, which comes before any other rule."""

    def look(api: Api, vault: str) -> Json:
        return preview_route(api, vault, RouteKind.PATTERN, project)

    _choose(app, f"Send {project} to", now_in, look, partial(offer_route, app))


def move_by_hand(app: BeckiApp, public_id: str, what: Content, now_in: str) -> None:
    def offer(chosen: tuple[str, str]) -> None:
        vault, readers = chosen
        detail = lines([what, Content(), text(readers, "$warning")])
        _confirm(
            app,
            Confirm(f"Move this to {vault}?", detail, "Move", is_grave=False),
            lambda api: vaults.move(api, [public_id], vault),
            f"Moved to {vault}.",
        )

    others = [name for name in app.vaults if name != now_in]
    _choose(app, "Move to", now_in, lambda api, own: (own, _readers(api, own)), offer, others)


def _choose(
    app: BeckiApp,
    title: str,
    now_in: str,
    look: Callable[[Api, str], T],
    then: Callable[[T], object],
    names: list[str] | None = None,
) -> None:
    screen = app.screen

    def show(seen: T) -> None:
        # Not over another page, to which the user went while the server was asked.
        if screen.is_active:
            then(seen)

    def chosen(vault: str | None) -> None:
        if vault:
            app.read(screen, lambda api: look(api, vault), show, group="vault")

    app.push_screen(Choice(title, {name: name for name in names or app.vaults}, now_in), chosen)


def _confirm(app: BeckiApp, question: Confirm, work: Callable[[Api], object], said: str) -> None:
    def begin(is_sure: bool | None) -> None:
        if is_sure:
            app.write(work, lambda _: app.say(said), in_order=False)

    app.push_screen(question, begin)


def _readers(api: Api, vault: str) -> str:
    return describe_readers(vaults.audience(api, vault))
