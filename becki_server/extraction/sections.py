"""Finds entries in a section of a note or of a repository's documents."""

import re

from becki_server.extraction.commits import find_in_commit
from becki_server.extraction.finding import Finding
from becki_server.language.embedder import Embedder

_OWN_VOICE = re.compile(r"\b(?:decided|chose|tried|todo|i'll|i will|by \w+day)\b", re.IGNORECASE)


def find_in_section(text: str, embedder: Embedder) -> list[Finding]:
    if not _OWN_VOICE.search(text):
        return []
    return [found for found in find_in_commit(text, embedder) if _OWN_VOICE.search(found.quote)]
