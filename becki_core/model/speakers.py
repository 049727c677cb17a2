"""Naming a meeting's speakers, which goes alike in the vault and before the vault has it."""

from collections.abc import Sequence

from becki_core.model.errors import InvalidInputError, NotFoundError
from becki_core.model.meetings import YOU
from becki_core.model.text import normalise

_MOST_NAMED = 20


def same_speaker(one: str, other: str) -> bool:
    return normalise(_tidied(one)) == normalise(_tidied(other))


def new_labels(
    speakers: Sequence[str], name: str, *, speaker: str | None, turns: Sequence[int]
) -> dict[int, str]:
    """Given each turn's speaker, the new one of each turn that changes, by its index."""
    if not name.strip():
        raise InvalidInputError("The name is empty.", "Give the speaker's name.")
    if bool(speaker) == bool(turns):
        raise InvalidInputError(
            "Labelling needs either a speaker or some turns.", "Give one of the two."
        )
    chosen = _turns_of(speakers, speaker) if speaker else _numbered(len(speakers), turns)
    others = (own for place, own in enumerate(speakers) if place not in chosen)
    # In the spelling that it has already, or one person would be two.
    wanted = next((own for own in others if normalise(own) == normalise(name)), name)
    return {place: _tidied(wanted) for place in chosen if speakers[place] != _tidied(wanted)}


def _tidied(name: str) -> str:
    name = " ".join(name.split())
    return YOU if name.casefold() in ("me", "you") else name


def _turns_of(speakers: Sequence[str], speaker: str) -> set[int]:
    if found := {place for place, own in enumerate(speakers) if same_speaker(own, speaker)}:
        return found
    present = ", ".join(list(dict.fromkeys(filter(None, speakers)))[:_MOST_NAMED])
    raise NotFoundError(
        f'Nobody in this meeting is called "{speaker}".',
        f"Name one of: {present}." if present else "Label its turns by their numbers.",
    )


def _numbered(count: int, turns: Sequence[int]) -> set[int]:
    for number in turns:
        if not 1 <= number <= count:
            raise NotFoundError(
                f"This meeting has no turn {number}.", f"Its {count:,} turns count from 1."
            )
    return {number - 1 for number in turns}
