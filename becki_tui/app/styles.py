"""Textual parses every style afresh, three times, whenever a page is first shown."""

from textual.cache import LRUCache
from textual.css.stylesheet import Stylesheet

# One for each file and each kind of widget.
_SOURCES_KEPT = 512


class KeptStylesheet(Stylesheet):
    """Parses a source once for each theme."""

    def __init__(self, variables: dict[str, str]) -> None:
        super().__init__(variables=variables)
        self._parse_cache = LRUCache(_SOURCES_KEPT)

    def set_variables(self, variables: dict[str, str]) -> None:
        if variables != self._variables:
            super().set_variables(variables)

    def reparse(self) -> None:
        self.parse()
