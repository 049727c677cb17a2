"""What a later release has stored is refused, and stays as it is."""

import sqlite3
from contextlib import closing

import pytest

from becki_core.agent.folders import all_folders
from becki_core.client.credentials import Login, save_login, saved_login
from becki_core.client.rules import keep_rules, known_rules
from becki_core.connect.editing.journal import Journal
from becki_core.connect.own_skills.accepted import accepted_skills, drop_accepted
from becki_core.meetings.folder import MeetingFolder
from becki_core.model.errors import ConflictError, UnavailableError
from becki_core.model.home import Home
from becki_core.model.rules import Rules
from becki_server.database.embedded.data_folder import check_version

NEWER = '{"version": 2, "all": "different"}'


def meeting(home):
    return MeetingFolder(home, "m_1")


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("login.json", saved_login),
        ("login.json", lambda home: save_login(home, Login("https://becki.example"))),
        ("rules.json", known_rules),
        ("rules.json", lambda home: keep_rules(home, Rules(paused=True))),
        ("connected.json", Journal),
        ("skills/deploy.json", accepted_skills),
        ("skills/deploy.json", lambda home: drop_accepted(home, "deploy")),
        ("meetings/m_1/meeting.json", lambda home: meeting(home).state()),
        ("meetings/m_1/meeting.json", lambda home: meeting(home).change(title="Plans")),
        ("meetings/m_1/transcript.json", lambda home: meeting(home).transcript()),
        ("meetings/m_1/transcript.json", lambda home: meeting(home).save_transcript([])),
    ],
)
def test_a_json_file(tmp_path, name, use):
    file = tmp_path / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(NEWER)
    with pytest.raises(ConflictError, match=f"{file.name} was written by a newer Becki.*Upgrade"):
        use(Home(tmp_path))
    assert file.read_text() == NEWER


def test_the_local_state(tmp_path):
    home = Home(tmp_path)
    with closing(sqlite3.connect(home.state)) as state:
        state.execute("pragma user_version = 999")
    before = home.state.read_bytes()
    with pytest.raises(ConflictError, match="newer Becki"):
        all_folders(home)
    assert home.state.read_bytes() == before


def test_the_postgres_folder(tmp_path):
    (tmp_path / "PG_VERSION").write_text("99\n")
    with pytest.raises(UnavailableError, match=r"Postgres 99.*Upgrade Becki"):
        check_version(tmp_path)


def test_an_added_field_is_no_obstacle(tmp_path):
    (tmp_path / "rules.json").write_text('{"version": 1, "paused": true, "added": 1}')
    assert known_rules(Home(tmp_path)).paused
