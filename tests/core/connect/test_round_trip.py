"""Whatever a settings file looks like, Becki comes and goes without a trace."""

import codecs
import json
import random
from pathlib import Path

import pytest

from becki_core.connect.rules import add_rules, remove_rules
from tests.core.connect.user import User

# In each generated file, where another program will later add a line or change a value.
LATER = "\0"
VALUES = [
    1,
    None,
    "http://a//b",
    "/* , } ]",
    'a "becki": \\',
    "日本語 \u2028",
    [],
    {},
    [{"a": [1]}],
]
ENCODINGS = [(b"", "utf-8")] * 3 + [
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]


def some(chance, options):
    return chance.sample(options, chance.randint(0, len(options)))


def json_file(chance, members, comments=False, commas=False):
    indent = chance.choice(["", " ", "  ", "    ", "\t"])

    def gap(depth):
        remark = chance.choice(
            ["", "", " ", "  // it's, {", ' /* "a\n} */'] if comments else ["", " "]
        )
        return f"{remark}\n{indent * depth}" if indent or "//" in remark else remark

    def spell(value, depth):
        if not isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=False)
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        if not value:
            return opening + chance.choice(["", "", " ", gap(depth)]) + closing
        items = [
            f"{json.dumps(key)}{chance.choice([':', ': ', ' : '])}{spell(value[key], depth + 1)}"
            if isinstance(value, dict)
            else spell(key, depth + 1)
            for key in value
        ]
        last = chance.choice(["", ",", " ,"]) if commas else ""
        return (
            opening
            + ",".join(gap(depth + 1) + item for item in items)
            + last
            + gap(depth)
            + closing
        )

    if chance.random() < 0.1:
        return chance.choice(["", "\n", "// Mine.\n", "/* a */"] if comments else ["", " \n"])
    members = [
        *members.items(),
        ("theme", LATER),
        *((f"k{n}", v) for n, v in enumerate(VALUES[:5])),
    ]
    return gap(0) + spell(dict(some(chance, members)), 0).replace('"\\u0000"', f'"{LATER}"') + "\n"


def servers(chance):
    return dict(some(chance, [(f"s{n}", {"args": [chance.choice(VALUES)]}) for n in range(2)]))


def hooks(chance, event):
    groups = some(chance, [{"hooks": [{"command": "mine"}]}, {"matcher": "x", "hooks": []}])
    return dict(some(chance, [(event, groups), ("Stop", [])]))


def toml_file(chance):
    top = [
        f'model = "{LATER}"  # [mcp_servers.becki]',
        'text = """\n[mcp_servers.becki]\n"a" \\""" """',
        "raw = '''\n# '' x'''''",
        "list = [\n  [1, 2], # ]\n  { a = '}' },\n]",
        "when = 1979-05-27 07:32:00",
        "odd = nan",
        "",
    ]
    inline = ["mcp_servers = {}", "mcp_servers = { }", 'mcp_servers = {a = {command = "x"}}']
    tables = [
        "[mcp_servers]",
        '# Above a.\n[mcp_servers."a.b"]\n  command = "x"\n\n[mcp_servers."a.b".env]\nK = "v"',
        '[[profiles]]\nname = "é"\n\n',
        "[ features ] # Last.",
    ]
    if chance.random() < 0.3:
        top.append(chance.choice([*inline, 'mcp_servers.a.command = "x"']))
        tables = tables[2:]
    return "".join(f"{line}\n" for line in some(chance, top) + some(chance, tables))


def yaml_file(chance, key):
    pad = " " * chance.choice([2, 4])
    own = [
        f"{key}:",
        f"{key}: {{}}  # None yet.",
        f"{key}: null",
        f"{key}: ~",
        f"{key}: {{a: {{cmd: x}}}}",
        f"{key}: # Mine.\n{pad}# Above a.\n{pad}a: &a\n{pad * 2}args:\n{pad * 2}- x\n\n{pad}b: *a",
        f'"{key}":\n{pad}a:\n{pad * 2}text: |\n{pad * 3}becki:\n{pad * 2}on: True',
    ]
    lines = [
        chance.choice(own),
        f"model: m{LATER}",
        "# Mine.",
        "odd: .nan",
        "list:\n- null\n- é",
        "",
    ]
    start, end = chance.choice([("", ""), ("---\n", ""), ("---\n", "...\n")])
    return start + "".join(f"{line}\n" for line in some(chance, lines)) + end


def files(chance):
    def markdown():
        return "".join(
            some(chance, [f"# Mine {LATER}\n", "\n", "\n\n", "- 日本語  \n", " ", "old\r"])
        )

    allowed = dict(some(chance, [("allow", some(chance, ["a", "b"])), ("deny", [])]))
    gemini = {"mcpServers": servers(chance), "hooks": hooks(chance, "SessionStart")}
    return {
        ".claude.json": json_file(chance, {"mcpServers": servers(chance)}),
        ".claude/settings.json": json_file(chance, {"hooks": hooks(chance, "SessionStart")}),
        ".cursor/hooks.json": json_file(
            chance, {"version": 1, "hooks": hooks(chance, "sessionStart")}
        ),
        ".config/zed/settings.json": json_file(
            chance, {"context_servers": servers(chance)}, True, True
        ),
        ".gemini/settings.json": json_file(chance, gemini, comments=True),
        ".gemini/antigravity-cli/settings.json": json_file(chance, {"permissions": allowed}),
        ".codex/config.toml": toml_file(chance),
        ".config/goose/config.yaml": yaml_file(chance, "extensions"),
        ".hermes/config.yaml": yaml_file(chance, "mcp_servers"),
        ".claude/CLAUDE.md": markdown(),
        ".codex/AGENTS.md": markdown(),
    }


NAMES = ["claude-code", "cursor", "zed", "gemini", "antigravity", "codex", "goose", "hermes"]


@pytest.mark.parametrize("seed", range(25))
def test_installing_twice_and_uninstalling_leaves_all_but_what_others_changed(tmp_path, seed):
    chance = random.Random(seed)
    (tmp_path / "expected").mkdir()
    user, expected, encodings = User(tmp_path), User(tmp_path / "expected"), {}
    for name, text in files(chance).items():
        if chance.random() < 0.1:
            continue
        text = text.removesuffix(chance.choice(["", "\n"]))
        text = text.replace("\n", chance.choice(["\n", "\r\n"]))
        mark, encodings[name] = chance.choice(ENCODINGS)
        mode, is_linked = chance.choice([0o600, 0o640, 0o644]), chance.random() < 0.2
        for person, word in ((user, "Before"), (expected, "Afterwards")):
            path = person.write(name, mark + text.replace(LATER, word).encode(encodings[name]))
            path.chmod(mode)
            if is_linked:
                path.symlink_to(path.rename(path.with_suffix(".kept")).name)

    user.install(*NAMES)
    add_rules(user.machine, NAMES)
    assert user.states() == dict.fromkeys(NAMES, "connected")
    for name, encoding in encodings.items():
        raw = (user.home / name).read_bytes()
        user.write(name, raw.replace("Before".encode(encoding), "Afterwards".encode(encoding)))
    if chance.random() < 0.5:
        user.change(program=Path('/new/it\'s "here"/é/becki-mcp'))
    user.sign_in()
    user.install(*NAMES, remote=chance.random() < 0.3, hooks=chance.random() < 0.8)
    add_rules(user.machine, NAMES, short=True, authorize=True)
    assert user.states() == dict.fromkeys(NAMES, "connected")

    user.uninstall()
    remove_rules(user.machine)
    assert user.snapshot() == expected.snapshot()
