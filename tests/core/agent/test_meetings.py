import os

from becki_core.agent import meetings
from becki_core.client.api import Api
from becki_core.client.credentials import Login, save_login
from becki_core.meetings.folder import State, Track
from tests.rig.laptop import open_laptop
from tests.rig.meetings import transcribed


def test_a_local_meeting_is_sent_after_a_pause_and_its_audio_swept(alice, tmp_path, monkeypatch):
    monkeypatch.setattr(meetings, "_FIRST_RESEND_SECONDS", 1000)
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        save_login(laptop.home, Login(laptop.front.url, ("meeting",), alice.token))
        damaged, folder = transcribed(laptop.home, None), transcribed(laptop.home)
        (damaged.path / "meeting.json").write_text("[")
        upkeep = meetings.Upkeep(Api(laptop.connection))
        upkeep.look()
        with laptop.offline():
            upkeep.resend()
        upkeep.resend()
        assert folder.state() == State.LOCAL
        upkeep.hurry()
        upkeep.resend()
        assert (folder.state(), folder.tracks()) == (State.STORED, [Track.MICROPHONE])
        os.utime(folder.audio(Track.MICROPHONE), (0, 0))
        upkeep.sweep()
        assert folder.tracks() == []
