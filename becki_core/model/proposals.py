"""A suggested change. Nothing acts on one but the user's word."""

from enum import StrEnum


class ProposalType(StrEnum):
    SUPERSEDE = "supersede"
    RESOLVE = "resolve"
    MERGE = "merge"


class ProposalStatus(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"
    # Set aside unread, which teaches the judges nothing.
    DISMISSED = "dismissed"
    # Too like what the user has rejected.
    WITHDRAWN = "withdrawn"
    # One of its rows has changed.
    LAPSED = "lapsed"
