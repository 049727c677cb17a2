"""The app's pages, in order. Each is imported when it is first shown."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textual.screen import Screen

PAGES = {
    "home": "The briefing, what is due, and what your agents have been doing",
    "ask": "Ask your memory a question",
    "memory": "Browse and change entries; work through commitments and open loops",
    "review": "Decide what has been replaced or finished",
    "projects": "The folders that Becki reads",
    "meetings": "Record, and keep what was decided",
    "connections": "AI tools, skills, rules and conversation capture",
    "settings": "Account, vaults, tokens, ignore rules, models and the doctor",
}
FIRST_RUN = "first_run"
# It lies under the tab of Settings: 80 columns have no room for another.
VAULTS, VAULTS_PURPOSE = "vaults", "For teams and clients: members, routing and seals"


def tab_of(page: str) -> str:
    return "settings" if page == VAULTS else page


def make_page(name: str) -> "Screen[None]":
    module = import_module(f"becki_tui.screens.{name}")
    page: Screen[None] = getattr(module, f"{name.title().replace('_', '')}Screen")(name=name)
    return page
