"""Meeting transcripts that Zoom, Teams, Meet, Otter and subtitle tools wrote."""

from becki_core.sources.meetings.media import is_recording
from becki_core.sources.meetings.reader import Transcript, read_transcript
from becki_core.sources.meetings.starts import Start, given_start

__all__ = ["Start", "Transcript", "given_start", "is_recording", "read_transcript"]
