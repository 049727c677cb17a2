"""The one shape in which entries and passages come back, from tools, routes and `--json`."""

from typing import NotRequired

# Before Python 3.12 pydantic can only describe this version of TypedDict.
from typing_extensions import TypedDict


class SourceRef(TypedDict):
    id: str
    kind: str
    ref: str
    title: NotRequired[str]
    author: NotRequired[str]


class SourceSummary(SourceRef):
    project: NotRequired[str]
    vault: NotRequired[str]
    occurred_at: str


class Origin(TypedDict):
    user: str
    agent: NotRequired[str]


class Row(TypedDict):
    row_id: str
    kind: str
    title: NotRequired[str]
    content: str
    why: NotRequired[str]
    project: NotRequired[str]
    vault: NotRequired[str]
    status: str
    occurred_at: str
    expires_at: NotRequired[str]
    owner: NotRequired[str]
    due: NotRequired[str]
    to: NotRequired[str]
    pinned: NotRequired[bool]
    paths: NotRequired[list[str]]
    tags: NotRequired[list[str]]
    replaces: NotRequired[list[str]]
    superseded_by: NotRequired[str]
    # The newer row of a pending proposal to supersede it.
    disputed_by: NotRequired[str]
    # Of a page: the rows that it rests on, and those of them that have been superseded.
    cites: NotRequired[list[str]]
    outdated_cites: NotRequired[list[str]]
    note: NotRequired[str]
    version: NotRequired[int]
    # While the commit that it comes from is not merged.
    branch: NotRequired[str]
    speaker: NotRequired[str]
    source: NotRequired[SourceRef]
    origin: Origin
    inferred: NotRequired[bool]
    # In search results: what the passage says around an inferred entry, whose slot it shares.
    excerpt: NotRequired[str]
    truncated: NotRequired[bool]
