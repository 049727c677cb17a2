"""What the writer and the readers of an export agree on. docs/export.md describes the format."""

from enum import StrEnum

from becki_core.model.errors import InvalidInputError

FORMAT = "becki-export"
FORMAT_VERSION = 1
BATCH_RECORDS = 500


class Section(StrEnum):
    """In the order of import, so that a record refers only to what came before it."""

    PROJECTS = "projects"
    SOURCES = "sources"
    PASSAGES = "passages"
    ENTRIES = "entries"
    EARLIER_WORDINGS = "earlier_wordings"
    LINKS = "links"
    PROPOSALS = "proposals"
    RULES = "rules"
    SKILLS = "skills"
    MERGED_IDS = "merged_ids"
    # Last, or they would blank what the exported vault itself still holds.
    FORGOTTEN_IDS = "forgotten_ids"
    FORGET_KEYS = "forget_keys"
    FORGET_HASHES = "forget_hashes"


# The sections that a report counts.
COUNTED = (Section.PROJECTS, Section.SOURCES, Section.PASSAGES, Section.ENTRIES)
ALREADY_THERE = "already_there"
LEFT_OUT = "left_out"


def from_newer_becki(what: str) -> InvalidInputError:
    return InvalidInputError(
        f"{what} comes from a newer Becki; this one reads exports of version {FORMAT_VERSION}.",
        "Upgrade Becki, on the server too, and import it again.",
    )
