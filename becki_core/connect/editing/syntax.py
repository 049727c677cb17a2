"""What each settings syntax can do with its text."""

from typing import Any, Protocol

from becki_core.connect.editing.lines import Span

# Keys and list positions, from the top of a file down.
Route = tuple[str | int, ...]


class Syntax(Protocol):
    def parse(self, text: str) -> Any:
        """None for a text with no settings. The ValueError for a faulty one quotes none of it."""

    def render(self, settings: dict[str, Any]) -> str:
        """As a file of their own."""

    def span(self, text: str, route: Route) -> Span | None:
        """Where the value is written, if it is written in one piece."""

    def add(self, text: str, route: Route, value: Any) -> str:
        """A new key or last item, in a container that is there."""

    def replace(self, text: str, route: Route, value: Any) -> str: ...

    def cut(self, text: str, route: Route) -> str:
        """Undoes `add` exactly, but for the spelling of a container that had been empty."""
