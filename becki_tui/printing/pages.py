"""What the nightly pass has to say of pages, a line each, for the shell and the app."""

from collections.abc import Iterator, Mapping
from typing import Any


def page_findings(report: Mapping[str, Any]) -> Iterator[str]:
    for pair in report.get("duplicates", []):
        named = " and ".join(f'"{page["title"]}" ({page["row_id"]})' for page in pair)
        yield f"The pages {named}{_place(pair[0])} look alike."
    for page in report.get("orphaned", []):
        yield f'The page "{page["title"]}"{_place(page)} has no link to or from another.'
    for own in report.get("topics", []):
        yield f'"{own["topic"]}"{_place(own)} has {own["entries"]:,} entries and no page.'


def _place(held: Mapping[str, Any]) -> str:
    project = f" in {held['project']}" if "project" in held else ""
    return project + (f" ({held['vault']})" if "vault" in held else "")
