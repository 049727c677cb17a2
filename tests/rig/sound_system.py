"""A private PulseAudio with a microphone and loudspeakers, in place of the machine's own."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.rig.tools import require_tool
from tests.rig.waiting import eventually

# ALSA knows no sound card but the sound server, so PortAudio finds no real one.
_ALSA = "pcm.default { type pulse }\npcm.pulse { type pulse }\n"


def cut_off(folder):
    """Variables under which no program finds a sound system or a desktop."""
    (folder / "alsa.conf").write_text(_ALSA, encoding="utf-8")
    return {
        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        "PULSE_SERVER": f"unix:{folder}/pulse",
        "PIPEWIRE_REMOTE": f"{folder}/pipewire",
        "JACK_DEFAULT_SERVER": folder.name,
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus",
    }


class SoundSystem:
    """A program that is given `env` has it as its default microphone and loudspeakers."""

    def __enter__(self):
        if sys.platform != "linux":
            pytest.skip("Only on Linux can a test have a sound system of its own")
        require_tool("pulseaudio")
        # Not under pytest's folder: a socket's path is short.
        self._temporary = tempfile.TemporaryDirectory(prefix="becki-sound-")
        self.folder = Path(self._temporary.name)
        self.env = {"PULSE_SERVER": cut_off(self.folder)["PULSE_SERVER"]}
        self._env = os.environ | cut_off(self.folder)
        self._programs = []
        self.start()
        return self

    def __exit__(self, *_):
        for program in self._programs:
            program.kill()
            program.wait()
        self._temporary.cleanup()

    def start(self):
        (self.folder / "pulse").unlink(missing_ok=True)
        self._server = self._spawn(
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            "--disable-shm=yes",
            f"--load=module-native-protocol-unix socket={self.folder}/pulse auth-anonymous=1",
            "--load=module-null-sink sink_name=speakers rate=48000 norewinds=1",
            HOME=str(self.folder),
            XDG_RUNTIME_DIR=str(self.folder / "run"),
        )
        eventually(lambda: self._succeeds("set-default-sink", "speakers"))
        self.microphone = self.plug_in("microphone")
        self.pactl("set-default-source", "microphone")

    def stop(self):
        self._server.kill()
        self._server.wait()

    def plug_in(self, name):
        """A source that is no monitor, as a real one is not. Returns its module's number."""
        air = f"air_at_{name}"
        if air not in self.pactl("list", "short", "sinks").split():
            sink = (f"sink_name={air}", "rate=48000", "norewinds=1")
            self.pactl("load-module", "module-null-sink", *sink)
        source = (f"master={air}.monitor", f"source_name={name}")
        described = f"source_properties=device.description={name.title()}"
        return self.pactl("load-module", "module-remap-source", *source, described)

    def unplug(self, number):
        self.pactl("unload-module", number)

    def speak(self, sound, into="microphone"):
        """Start playing a WAV file into a microphone. Returns the player, to `wait()` for."""
        return self._spawn("paplay", f"--device=air_at_{into}", str(sound))

    def play(self, sound, through="speakers"):
        """The same through the loudspeakers."""
        return self._spawn("paplay", f"--device={through}", str(sound))

    def hold_microphone(self, name, *options):
        """A program of that name listens until it is `kill()`ed."""
        program = self._spawn("parec", f"--client-name={name}", *options)
        eventually(lambda: str(program.pid) in self.listeners())
        return program

    def listeners(self):
        """The pids of those who record."""
        streams = json.loads(self.pactl("--format=json", "list", "source-outputs"))
        return [stream["properties"].get("application.process.id") for stream in streams]

    def pactl(self, *words):
        done = subprocess.run(["pactl", *words], env=self._env, capture_output=True, check=True)
        return done.stdout.decode().strip()

    def _succeeds(self, *words):
        return not subprocess.run(["pactl", *words], env=self._env, capture_output=True).returncode

    def _spawn(self, *command, **env):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self._programs.append(subprocess.Popen(command, env=self._env | env, **quiet))
        return self._programs[-1]
