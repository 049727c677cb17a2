import shutil

import pytest

from becki_core.agent import backfills, projects
from becki_core.agent.folders import Progress, all_folders
from becki_core.agent.sync import capture_commits, sync_folder
from becki_core.model.errors import SecretRefusedError
from tests.rig.fake_secrets import fake_secrets
from tests.rig.machine import count
from tests.rig.repository import Repository


@pytest.fixture
def alice(cold_server):
    return cold_server.new_user()


def test_the_newest_come_first_and_the_rest_follow_once(machine, alice, repository):
    repository.import_commits([b"Step %d" % number for number in range(450)])
    assert machine.add(repository.path, newest=2).commits_read == 2
    assert [source["title"] for source in alice.call("read")["sources"]] == [
        "Step 449",
        "Step 448",
    ]
    for _ in range(2):
        assert machine.add(repository.path).commits_read == 450
        assert count(alice, "commit") == 450
    assert alice.post("profile")["emails"] == ["dev@example.com"]


def test_a_worktree_and_a_second_clone_are_one_project(machine, alice, repository, tmp_path):
    repository.commit("One")
    repository.commit("Two")
    repository.git("remote", "add", "origin", "git@example.com:acme/shop.git")
    repository.git("worktree", "add", "-q", "-b", "feat/x", tmp_path / "tree")
    shallow = repository.clone(tmp_path / "shallow", "--depth=1")
    shallow.git("remote", "set-url", "origin", "https://dev:hunter2@example.com/acme/shop")
    paths = [
        repository.path,
        tmp_path / "tree",
        repository.clone(tmp_path / "copy").path,
        shallow.path,
    ]
    assert {machine.add(path).project for path in paths} == {"shop"}
    assert count(alice, "commit") == 2
    assert "hunter2" not in str(machine.sent)


def test_unrelated_folders_of_one_name_are_two_projects(machine, alice, tmp_path):
    stated = alice.remember("Use REST.", project="api")
    repositories = [Repository(tmp_path / parent / "api") for parent in "ab"]
    for repository in repositories:
        repository.commit("Start")
    assert [machine.add(r.path).project for r in repositories * 2] == ["api", "api-2"] * 2
    assert alice.row(stated)["project"] == "api"


def test_no_secret_leaves_the_machine(machine, alice, repository):
    secrets = fake_secrets(seed=3)
    sentence, key = secrets["github"]
    repository.commit(sentence, file=f"{key}.txt")
    for other, _ in secrets.values():
        repository.commit(f"Subject\n\n{other}")
    machine.add(repository.path)
    with pytest.raises(SecretRefusedError):
        machine.api.tool("becki_ingest", content="Fine.", why=sentence)
    machine.api.tool("becki_context", query=sentence)
    assert count(alice, "commit") == len(secrets) + 1
    assert [name for name, (_, value) in secrets.items() if value[-14:] in str(machine.sent)] == []


def test_a_message_larger_than_a_request_is_found_by_its_last_line(machine, alice, repository):
    huge = "Subject\n\n" + "Größenwahn über alles Maß hinaus. " * 130_000 + "\nmarker zq81"
    assert len(huge.encode()) > 4 * 2**20
    repository.import_commits([b"Before", huge.encode(), b"After"])
    assert machine.add(repository.path).problem is None
    (row,) = alice.call("context", query="zq81", max_tokens=300)["results"]
    assert row["content"].endswith("marker zq81")
    assert count(alice, "commit") == 3


def test_a_forgotten_commit_is_not_read_again(machine, cold_server, alice, repository):
    repository.commit("Start")
    repository.commit("Mention zq81", file="zq81.txt")
    machine.add(repository.path)
    alice.call("forget", row_ids=alice.ask("zq81"))
    machine.add(repository.path)
    repository.git(
        "commit", "-q", "--amend", "--no-edit", GIT_COMMITTER_DATE="2030-01-01T00:00:00Z"
    )
    machine.add(repository.path)
    assert "zq81" not in cold_server.dump()
    assert repository.git("status", "--porcelain") == ""


def test_a_folder_that_has_gone_is_reported(machine, repository):
    repository.commit("Start")
    machine.add(repository.path)
    shutil.rmtree(repository.path)
    machine.sync()
    assert "is gone" in all_folders(machine.home)[0].problem


def test_a_fork_is_the_same_project_and_a_templates_child_is_not(machine, repository, tmp_path):
    repository.commit("Start")
    repository.git("remote", "add", "origin", "https://example.com/acme/shop")
    assert machine.add(repository.path).project == "shop"
    for folder, remote, project in (("mine", "dev/shop", "shop"), ("blog", "acme/blog", "blog")):
        copy = repository.clone(tmp_path / folder)
        copy.git("remote", "set-url", "origin", f"https://example.com/{remote}")
        assert machine.add(copy.path).project == machine.add(copy.path).project == project


def test_reading_again_keeps_the_count_and_follows_a_move(machine, repository, tmp_path):
    repository.import_commits([b"One", b"Two", b"Three"])
    machine.add(repository.path)
    moved = repository.path.rename(tmp_path / "moved")
    assert machine.add(moved).commits_read == 3
    assert [(folder.path, folder.project) for folder in all_folders(machine.home)] == [
        (moved, "shop")
    ]


def test_a_cancelled_backfill_takes_only_new_commits_until_it_is_resumed(
    machine, alice, repository
):
    repository.import_commits([b"Step %d" % number for number in range(230)])
    (folder,) = projects.add(machine.api, projects.find([repository.path]))
    progress = Progress(machine.home, folder.path)
    assert not sync_folder(machine.api, folder, on_progress=lambda *_: backfills.cancel(progress))
    repository.commit("New", file="new.md")
    capture_commits(machine.api, folder)
    machine.sync()
    assert (count(alice, "commit"), count(alice, "note")) == (201, 0)
    assert {"cancelled", "unfinished"} <= machine.described()[0].keys()

    projects.read_afresh(machine.home, folder)
    # As a reader that was killed leaves it.
    backfills.note_stage(progress, backfills.Stage("commits", 200, 230))
    assert "reading" not in machine.described()[0]
    machine.sync()
    assert (count(alice, "commit"), count(alice, "note")) == (231, 1)
    assert not {"cancelled", "unfinished", "reading"} & machine.described()[0].keys()
