"""The process that holds one device, and reports to a `Feed` in lines of JSON.

Sound libraries write to the terminal, hang on a lost device, crash, and list the devices only
once. So each opening of a device gets a process, which can be killed.
"""

import json
import os
import sys
import threading
from base64 import b64encode
from collections.abc import Callable

from becki_core.meetings.folder import Track
from becki_core.meetings.recording import clock
from becki_core.meetings.recording.conversion import as_track
from becki_core.meetings.recording.devices import no_microphone
from becki_core.meetings.recording.platforms import HERE
from becki_core.model.errors import BeckiError


def main() -> None:
    track, name, first, is_opened = json.loads(sys.argv[1])
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with os.fdopen(os.dup(1), "w", encoding="ascii") as parent:
        os.dup2(2, 1)

        def report(**fields: object) -> None:
            print(json.dumps(fields), file=parent, flush=True)

        try:
            _listen(Track(track), name, first, is_opened, report)
        except BeckiError as error:
            report(error=error.to_json())
        finally:
            # PortAudio's own shutdown waits for a device that may be gone.
            os._exit(0)


def _listen(
    track: Track, name: str, first: str, is_opened: bool, report: Callable[..., None]
) -> None:
    device = HERE.find_device(track, name)
    if first and device.is_stand_in and device.name != first:
        raise no_microphone()
    report(device=device.name)
    if is_opened:
        for piece in as_track(device.listen()):
            peak = max(int(piece.max()), -int(piece.min()))
            report(at=clock.now(), peak=peak, pcm=b64encode(piece.tobytes()).decode())


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    main()
