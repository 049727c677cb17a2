"""The manual's pages, as a Markdown reader sees them."""

import re
from functools import cache

from markdown_it import MarkdownIt

from tests.rig.places import PROJECT

PAGES = [
    path.relative_to(PROJECT).as_posix()
    for pattern in ("README.md", "CONTRIBUTING.md", "docs/*.md", "skills/*/SKILL.md")
    for path in sorted(PROJECT.glob(pattern))
]
# A here-document and a continued line belong to the command that they follow.
_COMMAND = re.compile(r"^.*<<(\w+)\n(?:.*\n)*?\1$|^(?:.*\\\n)*.+$", re.MULTILINE)


class Page:
    def __init__(self, text):
        self.text = text
        self._tokens = MarkdownIt().enable("table").parse(text)
        self._inline = [child for token in self._tokens for child in token.children or ()]

    def blocks(self, language=None):
        fences = (own for own in self._tokens if own.type == "fence")
        return [own.content for own in fences if language in (None, own.info)]

    def commands(self):
        """Those of its `sh` blocks, in order. A line that is only a comment is one too."""
        return [own[0] for block in self.blocks("sh") for own in _COMMAND.finditer(block)]

    def spans(self):
        return [own.content for own in self._inline if own.type == "code_inline"]

    def links(self):
        targets = (own.attrs.get("href") or own.attrs.get("src") for own in self._inline)
        return [target for target in targets if target]

    def anchors(self):
        """As GitHub makes them."""
        pairs = zip(self._tokens, self._tokens[1:], strict=False)
        headings = [inner.content for token, inner in pairs if token.type == "heading_open"]
        return {re.sub(r"[^\w\- ]", "", own.lower()).replace(" ", "-") for own in headings}


@cache
def read_page(name):
    return Page((PROJECT / name).read_text("utf-8"))
