"""The keys that a screen has of its own just now, for the help and the palette."""

from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen


class Key(NamedTuple):
    node: DOMNode
    binding: Binding
    meaning: str


def own_keys(screen: Screen[Any]) -> list[Key]:
    """Those that the footer shows, and those that it has no room for, which have a tooltip."""
    found: dict[tuple[int, str], Key] = {}
    for node, binding, is_enabled, _ in screen.active_bindings.values():
        if is_enabled and node is not screen.app and (binding.show or binding.tooltip):
            key = Key(node, binding, binding.tooltip or binding.description)
            found.setdefault((id(node), binding.action), key)
    return list(found.values())
