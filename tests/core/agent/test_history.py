"""Whatever git does to a history, nothing is lost and nothing doubled."""

import shutil
import subprocess

import pytest

from becki_core.agent.lines import explain_line
from becki_core.model.errors import BeckiError, ConflictError
from tests.rig.machine import count, held, texts
from tests.rig.repository import Repository
from tests.rig.server import ids

DECIDED = "We decided to use Postgres instead of Redis, because it is one store fewer to run."
LATER = {"GIT_COMMITTER_DATE": "2035-01-01T00:00:00Z"}


@pytest.fixture
def shop(machine, repository):
    repository.commit("Start")
    machine.add(repository.path)
    return repository


def branches(person):
    return {own["title"]: own["rows"][0].get("branch") for own in held(person, "commit")}


def decisions(person):
    person.settle()
    return person.listed(kinds="decision")


def test_a_commit_in_a_worktree_of_packed_refs_comes_once(alice, machine, shop, tmp_path):
    shop.git("pack-refs", "--all")
    shop.git("worktree", "add", "-q", "-b", "feat/x", tmp_path / "tree")
    Repository(tmp_path / "tree", create=False).commit("Add a cart")
    machine.add(tmp_path)
    machine.sync()
    assert branches(alice) == {"Start": None, "Add a cart": "feat/x"}
    assert [(own["project"], own["commits"]) for own in machine.described()] == [("shop", 2)]


def test_a_reftable_repository_shows_its_real_branch(alice, machine, tmp_path):
    repository = Repository(tmp_path / "table", create=False)
    made = ["git", "init", "-q", "-b", "main", "--ref-format=reftable", repository.path]
    if subprocess.run(made, capture_output=True).returncode:
        pytest.skip("needs git 2.45")
    repository.git("config", "user.name", "Dev")
    repository.git("config", "user.email", "dev@example.com")
    repository.commit("Start")
    machine.add(repository.path)
    repository.git("switch", "-qc", "feat/x")
    repository.commit("Add a cart")
    machine.sync()
    assert branches(alice) == {"Start": None, "Add a cart": "feat/x"}


def test_a_branch_is_named_until_it_is_merged(alice, machine, shop):
    standing = alice.remember("Sessions live in Redis.", project="shop")
    shop.git("switch", "-qc", "try")
    shop.commit(f"Move sessions\n\n{DECIDED}", file="db.txt")
    machine.sync()
    (entry, _) = sorted(decisions(alice), key=lambda row: "branch" not in row)
    assert entry["branch"] == "try"
    with pytest.raises(ConflictError, match="not merged"):
        alice.call("resolve", row_id=standing, superseded_by=entry["row_id"])
    shop.git("branch", "-m", "sessions")
    machine.sync()
    assert alice.row(entry["row_id"])["branch"] == "sessions"
    shop.git("switch", "-q", "main")
    shop.git("merge", "-q", "sessions")
    machine.sync()
    assert "branch" not in alice.row(entry["row_id"])
    alice.call("resolve", row_id=standing, superseded_by=entry["row_id"])


def test_switching_amending_and_rebasing_repeat_no_entry(alice, machine, shop):
    shop.git("switch", "-qc", "a")
    shop.commit(f"Move sessions\n\n{DECIDED}", file="db.txt")
    machine.sync()
    (entry,) = decisions(alice)
    alice.call("update", row_id=entry["row_id"], pinned=True)
    shop.git("switch", "-q", "main")
    shop.commit("Add a menu", file="menu.txt")
    for step in (
        ("switch", "-q", "a"),
        ("commit", "-q", "--amend", "-m", f"Move the sessions\n\n{DECIDED}"),
        ("rebase", "-q", "main"),
        ("switch", "-q", "main"),
        ("cherry-pick", "a"),
    ):
        shop.git(*step)
        machine.sync()
    assert branches(alice) == dict.fromkeys(["Start", "Move the sessions", "Add a menu"])
    (now,) = decisions(alice)
    assert (now["row_id"], now["pinned"]) == (entry["row_id"], True)
    assert now["source"]["ref"] == shop.git("rev-parse", "main")


def test_a_pruned_cursor_and_an_old_date_miss_nothing(alice, machine, shop):
    shop.commit("Old words")
    machine.sync()
    shop.git("commit", "-q", "--amend", "-m", "New words")
    shop.git("reflog", "expire", "--expire=now", "--all")
    shop.git("gc", "-q", "--prune=now")
    shop.commit("Backdated", date="2001-01-01T00:00:00Z")
    machine.sync()
    assert sorted(texts(alice, "commit").values()) == ["Backdated", "New words", "Start"]


