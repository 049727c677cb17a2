"""A two-track meeting, played in real time into virtual devices and recorded by an installation.

Usage: python -m benchmarks.meeting [--minutes N] [--model SIZE] [--idle-seconds N]
"""

import argparse
import statistics
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import psutil

from becki_core.meetings.folder import MeetingFolder, State
from becki_core.meetings.speech.live import turns_so_far
from becki_core.meetings.tracks import RATE, TrackWriter
from benchmarks.backfill import processor_seconds
from tests.rig.installation import Installation
from tests.rig.places import CACHE, reachable_folder
from tests.rig.sound_system import SoundSystem
from tests.rig.speech import VOICES, mixed, pcm, say, silence, spoken
from tests.rig.waiting import eventually

LINES = (
    "Let us start with the release. The tests passed last night, and two reviews are still open.",
    "I looked at the slow page yesterday. Most of the time goes to one query on the orders table.",
    "We decided to keep the sessions in the database, because that is one store fewer to run.",
    "Does anybody know how many customers still use the old address?",
    "I will send the report to the whole team by Friday.",
    "That sounds right to me. We should measure it again before we change anything else.",
    "The new design needs another week. The small screens are harder than we thought.",
    "Who is going to speak to the bank about the late payments?",
)
PAUSE_SECONDS = 0.5
# The loudspeakers reach the microphone too.
ECHO_GAIN, ECHO_SECONDS = 0.1, 0.08


def write_tracks(microphone: Path, system: Path, seconds: float) -> int:
    """The first voice is the user's. Returns how many words are spoken."""
    words = 0
    with closing(TrackWriter(microphone)) as near, closing(TrackWriter(system)) as far:
        for number in count():
            if near.samples > seconds * RATE:
                break
            line, voice = LINES[number % len(LINES)], VOICES[number % len(VOICES)]
            sound = mixed((PAUSE_SECONDS, spoken(line, voice)))
            echo = mixed((ECHO_SECONDS, sound * ECHO_GAIN))[: len(sound)]
            near.write(pcm(sound if voice == VOICES[0] else echo))
            far.write(pcm(silence(len(sound) / RATE) if voice == VOICES[0] else sound))
            words += len(line.split())
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--model", default="base")
    parser.add_argument("--idle-seconds", type=int, default=60)
    given = parser.parse_args()
    with reachable_folder() as place, SoundSystem() as sound, Installation(place) as becki:
        becki.env |= sound.env | {"BECKI_CACHE": str(CACHE), "BECKI_SPEECH_MODEL": given.model}
        words = write_tracks(place / "near.wav", place / "far.wav", given.minutes * 60)
        # So that no download is timed.
        becki.say("meeting", "transcribe", say(LINES[0]))
        becki.say("status", "--wait")
        started = becki.json("meeting", "record", "--background", "--speakers", str(len(VOICES)))
        folder = MeetingFolder(becki.home, started["meeting_id"])
        players = [sound.speak(place / "near.wav"), sound.play(place / "far.wav")]
        watch(folder, given.minutes * 60)
        for player in players:
            player.wait()

        stopped = time.monotonic()
        becki.say("meeting", "stop", "--background")
        eventually(lambda: folder.state() == State.STORED, 3_600)
        print(f"the transcript is stored {time.monotonic() - stopped:.1f} s after stopping")
        turns = becki.json("meeting", "show", folder.id)["turns"]
        heard = sum(len(turn["text"].split()) for turn in turns)
        speakers = ", ".join(sorted({turn["speaker"] for turn in turns}))
        print(f"{heard:,} words for {words:,} spoken, in {len(turns)} turns by {speakers}")

        becki.say("status", "--wait")
        eventually(lambda: not folder.transcriber.is_running())
        before = processor_seconds(becki)
        time.sleep(given.idle_seconds)
        spent = (processor_seconds(becki) - before)["agent"]
        print(f"afterwards the agent takes {spent / given.idle_seconds:.2%} of a core")


def watch(folder: MeetingFolder, seconds: float) -> None:
    began, lags = time.monotonic(), []
    eventually(lambda: turns_so_far(folder))
    own = {"recorder": folder.home.recorder, "transcriber": folder.transcriber}
    processes = {name: psutil.Process(process.read()["pid"]) for name, process in own.items()}
    for moment, until in (("start", seconds / 15), ("middle", seconds / 2), ("end", seconds)):
        while (now := time.monotonic() - began) < until:
            lags.append(now - max(turn["end"] for turn in turns_so_far(folder)))
            time.sleep(1)
        sizes = (f"{name} {own.memory_info().rss >> 20} MB" for name, own in processes.items())
        print(f"memory at the {moment}: {', '.join(sizes)}", flush=True)
    for name, process in processes.items():
        print(f"the {name} took {sum(process.cpu_times()[:2]) / seconds:.0%} of a core")
    print(f"the live text is {statistics.median(lags):.0f} s behind, at most {max(lags):.0f} s")


if __name__ == "__main__":
    main()
