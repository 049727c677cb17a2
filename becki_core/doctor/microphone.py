"""Whether there is a microphone. Nothing is recorded."""

import subprocess
import sys

from becki_core.connect.machine import Machine
from becki_core.doctor.finding import Finding

_SECONDS = 15
_NO_LIBRARY, _NO_DEVICE = 3, 4


def check_microphone(machine: Machine) -> list[Finding]:
    """In a process of its own: PortAudio writes to the terminal, and can hang on a device."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", __name__]
    restart = "Restart the sound system, or the machine."
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return [Finding("microphone", "warning", "The sound system does not answer.", restart)]
    if done.returncode == 0:
        return [Finding("microphone", "ok", done.stdout.decode(errors="replace").strip())]
    install = "Install it: `apt install libportaudio2`, or `dnf install portaudio`."
    detail, fix = {
        _NO_LIBRARY: (
            "PortAudio is missing",
            install if machine.platform == "linux" else "Install Becki again.",
        ),
        _NO_DEVICE: ("There is none", "Plug one in, and choose it in the system's sound settings."),
    }.get(done.returncode, ("The sound system failed", restart))
    return [Finding("microphone", "warning", f"{detail}. Only recording needs it.", fix)]


def _name_microphone() -> int:
    try:
        import sounddevice
    except (ImportError, OSError):
        return _NO_LIBRARY
    try:
        print(f"The default is {sounddevice.query_devices(kind='input')['name']}.")
    except (sounddevice.PortAudioError, ValueError):
        return _NO_DEVICE
    return 0


if __name__ == "__main__":
    sys.exit(_name_microphone())
