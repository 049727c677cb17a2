"""Follows a meeting's tracks as they grow, and saves the transcript once they have ended."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from becki_core.client.api import Api
from becki_core.meetings.delivery import spelling_hints
from becki_core.meetings.folder import MeetingFolder, Track
from becki_core.meetings.speech.activity import Chunk, Piece, Sound, gather
from becki_core.meetings.speech.catalogue import chosen_language, chosen_model
from becki_core.meetings.speech.echo import without_echo
from becki_core.meetings.speech.journal import Journal, release_reserve
from becki_core.meetings.speech.live import show_turns
from becki_core.meetings.speech.process import forget_launches
from becki_core.meetings.speech.speakers import by_track, by_voice
from becki_core.meetings.speech.turns import make_turns
from becki_core.meetings.speech.voices import Windows, embed_speech
from becki_core.meetings.speech.whisper import Whisper
from becki_core.meetings.speech.words import Word
from becki_core.meetings.tracks import RATE, count_samples, read_samples
from becki_core.model.errors import BeckiError, NotFoundError, UnavailableError
from becki_core.model.hub import build_in_child, is_intact

_OnProgress = Callable[[float, float], None] | None

_POLL_SECONDS = 0.25
# Speech waits this long to be shown. Whisper costs nearly as much for a second as for thirty.
_SHOW_AFTER = 6 * RATE
_LOOK_EVERY = 3 * RATE
# What is read before and after a stretch of the microphone, to find the echo in it.
_ECHO_BEFORE, _ECHO_AFTER = 10 * RATE, RATE // 2


def transcribe(api: Api, folder: MeetingFolder, on_progress: _OnProgress = None) -> None:
    """The caller holds the transcriber's lock. A failure is raised, and noted in the folder."""
    try:
        try:
            Transcriber(api, folder).run(on_progress)
        except (OSError, MemoryError) as error:
            raise UnavailableError(
                f"Transcribing stopped ({getattr(error, 'strerror', None) or 'no memory left'}).",
                "Make sure that the disk and the memory have room.",
            ) from None
    except UnavailableError as error:
        passing = UnavailableError(
            error.cause, f"{error.next_step} The audio is kept, and Becki will try again."
        )
        with suppress(OSError):
            release_reserve(folder)
            folder.transcriber.publish({"step": passing.cause, "error": passing.to_json()})
        raise passing from None
    except BeckiError as error:
        with suppress(OSError, NotFoundError):
            # Unless it was deleted meanwhile.
            if folder.path.exists():
                folder.change(failure=error.to_json())
        raise


class Transcriber:
    def __init__(self, api: Api, folder: MeetingFolder) -> None:
        self._folder, self._journal = folder, Journal(folder)
        # Words after the last whole sentence, which are shown and then heard again.
        self._tails: dict[Track, list[Word]] = {track: [] for track in Track}
        self._shown_to = dict.fromkeys(Track, 0)
        # The length at which a track is worth another look.
        self._due = dict.fromkeys(Track, 0)
        self._whisper = self._load(api)
        self._whisper.languages = self._journal.languages

    def run(self, on_progress: _OnProgress = None) -> None:
        folder = self._folder
        while True:
            is_whole = not folder.is_recording()
            if self.advance(is_whole):
                if on_progress:
                    on_progress(*self._progress())
            elif is_whole:
                break
            else:
                time.sleep(_POLL_SECONDS)
        if not folder.tracks():
            raise NotFoundError(f"The meeting {folder.id} has no audio.", "Delete it.")
        turns = make_turns(by_voice(self._journal.heard, folder.details()))
        release_reserve(folder)
        folder.save_transcript(turns)
        forget_launches(folder)

    def advance(self, is_whole: bool) -> bool:
        """A step on the track that is furthest behind. False if there is nothing to do yet."""
        for track in sorted(Track, key=lambda own: self._journal.heard[own].place):
            length = count_samples(self._folder.audio(track))
            if self._journal.heard[track].place < length and (
                is_whole or length >= self._due[track]
            ):
                self._look(track, length, is_whole)
                return True
        return False

    def _load(self, api: Api) -> Whisper:
        settings, details = api.connection.settings, self._folder.details()
        model = chosen_model(settings, details.model)
        language = chosen_language(settings, details.language)
        path = model if isinstance(model, Path) else model.folder(settings.cache)
        if not isinstance(model, Path) and not is_intact(path):
            self._publish(f"Downloading the speech model {model.repository}")
            build_in_child("becki_core.meetings.speech.build", settings.cache, model.size)
            self._publish("")
        return Whisper(path, language, spelling_hints(api))

    def _publish(self, step: str) -> None:
        with suppress(OSError):
            self._folder.transcriber.publish({"step": step} if step else {})

    def _look(self, track: Track, length: int, is_whole: bool) -> None:
        heard = self._journal.heard[track]
        chunk = gather(partial(self._read, track), heard.place, length, is_whole)
        self._due[track] = 0 if chunk.is_full else length + _LOOK_EVERY
        if not chunk.pieces:
            heard.place, self._tails[track] = chunk.end, []
            return
        due = max(chunk.pieces[0].start, self._shown_to[track]) + _SHOW_AFTER
        if not chunk.is_full and length < due:
            self._due[track] = due
            return
        words = self._whisper.hear(chunk.pieces)
        count = _settled(chunk, words)
        if count:
            place = chunk.end if count == len(words) else chunk.pieces[count - 1].end
            settled = [word for own in words[:count] for word in own]
            self._journal.add(track, place, settled, _voices(chunk.pieces[:count], words))
            forget_launches(self._folder)
        self._tails[track] = [word for own in words[count:] for word in own]
        self._shown_to[track] = chunk.end
        so_far = {own: self._journal.heard[own].words + self._tails[own] for own in Track}
        show_turns(self._folder, make_turns(by_track(so_far, self._folder.details())))

    def _read(self, track: Track, start: int, end: int) -> Sound:
        if track != Track.MICROPHONE:
            return read_samples(self._folder.audio(track), start, end)
        first = max(start - _ECHO_BEFORE, 0)
        microphone = read_samples(self._folder.audio(track), first, end + _ECHO_AFTER)
        system = read_samples(self._folder.audio(Track.SYSTEM), first, first + len(microphone))
        return without_echo(microphone, system)[start - first : end - first]

    def _progress(self) -> tuple[float, float]:
        lengths = {track: count_samples(self._folder.audio(track)) for track in Track}
        done = sum(heard.place for heard in self._journal.heard.values())
        seconds = max(lengths.values()) / RATE
        return seconds * done / max(sum(lengths.values()), 1), seconds


def _settled(chunk: Chunk, words: list[list[Word]]) -> int:
    """How many pieces need not be heard again: those up to a pause at which a sentence ends."""
    if not chunk.is_open:
        return len(words)
    ends = (n for n, own in enumerate(words[:-1], 1) if own and own[-1].ends_sentence)
    count = max(ends, default=0)
    lengths = [len(piece.sound) for piece in chunk.pieces]
    return len(words) if chunk.is_full and 3 * sum(lengths[:count]) < sum(lengths) else count


def _voices(pieces: list[Piece], words: list[list[Word]]) -> Windows:
    """Of the pieces in which somebody spoke."""
    first = pieces[0].start
    sound = np.zeros(pieces[-1].end - first, np.float32)
    spans = []
    for piece, own in zip(pieces, words, strict=False):
        sound[piece.start - first : piece.end - first] = piece.sound
        if own:
            spans.append(((piece.speech[0] - first) / RATE, (piece.speech[1] - first) / RATE))
    return embed_speech(sound, spans, first / RATE)
