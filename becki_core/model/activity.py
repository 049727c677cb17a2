"""What the user's agents have written and been given, as the server reports it."""

from enum import StrEnum
from typing import NotRequired

from typing_extensions import TypedDict

from becki_core.model.rows import Row


class Deed(StrEnum):
    READ = "read"
    STORED = "stored"
    CHANGED = "changed"
    FORGOT = "forgot"
    # Sources, such as commits.
    CAPTURED = "captured"


class Event(TypedDict):
    id: str
    at: str
    agent: NotRequired[str]
    tool: str
    action: Deed
    # Of a search.
    verdict: NotRequired[str]
    # How many rows or, for a capture, sources.
    count: int
    # The first of those rows, less any that have gone since.
    row_ids: list[str]
    # Of a capture.
    project: NotRequired[str]
    source_kind: NotRequired[str]


class Day(TypedDict):
    day: str
    reads: int
    writes: int


class Activity(TypedDict):
    # Newest first.
    events: list[Event]
    # Those that the events name, as they are now.
    rows: list[Row]
    # In the user's zone, up to today.
    days: list[Day]
