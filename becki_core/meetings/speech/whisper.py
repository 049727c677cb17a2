"""Whisper, on one chunk of speech at a time.

It takes faster-whisper's steps one by one, so that the encoder, which costs the most, runs once
for the language, the words, their times and the names.
"""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, get_suppressed_tokens

from becki_core.meetings.speech.activity import Piece, Sound
from becki_core.meetings.speech.hints import respelled, suspected_names
from becki_core.meetings.speech.stock import is_made_up
from becki_core.meetings.speech.words import Word, letters
from becki_core.meetings.tracks import RATE
from becki_core.model.errors import InvalidInputError

_MOST_THREADS = 4
_BEAMS = 5
_PEAK = 0.7
# Whisper writes no more than this at once. Few scripts need as many a second as is allowed here.
_MOST_TOKENS, _TOKENS_PER_SECOND = 224, 30
_LOOPING_COMPRESSION = 2.4
_LONGEST_WORD_SECONDS = 1.0
# Speech this long with no word in it was passed over.
_SKIPPED = RATE * 5 // 4
# One chunk needs this much to be taken for another language than the meeting's.
_SURE_OF_LANGUAGE, _SECONDS_FOR_LANGUAGE = 0.9, 3
_ENGLISH = 5
# A language is in doubt until it has this many votes, of which a sure second gives ten.
_ESTABLISHED = 60
# Below this sureness, English is what Whisper makes up for a language that it hears badly.
_CLEAR_ENGLISH = 0.35
_SURER = 0.6


class _Decoded(NamedTuple):
    tokens: list[int]
    # Below zero, it is making words up.
    sureness: float
    # It repeated itself, or was not done when it had to stop.
    ran_on: bool


