"""Whether a meeting could be recorded, and a call noticed. Nothing is recorded."""

from concurrent.futures import ThreadPoolExecutor

from becki_core.connect.machine import Machine
from becki_core.doctor.finding import Finding
from becki_core.meetings.calls import pulse
from becki_core.meetings.calls.watch import detects_calls
from becki_core.meetings.folder import Track
from becki_core.meetings.recording.devices import SETTINGS
from becki_core.meetings.recording.feed import chosen_devices, name_device
from becki_core.model.errors import BeckiError


def check_microphone(machine: Machine) -> list[Finding]:
    names = chosen_devices(machine.settings)
    with ThreadPoolExecutor() as pool:
        findings = list(pool.map(lambda track: _check(track, names.get(track)), SETTINGS))
    try:
        is_wanted = detects_calls(machine.settings)
    except BeckiError as error:
        return [*findings, Finding.of("calls", error)]
    if is_wanted and machine.platform == "linux" and pulse.is_listening() and not pulse.has_pactl():
        missing = "Calls are not noticed, as pactl is missing."
        findings.append(Finding("calls", "warning", missing, "Install pulseaudio-utils."))
    return findings


def _check(track: Track, name: str | None) -> Finding:
    check = SETTINGS[track]
    if name is None:
        return Finding(check, "skipped", "It is switched off.")
    try:
        return Finding(check, "ok", f"Becki would record {name_device(track, name)}.")
    except BeckiError as error:
        return Finding(check, "warning", f"{error.cause} Only recording needs it.", error.next_step)
