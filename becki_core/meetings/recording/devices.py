"""What a source of sound is on every platform, and how one is chosen by name."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from becki_core.meetings.folder import Track
from becki_core.model.errors import BeckiError, InvalidInputError, UnavailableError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BLOCK_SECONDS = 0.1
SETTINGS = {Track.MICROPHONE: "microphone", Track.SYSTEM: "system_audio"}
RESTART = "Restart the sound system, or the machine."


class Block(NamedTuple):
    # A row for each frame, and a column for each channel.
    frames: "NDArray[np.float32]"
    rate: int


class Device(NamedTuple):
    name: str
    # Opens it. It ends, or raises, when the device is no longer the one to record.
    listen: Callable[[], Iterator[Block]]
    # Another name that it answers to.
    alias: str = ""
    # An output's monitor in a microphone's place, where it may get to when the real one goes.
    is_stand_in: bool = False


def choose(track: Track, name: str, devices: Sequence[Device]) -> Device:
    """By its whole name, or by a part that only one has."""
    wanted = name.casefold()
    names = [(own, (own.name.casefold(), own.alias.casefold())) for own in devices]
    whole = [own for own, both in names if wanted in both]
    partly = [own for own, both in names if any(wanted in one for one in both)]
    if whole or len({own.name for own in partly}) == 1:
        return (whole or partly)[0]
    if not devices:
        raise no_microphone()
    known = ", ".join(dict.fromkeys(repr(own.name) for own in partly or devices))
    raise InvalidInputError(
        f"{'Several devices are' if partly else 'No device is'} called {name!r}.",
        f"Set {SETTINGS[track]} to one of these, or unset it: {known}.",
    )


def no_microphone() -> BeckiError:
    return UnavailableError(
        "There is no microphone.", "Plug one in, and choose it in the system's sound settings."
    )
