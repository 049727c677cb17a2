"""Which of the three platforms' modules holds here."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from becki_core.meetings.folder import Track
from becki_core.meetings.recording import linux, macos, windows
from becki_core.meetings.recording.devices import Device


class Platform(NamedTuple):
    # By its name, or the default if that is empty. Only a listener may call it.
    find_device: Callable[[Track, str], Device]
    # What to do about a silent track.
    silence: dict[Track, str]


HERE = {
    "darwin": Platform(macos.find_device, macos.SILENCE),
    "win32": Platform(windows.find_device, windows.SILENCE),
}.get(sys.platform, Platform(linux.find_device, linux.SILENCE))
