"""Whatever the manual names is there: commands, flags, settings, pages and headings."""

import argparse
import json
import os
import re
import shlex
from typing import NamedTuple

import pytest
import typer

from becki_core.model.guard.rule_file import read_rules
from becki_core.model.setting_list import NAMES
from becki_core.model.settings import Settings
from becki_server.configuration import Configuration
from becki_server.main import build_parser
from becki_tui.commands.program import app
from tests.docs.manual import PAGES, Page, read_page
from tests.rig.places import PROJECT

# Of Docker, Gemini CLI and pytest.
OTHERS_FLAGS = {"--no-healthcheck", "--allowed-mcp-server-names", "--hypothesis-profile"}


class Command(NamedTuple):
    flags: dict[str, bool]  # Whether each takes a value.
    arguments: float


def typer_commands(command, path):
    options = [own for own in command.params if own.param_type_name == "option"]
    flags = {flag: not own.is_flag for own in options for flag in own.opts + own.secondary_opts}
    counts = [own.nargs for own in command.params if own not in options]
    yield path, Command(flags, float("inf") if -1 in counts else sum(counts))
    for name, inner in getattr(command, "commands", {}).items():
        yield from typer_commands(inner, (*path, name))


def argparse_commands(parser, path):
    groups = [own for own in parser._actions if isinstance(own, argparse._SubParsersAction)]
    plain = [own for own in parser._actions if own not in groups]
    flags = {flag: own.nargs != 0 for own in plain for flag in own.option_strings}
    yield path, Command(flags, sum(not own.option_strings for own in plain))
    for group in groups:
        for name, inner in group.choices.items():
            yield from argparse_commands(inner, (*path, name))


COMMANDS = {
    **dict(typer_commands(typer.main.get_command(app), ("becki",))),
    **dict(argparse_commands(build_parser(), ("becki-server",))),
    # It has no parser to ask.
    ("becki-mcp",): Command({"--version": False}, 0),
    ("becki-mcp", "hook"): Command({}, 1),
}
COMMANDS["becki-mcp", "init"] = COMMANDS["becki", "init"]
PROGRAMS = {path[0] for path in COMMANDS}


def fits(words):
    """Arguments may be left out, as prose does; none may be too many."""
    path = max((own for own in COMMANDS if tuple(words[: len(own)]) == own), key=len)
    flags, room = COMMANDS[path].flags | {"--help": False}, COMMANDS[path].arguments
    rest = iter(words[len(path) :])
    for word in rest:
        if not word.startswith("-"):
            room -= 1
        elif word not in flags:
            return False
        elif flags[word]:
            next(rest, None)
    return room >= 0


def is_true(mention):
    """A whole command, the end of one such as `install --force`, or a flag alone."""
    first = mention.split()[0]
    if first in PROGRAMS:
        return fits(shlex.split(mention, comments=True))
    if re.match(r"--\w", first):
        flag = first.partition("=")[0]
        return flag in OTHERS_FLAGS or any(flag in own.flags for own in COMMANDS.values())
    starts = [path[:-1] for path in COMMANDS if path[-1] == first]
    if starts and " --" in mention:
        return any(fits([*start, *shlex.split(mention)]) for start in starts)
    return True


def untrue_commands(page):
    parts = [
        part
        for command in page.commands()
        for part in re.split(r" (?:&&|\||>) |(?<=exec becki) ", command)
        if part.partition(" ")[0] in PROGRAMS
    ]
    return [own for own in (*page.spans(), *parts) if own.strip() and not is_true(own)]


def broken_links(name, page):
    for link in page.links():
        if not re.match(r"https?://", link):
            file, _, anchor = link.partition("#")
            target = os.path.normpath(PROJECT / name / ".." / file) if file else PROJECT / name
            if not (PROJECT / target).exists() or (
                anchor and anchor not in read_page(target).anchors()
            ):
                yield link


def of_all_pages(find):
    return {name: found for name in PAGES if (found := list(find(name, read_page(name))))}


def test_each_command_and_flag_exists():
    assert of_all_pages(lambda _, page: untrue_commands(page)) == {}


@pytest.mark.parametrize(
    "wrong",
    [
        "becki recall",
        "becki vaults create team --secret",
        "becki pause now",
        "becki-server user add EMAIL --admin",
        "becki-mcp serve",
        "install --everywhere",
        "--everywhere",
    ],
)
def test_a_wrong_one_would_be_noticed(wrong):
    assert untrue_commands(Page(f"Run `{wrong}`, or `becki stop`.")) == [wrong]


def test_a_wrong_one_would_be_noticed_in_a_line_that_is_not_run():
    page = Page("```sh\ndocker compose exec becki becki-server users && becki halt\n```")
    assert untrue_commands(page) == ["becki-server users", "becki halt"]


def test_each_link_and_picture_leads_somewhere():
    assert of_all_pages(broken_links) == {}
    wrong = Page("[a](docs/api.md#errors) [b](docs/api.md#joys) ![c](c.png) [d](#nowhere)")
    assert list(broken_links("README.md", wrong)) == ["docs/api.md#joys", "c.png", "#nowhere"]


def test_the_readme_leads_to_each_page():
    linked = {link.partition("#")[0] for link in read_page("README.md").links()}
    assert {name for name in PAGES if name.startswith("docs/")} - linked == set()


def test_each_variable_is_a_setting():
    known = {f"BECKI_{name.upper()}" for name in (*NAMES, "home")}
    assert of_all_pages(lambda _, page: set(re.findall(r"BECKI_\w+", page.text)) - known) == {}


def test_commands_stand_only_in_the_blocks_that_are_run():
    def elsewhere(_, page):
        others = [own for own in page.blocks() if own not in page.blocks("sh")]
        return [own for own in others if re.search(r"^becki(-\w+)? ", own, re.MULTILINE)]

    assert of_all_pages(elsewhere) == {}


def each_block(language):
    found = [(name, block) for name in PAGES for block in read_page(name).blocks(language)]
    assert found
    return pytest.mark.parametrize("block", [pytest.param(block, id=name) for name, block in found])


@each_block("toml")
def test_settings_are_read(block, tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path))
    (tmp_path / "config.toml").write_text(block, encoding="utf-8")
    settings = Settings.load()
    assert settings.unknown_names() == []
    assert Configuration.load(settings, "http://127.0.0.1:8765", local=True)


@each_block("yaml")
def test_guards_rules_are_read(block):
    assert len(read_rules(block)) == block.count("- id:")


@each_block("json")
def test_json_is_well_formed(block):
    assert json.loads(block)
