import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_core.client.guard import missing_layers, rules_in
from becki_core.model.errors import InvalidInputError
from becki_core.model.guard.drafts import EMPTY_FILE, Repository, as_yaml, draft_rules
from becki_core.model.guard.rule_file import Check, read_rules

START = "version: 1\nrules:\n  - id: a\n    why: Café.\n"
RULE = START + "    forbid_imports: [no]\n"
FOLDERS = {"src", "src/web", "src/db", "tests/db"}
SHOP = Repository(FOLDERS, {"httpx", "redis"}, {"moment", "redis"})


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("rules: []", 1, "`version` is missing"),
        ("\nversion: 2", 2, "only version 1"),
        ("- a", 1, "keys with values"),
        ("version: 1\nrules: a", 2, "must be a list"),
        (START, 3, "checks one thing"),
        (RULE + "    layers: [a, b]", 6, "checks one thing"),
        (RULE + "    severty: warn", 6, "no key `severty`"),
        (RULE + "    why: Again.", 6, "twice"),
        (RULE + "    severity: fatal", 6, "not known"),
        (RULE + "    decision: ADR-7", 6, "not a row's id"),
        (RULE + "    in: {a: b}", 6, "needs text"),
        (RULE + "    in: []", 6, "from 1 to"),
        (RULE + "  - {id: a, why: b, forbid_paths: c}", 6, "Two rules"),
        (RULE + "  - {id: b, forbid_paths: c}", 6, "no `why`"),
        (START + "    forbid_imports: a, b", 5, "not one name"),
        (RULE + "    except: a/, b/", 6, "not one name"),
        (START + "    forbid_dependencies: ['@a/b', a>=2]", 5, "`a>=2` has a version"),
        (START + "    layers: [a]", 5, "two or more"),
        (START + "    layers: [., a]", 5, "two or more"),
        (START + "    layers: [../a, b]", 5, "two or more"),
        (START + "    forbid_paths: ['a\\']", 5, "not a path rule"),
        (START + "    forbid_paths: [*.env]", 5, "not YAML"),
        (START + "\tforbid_paths: a", 5, "not YAML"),
        (START + "    in: \x07", 5, "control character"),
        (RULE + "---\nversion: 1", 6, "not YAML"),
        ("a: &a [x, x]\nb: [*a, *a]", 2, "Aliases"),
        ("version: !!python/name:os.getcwd", 1, "Tags"),
        pytest.param("\n" + "[" * 50_000, 2, "too deeply", id="deep"),
        pytest.param("#" * 100_001, 1, "100,000", id="long"),
    ],
)
def test_a_fault_is_told_with_its_line(text, line, cause):
    with pytest.raises(InvalidInputError, match=rf"decisions\.yaml:{line}: .*{cause}"):
        read_rules(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_may_be_saved_as_windows_does(tmp_path, encoding):
    (tmp_path / "r").write_text(RULE, encoding=encoding, newline="\r\n")
    [rule] = rules_in(tmp_path / "r")
    assert (rule.items, rule.why, rule.severity) == (["no"], "Café.", "error")


def test_a_layer_that_is_not_there_is_told(tmp_path):
    (tmp_path / "[a]" / "web").mkdir(parents=True)
    (tmp_path / "[a]" / "db.py").touch()
    rules = read_rules(START + "    layers: ['[a]/web', '[a]/db', '[a].web', web]")
    assert missing_layers(rules, tmp_path) == ["[a].web", "web"]


def test_the_first_file_has_no_rule_and_an_example_of_each():
    assert read_rules(EMPTY_FILE) == []
    assert [own.check for own in read_rules(EMPTY_FILE.replace("\n#", "\n"))] == list(Check)


def drafted(content, kind="decision", present=(), **fields):
    row = {"row_id": "e_7k2m9x4q1f6za", "kind": kind, "content": content, **fields}
    return draft_rules([row], SHOP, present)


@pytest.mark.parametrize(
    ("content", "kind", "check", "items"),
    [
        ("Never import pickle.", "decision", Check.IMPORTS, ["pickle"]),
        ("The db layer must not import from web.", "decision", Check.LAYERS, ["src/web", "src/db"]),
        ("Do not commit `*.pem` files.", "decision", Check.PATHS, ["*.pem"]),
        ("No new files in src/old/, it is going.", "decision", Check.PATHS, ["src/old/"]),
        ("Use httpx, not urllib.", "decision", Check.IMPORTS, ["urllib"]),
        ("Use httpx instead of requests.", "decision", Check.DEPENDENCIES, ["requests"]),
        ("Replace moment with Temporal.", "decision", Check.DEPENDENCIES, ["moment"]),
        ("Tried the ujson library; we kept httpx.", "dead_end", Check.DEPENDENCIES, ["ujson"]),
    ],
)
def test_a_plain_ban_gives_a_draft_once(content, kind, check, items):
    [rule] = drafted(content, kind)
    assert (rule.check, rule.items, rule.decision) == (check, items, "e_7k2m9x4q1f6za")
    assert drafted(content, kind, present=[rule]) == []


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Never use floats for money.", "decision"),
        ("Sessions live in Redis.", "decision"),
        ("Never import pickle in the workers.", "decision"),
        ("Tests must not import settings.", "decision"),
        ("Do not use moment unless it is there already.", "decision"),
        ("Tried Redis for sessions.", "dead_end"),
    ],
)
def test_what_bans_no_package_everywhere_gives_none(content, kind):
    assert drafted(content, kind) == []


@pytest.mark.parametrize("name", ["", "a>=2", "a@2", "a, b", "*"])
def test_a_tag_that_names_no_one_package_gives_none(name):
    assert drafted("Revert", "dead_end", tags=[f"dependency:{name}"]) == []


@given(st.text(max_size=80))
def test_drafts_are_valid_whatever_their_rows_say(why):
    drafts = drafted("Revert", "dead_end", why=why, tags=["dependency:@a/b"], inferred=True)
    assert read_rules(as_yaml(drafts)) == drafts
    assert [(own.items, own.severity) for own in drafts] == [(["@a/b"], "warn")]
