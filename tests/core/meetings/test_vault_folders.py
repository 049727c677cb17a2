"""A deleted vault takes the audio of its own meetings, and of no others."""

from becki_core.meetings.sweep import folders_in_vault
from tests.rig.exports import api_of
from tests.rig.meetings import meeting_source, transcribed


def test_only_the_meetings_that_a_vault_holds_go_with_it(alice, tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path))
    alice.post("vaults/create", name="client")
    with api_of(alice) as api:
        moved, personal, _unsent = (transcribed(api.home) for _ in range(3))
        sources = [meeting_source([("You", own.id)], ref=own.id) for own in (moved, personal)]
        assert alice.post("sources", project="meetings", sources=sources)["stored"] == 2
        alice.post("vaults/move", row_ids=[api.find_meeting(moved.id)["source_id"]], vault="client")
        assert [own.id for own in folders_in_vault(api, "client")] == [moved.id]
