"""Each line of each `sh` block is run as it is written, in its page's order, and must succeed."""

from pathlib import Path

import pytest

from tests.docs.manual import PAGES, read_page
from tests.docs.scene import Scene
from tests.rig.places import reachable_folder

_INSTALLS = "It installs Becki, as tests/journeys/test_installing.py does."
_DOCKER = "It needs a Docker engine. .ci/check-image runs the Dockerfile's steps."
_RECORDS = "It records until Ctrl-C. tests/journeys/test_meeting.py does so with virtual devices."
# Each by how it starts.
NOT_RUN = {
    "python3 -m venv .venv && . .venv/bin/activate && pip install .": _INSTALLS,
    "python3 -m venv .venv && .venv/bin/pip install -e": "It runs these tests.",
    "git pull && .venv/bin/pip install .": _INSTALLS,
    "git checkout EARLIER && .venv/bin/pip install .": _INSTALLS,
    "cd editors/vscode && npm ci": ".ci/check-editor builds the extension and installs it.",
    "docker compose up": _DOCKER,
    "docker compose exec becki becki-server user add": _DOCKER,
    "docker build": _DOCKER,
    "docker run": _DOCKER,
    "becki meeting record": _RECORDS,
}
# What a page's examples assume beside the repository.
PROPS = {
    "README.md": [Scene.add_notes, Scene.add_meeting],
    "docs/backups.md": [Scene.add_decision],
    "docs/connecting.md": [Scene.add_skills],
    "docs/conversations.md": [Scene.add_conversations],
    "docs/export.md": [Scene.add_decision],
    "docs/meetings.md": [Scene.add_meeting],
    "docs/pages.md": [Scene.add_decision],
    "docs/projects.md": [Scene.add_notes],
    "docs/review.md": [Scene.add_proposal],
}


def lines_to_run(name):
    return [own for own in read_page(name).commands() if not own.startswith(tuple(NOT_RUN))]


@pytest.mark.parametrize("name", [name for name in PAGES if lines_to_run(name)])
def test_a_pages_commands_succeed(name, server, monkeypatch):
    with reachable_folder() as folder, Scene(server, folder, monkeypatch) as scene:
        for add in PROPS.get(name, []):
            add(scene)
        for line in lines_to_run(name):
            if line.startswith("# Your colleague"):
                scene.change_to_colleague()
            scene.run(line)


@pytest.mark.parametrize(
    ("name", "file", "held"),
    [
        ("docs/export.md", "vault.json", "Sessions live in Postgres."),
        ("docs/conversations.md", "turns.jsonl", "the mock-ups by Friday"),
    ],
)
def test_a_formats_example_can_be_imported(name, file, held, server, tmp_path, monkeypatch):
    with Scene(server, tmp_path, monkeypatch) as scene:
        (example,) = read_page(name).blocks("json")
        Path(file).write_text(example, encoding="utf-8")
        scene.run(f"becki import {file}")
        assert held in scene.run(f"becki ask '{held}' --json")


def test_a_failing_line_would_be_noticed(server, tmp_path, monkeypatch):
    with Scene(server, tmp_path, monkeypatch) as scene:
        for line in ("becki why e_7k2m9x4q1f6za", "becki ask", "git frobnicate"):
            with pytest.raises(AssertionError, match=line):
                scene.run(line)


def test_no_exemption_is_stale():
    lines = [line for name in PAGES for line in read_page(name).commands()]
    assert [own for own in NOT_RUN if not any(line.startswith(own) for line in lines)] == []
    assert all(map(lines_to_run, PROPS))
