"""What the command palette offers: all that a key does here, and what can be done from anywhere."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import SystemCommand
from textual.screen import Screen

from becki_tui.app.keys import own_keys
from becki_tui.app.pages import FIRST_RUN, PAGES, VAULTS, VAULTS_PURPOSE

if TYPE_CHECKING:
    from becki_tui.app.becki import BeckiApp

# A title, and the page and action that do it.
_FROM_ANYWHERE = (
    ("Remember something", "memory", "add"),
    ("Record a meeting", "meetings", "record"),
    ("Stop the recording", "meetings", "stop"),
    ("Add a folder", "projects", "add"),
    ("Look for proposals now", "review", "scan"),
    ("Pause or resume capture", "settings", "pause"),
    ("Back up your vaults", "settings", "back_up"),
    ("Export the vault", "settings", "export"),
    ("Run the doctor", "settings", "doctor"),
    ("Sign in to a server", "settings", "sign_in"),
    ("Make a vault", VAULTS, "create"),
    ("Join a vault by its link", VAULTS, "join"),
)


def commands_for(app: "BeckiApp", screen: Screen[Any]) -> Iterator[SystemCommand]:
    for key in own_keys(screen):
        run = partial(app.run_action, key.binding.action, key.node)
        yield SystemCommand(key.meaning, f"Key: {app.get_key_display(key.binding)}", run)
    if app.check_action("go", ()):
        for name, purpose in (PAGES | {VAULTS: VAULTS_PURPOSE}).items():
            yield SystemCommand(f"Go to {name.title()}", purpose, partial(app.go, name))
        # Those that are offered above, and the one that has nothing to act on.
        needless = {(screen.name, key.binding.action) for key in own_keys(screen)}
        needless.add(("meetings", "record" if app.microphone.meeting_id else "stop"))
        for title, page, action in (own for own in _FROM_ANYWHERE if own[1:] not in needless):
            yield SystemCommand(title, f"In {page.title()}", partial(act_on, app, page, action))
        yield SystemCommand("Open NeuraVault, the graph", "Key: ^n", app.action_graph)
        yield SystemCommand("Set up again", "Folders and AI tools", partial(app.go, FIRST_RUN))
    yield SystemCommand("Switch between light and dark", "Key: ^t", app.action_switch_theme)
    yield SystemCommand("Help", "Key: ?", app.action_help)
    yield SystemCommand("Quit", "Key: q", app.action_quit)


async def act_on(app: "BeckiApp", page: str, action: str) -> None:
    screen = await app.go(page)
    screen.call_after_refresh(screen.run_action, action)
