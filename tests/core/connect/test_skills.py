import shutil

import pytest

from becki_core.connect import skills
from becki_core.connect.skills import install_skills, refresh_skills, skill_states, uninstall_skills
from becki_core.model import skills as shipping
from becki_core.model.home import Home

CLAUDE, CODEX = ".claude/skills", ".codex/skills"


@pytest.fixture(autouse=True)
def ship(tmp_path, monkeypatch):
    def ship(name, body):
        (tmp_path / "shipped" / name / "more").mkdir(parents=True, exist_ok=True)
        text = f"---\nname: {name}\ndescription: >\n  Use it\n  often.\n---\n\n{body}\n"
        (tmp_path / "shipped" / name / "SKILL.md").write_text(text)
        (tmp_path / "shipped" / name / "more/notes.md").write_text(body)

    monkeypatch.setattr(shipping, "shipped_folder", lambda: tmp_path / "shipped")
    ship("one", "First.")
    ship("two", "Second.")
    return ship


def states(user):
    start = len(str(user.home)) + 1
    folders = skill_states(user.machine)["folders"]
    return {folder["folder"][start:]: " ".join(folder["skills"].values()) for folder in folders}


def test_a_shipped_skill_is_read_with_its_files():
    skill = shipping.shipped_skills()[0]
    assert skill[:3] == ("one", "Use it often.", "First.")
    assert list(skill.files) == ["SKILL.md", "more/notes.md"]


def test_claude_and_codex_always_get_them_and_do_not_seem_installed_for_it(user):
    assert states(user) == dict.fromkeys([CLAUDE, CODEX], "missing missing")
    install_skills(user.machine)
    assert states(user) == dict.fromkeys([CLAUDE, CODEX], "current current")
    assert user.states() == {}
    assert not any(folder["changed"] for folder in install_skills(user.machine)["folders"])
    uninstall_skills(user.machine)
    assert user.snapshot() == {}


def test_a_tool_gets_its_own_folder_unless_it_reads_one_that_has_them(user):
    user.folder(".gemini", ".config/opencode", ".cursor")
    assert list(states(user)) == [CLAUDE, CODEX, ".gemini/skills"]
    user.change(environment={"CLAUDE_CONFIG_DIR": "~/a", "CODEX_HOME": "~/b"})
    assert set(states(user)) == {
        *("a/skills", "b/skills", ".gemini/skills", ".config/opencode/skills", ".cursor/skills")
    }


def test_the_shared_folder_holds_links_so_that_codex_sees_each_once(user):
    user.folder(".gemini")
    install_skills(user.machine)
    user.folder(".config/zed")
    install_skills(user.machine)
    assert states(user) == dict.fromkeys([CLAUDE, CODEX, ".agents/skills"], "current current")
    assert (user.home / ".agents/skills/one").resolve() == user.home / CODEX / "one"
    assert not (user.home / ".gemini/skills").exists()
    uninstall_skills(user.machine)
    assert set(user.snapshot()) == {".gemini", ".config", ".config/zed"}


def test_a_folder_that_is_a_link_to_another_counts_as_that_one(user):
    user.folder(".agents/skills", ".claude")
    (user.home / CLAUDE).symlink_to("../.agents/skills")
    install_skills(user.machine)
    assert states(user) == {CLAUDE: "current current"}
    assert not (user.home / CODEX).exists()


def test_what_the_user_wrote_is_replaced_only_by_force_and_then_backed_up(user, ship):
    user.write(f"{CODEX}/two/SKILL.md", "Never Becki's.")
    install_skills(user.machine)
    user.write(f"{CLAUDE}/one/SKILL.md", "Edited.")
    user.write(f"{CLAUDE}/two/.DS_Store")
    ship("one", "Newer.")
    ship("two", "Newer.")
    assert states(user) == {CLAUDE: "edited outdated", CODEX: "outdated edited"}
    install_skills(user.machine)
    assert states(user) == {CLAUDE: "edited current", CODEX: "current edited"}
    assert uninstall_skills(user.machine)["folders"][0]["kept"] == ["one"]
    assert states(user) == {CLAUDE: "edited missing", CODEX: "missing edited"}
    install_skills(user.machine, force=True)
    assert set(states(user).values()) == {"current current"}
    backups = {path.read_text() for path in user.becki.glob("edits/SKILL.md-*/*")}
    assert backups == {"Edited.", "Never Becki's."}


def test_a_refresh_updates_own_copies_wherever_they_are_and_installs_nothing(user, ship):
    user.change(environment={"CODEX_HOME": "~/moved"})
    install_skills(user.machine)
    user.write(f"{CLAUDE}/one/mine.md")
    shutil.rmtree(user.home / CLAUDE / "two")
    for name in ("one", "two", "three"):
        ship(name, "Newer.")
    assert refresh_skills(Home(user.becki)) == [
        user.home / f"moved/skills/{n}" for n in ("one", "two")
    ]
    assert states(user) == {
        CLAUDE: "edited missing missing",
        "moved/skills": "current missing current",
    }


def test_a_skill_that_is_no_longer_shipped_goes(user, tmp_path):
    install_skills(user.machine)
    shutil.rmtree(tmp_path / "shipped/two")
    install_skills(user.machine)
    assert [path.name for path in (user.home / CODEX).iterdir()] == ["one"]


def test_uninstalling_spares_hidden_files_that_are_not_beckis(user):
    install_skills(user.machine)
    user.write(f"{CODEX}/one/.git/HEAD", "Mine.")
    uninstall_skills(user.machine)
    assert [name for name, (_, raw) in user.snapshot().items() if raw] == [f"{CODEX}/one/.git/HEAD"]


def test_an_update_that_broke_off_is_not_taken_for_an_edit(user, ship, monkeypatch):
    def failing(path, content, write=skills.replace_file):
        if path.name == "notes.md":
            raise OSError(28, "No space left on device")
        write(path, content)

    install_skills(user.machine)
    ship("one", "Newer.")
    monkeypatch.setattr(skills, "replace_file", failing)
    assert all("problem" in folder for folder in install_skills(user.machine)["folders"])
    assert set(states(user).values()) == {"outdated current"}
