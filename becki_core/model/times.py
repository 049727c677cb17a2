"""How a moment is written in a reply."""

from datetime import UTC, datetime


def timestamp(moment: datetime) -> str:
    """In UTC and whole seconds, so that times sort as their texts do."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
