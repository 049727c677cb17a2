"""Finding, switching and purging projects, and the rules that hold for every way in."""

import shutil

import pytest

from becki_core.agent import projects
from becki_core.agent.folders import all_folders
from becki_core.agent.sync import capture_commits
from becki_core.agent.watched import unwatch
from becki_core.model.errors import ConflictError, InvalidInputError, NotFoundError
from tests.rig.exports import document, entry, import_into
from tests.rig.machine import count, texts
from tests.rig.repository import Repository


@pytest.fixture
def shop(machine, repository):
    repository.commit("Start")
    machine.add(repository.path.parent)
    return repository


def names(machine):
    return [folder["project"] for folder in machine.described()]


def test_what_is_cloned_or_made_in_a_watched_folder_becomes_a_project(machine, shop, tmp_path):
    for name in ("clients/acme/a b", "node_modules/left-pad"):
        Repository(tmp_path / name).commit("Start")
    empty = Repository(tmp_path / "empty")
    (tmp_path / "journal/.obsidian").mkdir(parents=True)
    (tmp_path / "loop").symlink_to(tmp_path)
    machine.sync()
    assert names(machine) == ["a b", "empty", "journal", "shop"]
    assert not any("problem" in folder for folder in machine.described())
    unwatch(machine.home, "shop")
    shutil.rmtree(empty.path)
    machine.sync()
    assert names(machine) == ["a b", "journal"]
    unwatch(machine.home, str(tmp_path))
    assert projects.describe(machine.home) == {"projects": [], "watched": [], "paused": False}


def test_a_named_folder_stands_for_its_repository_or_its_plain_notes(machine, repository, tmp_path):
    repository.commit("Start", file="src/a.txt")
    (tmp_path / "jottings").mkdir()
    (tmp_path / "jottings/a.md").write_text("A thought.")
    assert machine.add(repository.path / "src").path == repository.path
    assert machine.add(tmp_path / "jottings").notes == 1
    with pytest.raises(InvalidInputError, match="not a folder"):
        machine.add(tmp_path / "missing")
    with pytest.raises(NotFoundError):
        projects.switch(machine.api, "shpo", on=False)


@pytest.mark.parametrize("rule", [{"kind": "pause"}, {"kind": "project", "project": "shop"}])
def test_a_pause_or_a_switch_holds_everywhere_and_is_caught_up_on(alice, machine, shop, rule):
    machine.api.set_rule(**rule, on=True)
    shop.commit("Meanwhile zq81")
    machine.sync()
    assert machine.api.tool("becki_ingest", content="zq81", project="shop")["status"] == "ignored"
    assert "zq81" not in str(machine.sent)
    assert alice.call("ingest", content="From the web.", project="Shop")["status"] == "ignored"
    alice.send_commits("From an old client")
    assert (count(alice, "commit"), alice.listed()) == (1, [])
    machine.api.set_rule(**rule, on=False)
    machine.sync()
    assert count(alice, "commit") == 2


def test_a_pause_that_this_machine_never_saw_loses_nothing(alice, machine, shop):
    alice.post("rules/set", kind="pause")
    shop.commit("Meanwhile")
    capture_commits(machine.api, all_folders(machine.home)[0])
    with pytest.raises(ConflictError, match="paused"):
        import_into(alice, document(entries=[entry("e_1", "Imported.")]))
    alice.post("rules/set", kind="pause", on=False)
    machine.sync()
    assert count(alice, "commit") == 2


def test_paths_and_patterns_are_kept_out_on_both_sides(alice, new_machine, repository):
    machine = new_machine(send="code")
    machine.api.set_rule("path", "private/", on=True)
    machine.api.set_rule("pattern", r"salar(y|ies)", on=True)
    repository.write("Only zq81", {"private/zq81.md": "zq81"})
    repository.write(
        "Both", {"private/zq81.py": "zq81 = 1", "a.md": "# A\n\nTea.\n\n# B\n\nSalary zq81"}
    )
    repository.commit("Raise SALARIES zq81")
    machine.add(repository.path)
    assert "zq81" not in str(machine.sent)
    assert (list(texts(alice, "commit").values()), texts(alice, "note")) == (
        ["Both"],
        {"a.md": "# A\n\nTea.\n# B"},
    )
    for fields in ({"content": "My salary."}, {"content": "Fine.", "paths": ["private/a"]}):
        assert alice.call("ingest", **fields)["status"] == "ignored"
    with pytest.raises(ConflictError, match="ignore rule"):
        alice.call("update", row_id=alice.remember("Fine."), why="The salary.")
    alice.send_commits("About a salary")
    assert import_into(alice, document(entries=[entry("e_1", "A salary.")]))["left_out"] == 1
    assert count(alice, "commit") == 1
    machine.api.set_rule("pattern", r"salar(y|ies)", on=False)
    machine.sync()
    assert (count(alice, "commit"), "Salary" in texts(alice, "note")["a.md"]) == (2, True)
    with pytest.raises(InvalidInputError, match="regular expression"):
        alice.post("rules/set", kind="pattern", value="(open")


def test_a_whole_path_keeps_even_a_projects_name_on_the_machine(machine, shop, tmp_path):
    machine.api.set_rule("path", str(tmp_path / "clients"), on=True)
    Repository(tmp_path / "clients/zq81").commit("Start")
    machine.sync()
    assert "zq81" not in str(machine.sent)
    assert [folder["on"] for folder in machine.described()] == [True, False]


def test_a_purge_previews_then_deletes_and_no_other_machine_refills(
    alice, machine, new_machine, server, shop
):
    shop.write("Add zq84", {"zq84.md": "- [ ] Do zq84"})
    machine.sync()
    other, kept = new_machine(), alice.remember("Elsewhere.", project="blog")
    other.add(shop.path)
    alice.remember("Stated zq84.", project="shop")
    (preview,) = projects.purge(machine.api, "shop", confirmed=False)
    assert preview["contents"] == {"commit": 2, "note": 1, "stated": 1, "inferred": 1}
    assert count(alice, "commit") == 2
    projects.purge(machine.api, "shop", confirmed=True)
    for own in (machine, other):
        own.sync()
    assert "zq84" not in server.dump()
    assert ([row["row_id"] for row in alice.listed()], names(machine)) == ([kept], [])
    machine.add(shop.path)
    assert (count(alice, "commit"), count(alice, "note")) == (2, 1)


def test_a_project_that_was_only_ever_ignored_leaves_with_its_rule(alice):
    for on in (True, False):
        alice.post("rules/set", kind="project", project="nosuch", on=on)
        assert alice.get("status")["memory"]["project_count"] == on
