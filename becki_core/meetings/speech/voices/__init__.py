"""Tells the voices on one track apart."""

from becki_core.meetings.speech.voices.split import split_voices
from becki_core.meetings.speech.voices.windows import Windows, embed_speech

__all__ = ["Windows", "embed_speech", "split_voices"]
