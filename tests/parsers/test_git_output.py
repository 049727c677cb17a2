"""Real git's blame, branches and changed files, with the oddest names that it allows."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from becki_core.model.guard.diffs import read_diff
from becki_core.sources.git.blame import blame_line
from becki_core.sources.git.branches import DETACHED, Tips, branch_shown, read_tips
from becki_core.sources.git.changed_files import Checkout
from becki_core.sources.git.process import Git
from tests.rig.repository import Repository

few = settings(max_examples=max(settings().max_examples // 10, 1))

FILES = st.text("a \t\n\f\a\"'\\*?[]:-,汇é\u2028", max_size=4).map("{}x".format)
BRANCHES = st.text("a\"'#%(){;$+é汇\xa0\u2028", max_size=3).map("b{}".format)
BRANCHES |= st.tuples(BRANCHES, BRANCHES).map(lambda parts: "c{}/{}".format(*parts))


def new_repository(tmp_path_factory):
    return Repository(tmp_path_factory.mktemp("git") / "my shöp")


@few
@given(FILES, FILES, st.integers(0, 3))
@example(":x", "*x", 0)
@example("-x", ":(top)x", 1)
@example("x", "[x]\n\\x", 2)
def test_a_line_is_traced_through_a_rename_and_an_edit_on_disk(tmp_path_factory, old, new, added):
    repository = new_repository(tmp_path_factory)
    rest = "".join(f"line {number}\n" for number in range(9))
    first = repository.write("Start", {old: f"wait = 1\n{rest}"})
    if old != new:
        repository.write("Rename", {old: None, new: f"wait = 1\n{rest}"})
    second = repository.write("Wait longer", {new: f"wait = 2\n{rest}"})
    (file := repository.path / new).write_text("new\n" * added + f"wait = 2\n{rest}")
    assert blame_line(file, added + 1) == (repository.path, new, [second, first])
    assert blame_line(file, added + 2).commits == [first]


@few
@given(
    st.lists(BRANCHES, min_size=2, max_size=4, unique=True),
    st.sampled_from(["origin", "upstream", "team/zoë"]),
)
@example(["c/b", "b"], "team/zoë")
def test_the_remotes_default_is_told_from_the_other_branches(tmp_path_factory, names, remote):
    repository = new_repository(tmp_path_factory)
    default, *others = names
    repository.git("symbolic-ref", "HEAD", f"refs/heads/{default}")
    fetched, here = repository.commit("Pushed"), repository.commit("Not pushed")
    repository.git("update-ref", theirs := f"refs/remotes/{remote}/{default}", fetched)
    repository.git("symbolic-ref", f"refs/remotes/{remote}/HEAD", theirs)
    for name in others:
        repository.git("branch", name)
    repository.git("switch", "-q", "--detach")
    loose = repository.commit("On no branch")
    with Git(repository.path) as git:
        tips = read_tips(git, repository.path / ".git")
    assert tips.merged == [here, fetched]
    shown = {branch_shown(name): commit for name, commit in tips.others.items()}
    assert shown == dict.fromkeys(others, here) | {DETACHED: loose}


def test_a_second_name_for_a_branch_stands_for_that_branch(repository):
    main = repository.commit("Start")
    repository.git("switch", "-qc", "work")
    work = repository.commit("Try")
    repository.git("symbolic-ref", "refs/heads/current", "refs/heads/work")
    with Git(repository.path) as git:
        assert read_tips(git, repository.path / ".git") == Tips([main], {"work": work})
        repository.git("branch", "-m", "main", "old")
        repository.git("symbolic-ref", "refs/heads/main", "refs/heads/work")
        assert read_tips(git, repository.path / ".git") == Tips([work], {"old": main})


@few
@given(st.lists(FILES, min_size=5, max_size=5, unique=True))
@example(["\fx", "\ax", "a x", '"x', " \tx"])
def test_each_way_to_ask_for_a_change_gives_the_same_files(tmp_path_factory, names):
    repository = new_repository(tmp_path_factory)
    edited, gone, old, new, added = names
    repository.write("Start", {edited: "before\n", gone: "gone\n", old: "moved\n"})
    change = {edited: "after\n", gone: None, old: None, new: "moved\n", added: "added\n"}
    repository.write("Change", change)
    checkout = Checkout(repository.path)
    committed, branched = checkout.made_by("HEAD"), checkout.since("HEAD^")
    repository.git("reset", "-q", "--soft", "HEAD^")
    expected = {
        (edited, edited): ["before\n", "after\n"],
        (gone, None): ["gone\n"],
        (old, new): ["moved\n", "moved\n"],
        (None, added): ["added\n"],
    }
    for changes in (committed, branched, checkout.staged()):
        found = {own[:2]: [piece.text for piece in (*own.before, *own.after)] for own in changes}
        assert found == expected
    assert {own[:2] for own in read_diff(repository.git("diff", "--cached"))} == expected.keys()