@pytest.mark.parametrize("at_once", [True, False])
def test_like_commits_of_one_second_stay_apart(alice, machine, shop, at_once):
    date = "2024-01-01T00:00:00Z"
    steps = [
        *[lambda: shop.commit("wip", date=date)] * 3,
        lambda: shop.git("revert", "--no-edit", "HEAD"),
        lambda: shop.git("cherry-pick", "HEAD~1"),
    ]
    for step in steps:
        step()
        at_once or machine.sync()
    machine.sync()
    assert sorted(texts(alice, "commit")) == sorted(shop.git("rev-list", "HEAD").split())


def two_on_a_branch(shop):
    shop.git("switch", "-qc", "feat")
    shop.commit(f"Move sessions\n\n{DECIDED}", file="db.txt")
    shop.commit("Test the sessions", file="test.txt")
    shop.git("switch", "-q", "main")


@pytest.mark.parametrize(
    "message", [None, f"Sessions (#4)\n\n* Move sessions\n\n{DECIDED}\n\n* Test the sessions"]
)
def test_a_squash_takes_over_its_parts(alice, machine, shop, message):
    two_on_a_branch(shop)
    machine.sync()
    (entry,) = decisions(alice)
    shop.git("merge", "-q", "--squash", "feat")
    shop.git("commit", "-q", *(["-m", message] if message else ["--no-edit"]))
    shop.git("branch", "-qD", "feat")
    machine.sync()
    (now,) = decisions(alice)
    assert (now["row_id"], "branch" in now) == (entry["row_id"], False)
    assert sorted(texts(alice, "commit")) == sorted(shop.git("rev-list", "HEAD").split())


def test_a_branch_that_was_squashed_long_ago_is_not_doubled(alice, machine, repository):
    repository.commit("Start")
    two_on_a_branch(repository)
    repository.git("merge", "-q", "--squash", "feat")
    repository.git("commit", "-q", "--no-edit")
    for _ in range(2):
        machine.add(repository.path)
        assert list(branches(alice).values()) == [None, None]


def test_a_squash_in_other_words_leaves_its_parts_merged(alice, machine, shop):
    two_on_a_branch(shop)
    machine.sync()
    shop.git("merge", "-q", "--squash", "feat")
    shop.git("commit", "-q", "-m", "Rework the login")
    machine.sync()
    assert list(branches(alice).values()) == [None] * 4
    assert len(decisions(alice)) == 1


def test_a_force_push_and_a_detached_head_lose_nothing(alice, machine, shop):
    shop.commit("Thrown away")
    machine.sync()
    shop.git("reset", "-q", "--hard", "HEAD~1")
    shop.commit("Kept")
    shop.git("switch", "-q", "--detach")
    shop.commit("Adrift")
    machine.sync()
    assert branches(alice) == {
        "Start": None,
        "Thrown away": None,
        "Kept": None,
        "Adrift": "(detached)",
    }


def test_others_branches_are_left_and_the_fetched_default_is_taken(
    alice, machine, repository, tmp_path
):
    repository.commit("Start")
    mine = repository.clone(tmp_path / "mine")
    repository.commit("Merged upstream")
    repository.git("switch", "-qc", "theirs")
    repository.commit("A colleague's try")
    machine.add(mine.path)
    mine.git("fetch", "-q")
    machine.sync()
    assert branches(alice) == {"Start": None, "Merged upstream": None}


def test_a_shallow_clone_that_is_deepened_is_read_on(alice, machine, repository, tmp_path):
    for name in "abc":
        repository.commit(name, file=name)
    shallow = repository.clone(tmp_path / "shallow", "--depth=1")
    machine.add(shallow.path)
    assert "paths" not in held(alice, "commit")[0]["rows"][0]
    shallow.git("fetch", "-q", "--unshallow")
    machine.sync()
    assert (count(alice, "commit"), len(machine.described())) == (3, 1)


def test_a_submodule_is_a_project_of_its_own(alice, machine, shop, tmp_path):
    library = Repository(tmp_path / "library")
    library.commit("Begin the library")
    shop.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "lib")
    shop.git("commit", "-qm", "Use the library")
    machine.sync()
    assert {own["title"]: own["project"] for own in held(alice, "commit")} == {
        "Start": "shop",
        "Use the library": "shop",
        "Begin the library": "lib",
    }


def test_a_clone_that_lags_undoes_nothing(alice, machine, new_machine, shop, tmp_path):
    shop.git("switch", "-qc", "feat")
    shop.commit("First wording")
    lagging = shutil.copytree(shop.path, tmp_path / "lagging")
    shop.git("commit", "-q", "--amend", "-m", "Second wording", **LATER)
    shop.git("switch", "-q", "main")
    shop.git("merge", "-q", "feat")
    machine.sync()
    new_machine().add(lagging)
    assert branches(alice) == {"Start": None, "Second wording": None}