class Whisper:
    def __init__(self, folder: Path, language: str | None, names: list[str]) -> None:
        # The call that is being recorded needs the other cores.
        threads = min(max((os.cpu_count() or 1) // 2, 1), _MOST_THREADS)
        try:
            self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)
        except MemoryError:
            raise
        except Exception as error:  # CTranslate2 and tokenizers raise bare exceptions.
            raise InvalidInputError(
                f"{folder} is no Whisper model that CTranslate2 can load.",
                "Choose another `speech_model`.",
            ) from error
        if language and language not in self._model.supported_languages:
            raise InvalidInputError(
                f"The model in {folder} does not know the language {language!r}.",
                "Choose another `speech_model` or `speech_language`.",
            )
        self._is_multilingual = self._model.model.is_multilingual
        self._language = language if self._is_multilingual else "en"
        self._names = names
        # How much has been heard of each.
        self.languages: Counter[str] = Counter()

    def hear(self, pieces: Sequence[Piece], *, may_retry: bool = True) -> list[list[Word]]:
        """The words of each piece, timed on its track."""
        sound = np.concatenate([piece.sound for piece in pieces])
        seconds = len(sound) / RATE
        encoded, frames = self._encode(sound)
        tokenizer, decoded = self._decode_in_its_language(encoded, seconds)
        if decoded.ran_on and len(pieces) > 1:
            half = len(pieces) // 2
            return self.hear(pieces[:half]) + self.hear(pieces[half:])
        if decoded.ran_on:
            decoded = self._decode(encoded, tokenizer, seconds, no_repeat_ngram_size=4)
        # What it passed over once is more likely to be a mumble.
        if decoded.sureness < (0 if may_retry else _SURER) or not decoded.tokens:
            return [[] for _ in pieces]
        words, chances = self._align(encoded, tokenizer, decoded.tokens, frames)
        made_up = _made_up(words, chances, pieces)
        if names := suspected_names(words, chances, self._names):
            # Closed, or Whisper takes a name at the chunk's start for one it has written already.
            again = self._decode(encoded, tokenizer, seconds, f"Glossary: {', '.join(names)}.")
            texts, _ = tokenizer.split_to_word_tokens(again.tokens)
            prompted = _with_punctuation([Word(0, 0, text) for text in texts])
            words = respelled(words, [word.text for word in prompted], names)
        heard = _on_track(words, pieces)
        skipped = [n for n, own in enumerate(pieces) if not heard[n] and len(own.sound) > _SKIPPED]
        if may_retry and 0 < len(skipped) < len(pieces):
            found = self.hear([pieces[n] for n in skipped], may_retry=False)
            for number, own in zip(skipped, found, strict=True):
                heard[number] = own
        return [[] if number in made_up else own for number, own in enumerate(heard)]

    def _encode(self, sound: Sound) -> tuple[Any, int]:
        features = self._model.feature_extractor(sound * _PEAK / max(np.abs(sound).max(), 1e-4))
        frames = features.shape[-1] - 1
        return self._model.encode(pad_or_trim(features[:, :frames])), frames

    def _decode_in_its_language(self, encoded: Any, seconds: float) -> tuple[Tokenizer, _Decoded]:
        language, is_in_doubt = self._language, False
        if not language:
            language, is_in_doubt = self._detect_language(encoded, seconds)
        tokenizer = self._tokenizer(language)
        decoded = self._decode(encoded, tokenizer, seconds)
        # Asked for the wrong language, it writes the English all the same or makes something up.
        may_stand = decoded.sureness > _SURER and tokenizer.decode(decoded.tokens).isascii()
        # A few seconds of English with an accent sound like the speaker's own language.
        if is_in_doubt and language != "en" and not may_stand:
            english = self._tokenizer("en")
            other = self._decode(encoded, english, seconds)
            if not other.ran_on and other.sureness > max(decoded.sureness, _CLEAR_ENGLISH):
                return english, other
        return tokenizer, decoded

    def _tokenizer(self, language: str) -> Tokenizer:
        return Tokenizer(self._model.hf_tokenizer, self._is_multilingual, "transcribe", language)

    def _detect_language(self, encoded: Any, seconds: float) -> tuple[str, bool]:
        """And whether it is in doubt."""
        (detected,) = self._model.model.detect_language(encoded)
        chances = {str(token).strip("<|>"): chance for token, chance in detected}
        # Whisper takes English with an accent, or with old words, for many another language.
        likeliest = max(chances, key=lambda own: chances[own] * (_ENGLISH if own == "en" else 1))
        chance = chances[likeliest]
        self.languages[likeliest] += round(seconds * chance**2 * 10)
        if chance > _SURE_OF_LANGUAGE and seconds > _SECONDS_FOR_LANGUAGE:
            return likeliest, False
        ((usual, votes),) = self.languages.most_common(1)
        return usual, votes < _ESTABLISHED and chances[usual] <= _SURE_OF_LANGUAGE

    def _decode(
        self, encoded: Any, tokenizer: Tokenizer, seconds: float, names: str = "", **options: int
    ) -> _Decoded:
        prompt = self._model.get_prompt(tokenizer, [], without_timestamps=True, hotwords=names)
        most = min(round((seconds + 1) * _TOKENS_PER_SECOND), _MOST_TOKENS)
        (result,) = self._model.model.generate(
            encoded,
            [prompt],
            beam_size=_BEAMS,
            # CTranslate2 keeps half of this for the prompt.
            max_length=2 * most,
            suppress_tokens=get_suppressed_tokens(tokenizer, [-1]),
            return_scores=True,
            return_no_speech_prob=True,
            **options,
        )
        tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
        loops = get_compression_ratio(tokenizer.decode(tokens)) > _LOOPING_COMPRESSION
        sureness = _sureness(result.no_speech_prob, result.scores[0])
        return _Decoded(tokens, sureness, loops or len(tokens) >= most - 1)

    def _align(
        self, encoded: Any, tokenizer: Tokenizer, tokens: list[int], frames: int
    ) -> tuple[list[Word], list[float]]:
        """The words, and how sure of each it is."""
        (timings,) = self._model.find_alignment(tokenizer, [tokens], encoded, frames)
        words = [Word(float(own["start"]), float(own["end"]), own["word"]) for own in timings]
        chances = [own["probability"] for own in timings if letters(own["word"])]
        return _with_punctuation(words), chances


def _sureness(chance_of_none: float, log_chance_of_words: float) -> float:
    """The likelier it is that nobody speaks, the surer of its words Whisper must be."""
    return log_chance_of_words + 1.3 - 1.3 * min(chance_of_none, 0.7)


def _with_punctuation(parts: list[Word]) -> list[Word]:
    """Whisper times punctuation too, and gives it the pauses."""
    words: list[Word] = []
    opening = ""
    for part in parts:
        if letters(part.text):
            words.append(part._replace(text=opening + part.text))
            opening = ""
        elif words and not opening and not part.text.startswith(" "):
            words[-1] = words[-1]._replace(text=words[-1].text + part.text)
        else:
            opening += part.text
    return words


def _made_up(words: list[Word], chances: list[float], pieces: Sequence[Piece]) -> set[int]:
    """The numbers of the pieces in which nobody spoke, though they were given words."""
    left = iter(chances)
    return {
        number
        for number, own in enumerate(_on_track(words, pieces))
        if is_made_up(pieces[number], own, list(islice(left, len(own))))
    }


def _on_track(words: list[Word], pieces: Sequence[Piece]) -> list[list[Word]]:
    heard: list[list[Word]] = [[] for _ in pieces]
    ends = np.cumsum([len(piece.sound) for piece in pieces]) / RATE
    for start, end, text in words:
        # A word after a pause is timed from that pause's start, so its end says more.
        number = int(np.searchsorted(ends[:-1], end - min((end - start) / 2, 0.1)))
        first, last = pieces[number].start / RATE, pieces[number].end / RATE
        shift = last - float(ends[number])
        end = min(end + shift, last)
        start = max(start + shift, first, end - _LONGEST_WORD_SECONDS)
        heard[number].append(Word(round(start, 2), round(end, 2), text))
    return heard
