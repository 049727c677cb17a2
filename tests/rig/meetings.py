"""A short meeting, as the server takes it and as a transcriber leaves it."""

from datetime import UTC, datetime, timedelta

from becki_core.meetings.folder import Details, MeetingFolder, Track
from becki_core.meetings.tracks import RATE, TrackWriter
from becki_core.model.meetings import new_meeting_id

START = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)
SAID = [
    ("You", "Morning, everyone."),
    ("Speaker 1", "We decided to keep the invoices in Postgres."),
    ("You", "I'll send the pricing sheet tomorrow."),
    ("Speaker 1", "Could you update the onboarding guide by Friday?"),
    ("Speaker 2", "Sure, will do."),
    ("Speaker 1", "I'll book the venue for the launch tomorrow."),
]


def turns_of(said=SAID):
    return [
        {"speaker": speaker, "start": 10.0 * place, "end": 10.0 * place + 7.5, "text": text}
        for place, (speaker, text) in enumerate(said)
    ]


def meeting_source(said=SAID, **fields):
    passages = [
        {
            "text": turn["text"],
            "speaker": turn["speaker"],
            "occurred_at": (START + timedelta(seconds=turn["start"])).isoformat(),
            "seconds": turn["end"] - turn["start"],
        }
        for turn in turns_of(said)
    ]
    own = {"kind": "meeting", "ref": new_meeting_id(), "title": "Planning", "passages": passages}
    return own | {"occurred_at": START.isoformat()} | fields


def transcribed(home, said=SAID, **details):
    """With None for `said`, it has only its audio."""
    details = Details(**{"started_at": START.isoformat(), "title": "Planning"} | details)
    folder = MeetingFolder.create(home, new_meeting_id(), details)
    track = TrackWriter(folder.audio(Track.MICROPHONE))
    track.write(bytes(2 * RATE))
    track.close()
    if said is not None:
        folder.save_transcript(turns_of(said))
    return folder


def item(meeting, word):
    (found,) = (row for row in meeting["items"] if word in row["content"])
    return found
