"""Finds entries in a section of a note or of a repository's documents."""

import re

from becki_server.extraction.finding import Finding
from becki_server.extraction.written.declarations import find_declared
from becki_server.extraction.written.prose import markdown_sentences
from becki_server.language.embedder import Embedder

# Release notes and a project's terms speak as "we", but to the reader.
_PUBLISHED = re.compile(
    r"^#{1,6} \W{0,3}(?:v?\d+\.\d+\.\d|(?:change ?log|unreleased|release notes|licen[cs]e"
    r"|code of conduct|(?:breaking|recommended) changes|new features|deprecated features|fixes"
    r"|added|changed|fixed|removed|deprecated)\W{0,3}$)",
    re.IGNORECASE | re.MULTILINE,
)


def find_in_section(text: str, embedder: Embedder) -> list[Finding]:
    """In the section's order. Check boxes are left to the reader of tasks."""
    if _PUBLISHED.search(text):
        return []
    return find_declared(text, markdown_sentences(text), embedder)
