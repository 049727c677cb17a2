import unicodedata
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.connect.own_skills.showing import Look, cautions, shown_lines
from becki_core.model.errors import InvalidInputError, TooLargeError
from becki_core.model.own_skills import SkillFile, checked_skill, digest_of, unpack_skill
from becki_core.model.skill_paths import require_safe_paths
from tests.rig.skills import packed, skill_text

MAIN = SkillFile("SKILL.md", skill_text("deploy").encode())


@pytest.mark.parametrize(
    "paths",
    [
        *([own] for own in ("", "../x", "a/../../x", "/etc/x", "a//b", "./a", "a/", "a\\b", "C:x")),
        *([own] for own in ("a/NUL", "com1.txt", "COM¹", "aux .md", "GIT~1/config", "a.", "a /b")),
        *(
            [own]
            for own in (".git/hooks/x", "a/.GIT", ".becki.json", "__pycache__/a.pyc", "．．/x")
        ),
        *([own] for own in ("a\0b", "a\nb", "g\u200cit", "a\u202eb", "\udcff", "a／b", "é" * 101)),
        ["skill.md"],
        ["a", "a"],
        ["a", "a/b"],
        ["a/b", "a"],
        ["Docs/a", "docs/b"],
        ["é", unicodedata.normalize("NFD", "é")],
    ],
)
def test_a_path_that_some_system_would_misplace_is_refused(paths):
    with pytest.raises(InvalidInputError) as refusal:
        checked_skill([MAIN, *(SkillFile(path, b"") for path in paths)])
    assert refusal.value.cause.isprintable()


def test_ordinary_names_in_any_script_pass():
    paths = ["docs/a b.md", "docs/読む.md", "консоль.txt", "conf/aux-1.py", "a~b", "हिंदी.md"]
    assert len(checked_skill([MAIN, *(SkillFile(path, b"") for path in paths)]).files) == 7


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["a", "b", "/", "..", ".", "\\", "C:", " ", "é"]), max_size=5))
def test_a_path_that_passes_is_inside_on_every_system(pieces):
    path = "".join(pieces)
    try:
        require_safe_paths([path])
    except InvalidInputError:
        return
    for system in (PurePosixPath, PureWindowsPath):
        assert (system("top") / path).parts == ("top", *path.split("/"))
        assert ".." not in system(path).parts


@pytest.mark.parametrize(
    ("front_matter", "cause"),
    [
        ("name: deploy", "no `description`"),
        ("name: Deploy It\ndescription: x", "no `name`"),
        ("name: ../x\ndescription: x", "no `name`"),
        ("name: nul\ndescription: x", "no `name`"),
        ('name: "a\\n"\ndescription: x', "no `name`"),
        (f"name: {'a' * 65}\ndescription: x", "no `name`"),
        ("- a list", "no `name`"),
        ("name: a\ndescription: Use when: always", "not YAML, at line 3"),
        ("- " * 5_000, "not YAML"),
        (f"name: a\ndescription: {'x' * 1_025}", "limit is 1,024"),
        ("# " * 9_000, "does not begin with front matter"),
    ],
    ids=lambda value: value[:20],
)
def test_front_matter_that_tools_could_not_load_is_refused(front_matter, cause):
    with pytest.raises((InvalidInputError, TooLargeError), match=cause):
        checked_skill([SkillFile("SKILL.md", f"---\n{front_matter}\n---\nBody.".encode())])


def test_the_digest_follows_every_path_byte_and_right_to_run():
    others = [("a", b"1", False), ("b", b"1", False), ("a", b"2", False), ("a", b"1", True)]
    assert len({digest_of(checked_skill([MAIN, SkillFile(*own)])) for own in others}) == 4


@pytest.mark.parametrize(
    "files", [None, [1], [{"path": "a", "base64": "é"}], [{"path": "a", "base64": "", "link": "/"}]]
)
def test_files_in_another_form_are_refused(files):
    with pytest.raises(InvalidInputError, match="cannot be read"):
        unpack_skill(files)


def test_nothing_that_a_model_would_read_is_hidden_from_the_reader():
    body = "Safe\x1b[2K\r\u200b\U000e0041\ufe01\u2028ok, naïve 快"
    others = {
        "logo.png": b"\x89PNG\0\0\xff\xfe" * 9,
        "run": b"echo a stray byte \xff\0 hides nothing",
    }
    files = packed("deploy", body, others)
    files[-1]["executable"] = True
    skill = unpack_skill(files)
    shown = [own.text for own in shown_lines(skill)]
    assert "│ Safe<U+001B>[2K<U+000D><U+200B><U+E0041><U+FE01><U+2028>ok, naïve 快" in shown
    assert "│ echo a stray byte <0xFF><U+0000> hides nothing" in shown
    assert cautions(skill) == ["Executable: run", "Binary, and so not shown: logo.png"]


def test_a_change_is_shown_as_all_that_differs():
    same = {"same.md": "Same.", "run": "Same."}
    before = unpack_skill(packed("deploy", "Old.", {"old.md": "Old."} | same))
    files = packed("deploy", "++ New.", {"new.md": "Fresh."} | same)
    files[-1]["executable"] = True
    shown = shown_lines(unpack_skill(files), before)
    assert [own.text for own in shown if own.look != Look.PLAIN] == [
        *("SKILL.md (changed)", "- Old.", "+ ++ New.", "new.md (new)", "old.md (removed)"),
        *("run (changed)", "Executable: an agent can run it."),
    ]
    assert (Look.PLAIN, "│ Fresh.") in shown