def test_owners_follow_a_mailmap_that_comes_later(alice, machine, shop):
    shop.commit(
        "Patch it\n\nI will remove this workaround by Friday.", author="ana <a@old.example>"
    )
    machine.sync()
    alice.settle()
    (shop.path / ".mailmap").write_text("Ana Ames <ana@example.com> <a@old.example>\n")
    machine.sync()
    alice.settle()
    assert [row["owner"] for row in alice.listed(kinds="commitment")] == ["Ana Ames"]


@pytest.mark.parametrize("notice", ["This reverts commit {}.", "Reverts acme/shop#12"])
def test_a_revert_with_a_reason_is_a_dead_end_linked_to_what_it_undid(alice, machine, shop, notice):
    undone = shop.commit(f"Move sessions\n\n{DECIDED}")
    shop.commit(f'Revert "Move sessions"\n\n{notice.format(undone)}\n\nLogins took two seconds.')
    shop.commit('Revert "Start"\n\nThis reverts commit 0a1b2c3d4e5f.')
    machine.sync()
    ((decision,), (dead_end,)) = decisions(alice), alice.listed(kinds="dead_end")
    assert dead_end["why"] == "Logins took two seconds."
    for one, other in ((dead_end, decision), (decision, dead_end)):
        assert other["row_id"] in ids(alice.call("why", row_id=one["row_id"])["related"])


def test_a_line_leads_to_its_decision_and_a_path_to_its_warnings(alice, machine, shop):
    commit = shop.write(f"Move sessions\n\n{DECIDED}", {"src/db.py": "a = 1\nstore = 'pg'\n"})
    shop.write("Rename a", {"src/db.py": "b = 1\nstore = 'pg'\n"})
    dead_end = alice.remember("Pooling by hand leaked.", "dead_end", project="shop", paths=["src"])
    machine.sync()
    (decision,) = decisions(alice)
    (shop.path / "src/db.py").write_text("new = 0\nb = 1\nstore = 'pg'\n")
    reply = explain_line(machine.api, shop.path / "src/db.py", 3)
    assert (reply["line"]["commit"], reply["row"]["row_id"]) == (commit, decision["row_id"])
    assert dead_end in ids(reply["related"])
    for line, complaint in ((1, "has not been committed"), (9, "has no line 9")):
        with pytest.raises(BeckiError, match=complaint):
            explain_line(machine.api, shop.path / "src/db.py", line)
    found = alice.ask("Add a bagel timer", paths=["src/db.py"])
    assert found[:2] == [dead_end, decision["row_id"]]


def test_nothing_is_written_in_a_repository_and_none_of_its_programs_run(
    alice, new_machine, repository
):
    files = {"a.py": "def a(): ...\n", "README.md": "Read me.", ".gitignore": ".env\n"}
    repository.write("Start", files | {".gitattributes": "* diff=x filter=x\n"})
    (repository.path / ".env").write_text("MARKER=zq81")
    trap = f"touch {repository.path}/ran; cat"
    for name in (
        *(
            "core.fsmonitor",
            "core.pager",
            "diff.external",
            "gpg.program",
            "core.alternateRefsCommand",
        ),
        *("diff.x.textconv", "diff.x.command", "filter.x.clean", "filter.x.smudge"),
    ):
        repository.git("config", name, trap)
    for hook in ("post-index-change", "reference-transaction"):
        (repository.path / ".git/hooks" / hook).write_text(f"#!/bin/sh\n{trap}")
        (repository.path / ".git/hooks" / hook).chmod(0o755)

    def contents():
        return {path: path.stat().st_mtime_ns for path in repository.path.rglob("*")}

    before, machine = contents(), new_machine(send="code")
    machine.add(repository.path)
    explain_line(machine.api, repository.path / "a.py", 1)
    assert contents() == before
    assert (count(alice, "note"), "a.py" in texts(alice, "code")) == (1, True)
    assert "zq81" not in str(machine.sent)


def test_a_partial_clone_fetches_nothing(alice, new_machine, repository, tmp_path):
    repository.write("Start", {"a.py": "def a(): ...\n"})
    repository.write("Change", {"a.py": "def b(): ...\n"})
    repository.git("config", "uploadpack.allowFilter", "true")
    partial = repository.clone(tmp_path / "partial", "--filter=blob:none", "--no-checkout")
    before = sorted(partial.path.rglob("*"))
    machine = new_machine(send="code")
    assert machine.add(partial.path).problem is None
    assert (sorted(partial.path.rglob("*")), count(alice, "commit")) == (before, 2)
    assert machine.described()[0]["skipped"][0]["path"] == "a.py"
