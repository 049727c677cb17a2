from contextlib import closing

import pytest

from becki_core.client.api import Api
from becki_core.meetings.folder import Details, MeetingFolder, Track
from becki_core.meetings.tracks import TrackWriter
from becki_core.model.meetings import new_meeting_id
from tests.rig.laptop import open_laptop
from tests.rig.speech import pcm


@pytest.fixture
def api(alice, tmp_path, monkeypatch):
    """Its server may not have meetings, so their transcripts stay in their folders."""
    monkeypatch.setenv("BECKI_SPEECH_MODEL", "tiny")
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield Api(laptop.connection)


@pytest.fixture
def recorded(api):
    """Makes the folder that a recorder would leave."""

    def record(**sounds):
        folder = MeetingFolder.create(api.home, new_meeting_id(), Details("2026-03-02T10:00:00Z"))
        for track, sound in sounds.items():
            with closing(TrackWriter(folder.audio(Track(track)))) as writer:
                writer.write(pcm(sound))
        return folder

    return record
