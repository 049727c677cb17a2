"""Becki's marked blocks in agents' rules files."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from becki_core.connect import rule_texts
from becki_core.connect.catalogue import Client, Json, all_clients, clients_named
from becki_core.connect.clients import present_clients
from becki_core.connect.editing import lines
from becki_core.connect.editing.files import read_text, revise
from becki_core.connect.editing.journal import Journal, Trace, open_journal
from becki_core.connect.editing.lines import Span
from becki_core.connect.machine import Machine
from becki_core.model.errors import BeckiError
from becki_core.model.own_output import AUTHORIZATION, RULES, marked
from becki_core.model.paths import exists, same_file

AUTHORIZATION_BLOCK = marked(AUTHORIZATION, rule_texts.AUTHORIZATION)


class _Target(NamedTuple):
    file: Path
    # All that read it, under whichever name.
    clients: list[Client]


def rules_block(*, short: bool = False) -> str:
    return marked(RULES, rule_texts.SHORT if short else rule_texts.LONG)


def rules_states(machine: Machine) -> list[Json]:
    """For the file of each tool that is present: `rules` is long, short, outdated or missing."""
    known = {rules_block(): "long", rules_block(short=True): "short"}
    states = []
    for target in _targets(machine, present_clients(machine, Journal(machine.home))):
        state = _describe(target) | {"rules": "missing", "authorized": False}
        with suppress(OSError, ValueError):
            text = read_text(target.file).replace("\r\n", "\n")
            for start, end in _spans(text, RULES):
                state["rules"] = known.get(text[start:end], "outdated")
            state["authorized"] = bool(_spans(text, AUTHORIZATION))
        states.append(state)
    return states


def add_rules(
    machine: Machine,
    names: Sequence[str] = (),
    *,
    file: Path | None = None,
    short: bool = False,
    authorize: bool = False,
    dry_run: bool = False,
) -> Json:
    """`authorize` is for a user who has seen `AUTHORIZATION_BLOCK` and asked for it."""

    def change(target: _Target, text: str, _: Trace) -> str:
        limit = min(filter(None, (client.rules.limit for client in target.clients)), default=None)
        for block in (rules_block(short=short), rules_block(short=True)):
            changed = _put(text, RULES, block)
            changed = _put(changed, AUTHORIZATION, AUTHORIZATION_BLOCK) if authorize else changed
            if limit is None or len(changed) <= limit:
                return changed
        raise ValueError(f"even the short rules would take it past its {limit:,} characters")

    named = clients_named(names)
    with open_journal(machine.home, dry_run=dry_run) as journal:
        chosen = named or ([] if file else present_clients(machine, journal))
        targets = _targets(machine, chosen) + ([_Target(file.absolute(), [])] if file else [])
        if file and not dry_run:
            journal.rules_files.add(file.absolute())
            with suppress(OSError):  # The change itself then fails, and says why.
                journal.save()
        files = [_apply(journal, target, partial(change, target)) for target in targets]
    paste = [{"title": c.title, "where": c.rules.paste} for c in chosen if c.rules.paste]
    blocks = [rules_block(short=short), *([AUTHORIZATION_BLOCK] if authorize else [])]
    return {"files": files, "paste": paste, "text": "\n\n".join(blocks)}


def remove_rules(
    machine: Machine,
    names: Sequence[str] = (),
    *,
    file: Path | None = None,
    only_authorization: bool = False,
    dry_run: bool = False,
) -> Json:
    """Both blocks, also from files that the tool has since stopped reading."""

    def change(text: str, _: Trace) -> str:
        text = _cut(text, AUTHORIZATION)
        return text if only_authorization else _cut(text, RULES)

    chosen = clients_named(names) or ([] if file else all_clients())
    targets: list[_Target] = []
    for client in (client for client in chosen if client.rules.file):
        _join(targets, _file_of(machine, client, []), client)
        for folder in machine.all_folders(client):
            for place in filter(None, (client.rules.file, client.rules.hidden_by)):
                _join(targets, machine.place(client, place, folder), client)
    targets += [_Target(file.absolute(), [])] if file else []
    with open_journal(machine.home, dry_run=dry_run) as journal:
        results = [_apply(journal, target, change) for target in targets]
    return {"files": [result for result in results if result["changed"] or "problem" in result]}


def _targets(machine: Machine, clients: Sequence[Client]) -> list[_Target]:
    targets: list[_Target] = []
    for client in sorted(clients, key=lambda client: bool(client.rules.falls_back_to)):
        if client.rules.file:
            _join(targets, _file_of(machine, client, targets), client)
    return targets


def _join(targets: list[_Target], file: Path, client: Client) -> None:
    target = next((target for target in targets if same_file(target.file, file)), None)
    if target is None:
        targets.append(_Target(file, [client]))
    elif client not in target.clients:
        target.clients.append(client)


def _file_of(machine: Machine, client: Client, planned: list[_Target]) -> Path:
    """The one that the tool reads. Making another could hide the user's own rules."""
    rules = client.rules
    own = machine.place(client, rules.file)
    if rules.hidden_by:
        override = machine.place(client, rules.hidden_by)
        with suppress(OSError, ValueError):
            return override if read_text(override).strip() else own
    if rules.falls_back_to and not exists(own):
        other = machine.place(client, rules.falls_back_to)
        if exists(other) or any(same_file(other, target.file) for target in planned):
            return other
    return own


def _describe(target: _Target) -> Json:
    return {"file": str(target.file), "clients": [client.name for client in target.clients]}


def _apply(journal: Journal, target: _Target, change: Callable[[str, Trace], str]) -> Json:
    try:
        changed, backup = revise(journal, target.file, change)
    except BeckiError as error:
        return _describe(target) | {"changed": False, "problem": error.to_json()}
    return _describe(target) | {"changed": changed} | ({"backup": str(backup)} if backup else {})


def _spans(text: str, tag: str) -> list[Span]:
    marks = list(re.finditer(rf"^<(/?){tag}>(?=[ \t\r]*+$)", text, re.MULTILINE))
    if [mark[1] for mark in marks] != ["", "/"] * (len(marks) // 2):
        raise ValueError(f"its <{tag}> and </{tag}> lines do not pair up")
    return [(a.start(), b.end()) for a, b in zip(marks[::2], marks[1::2], strict=True)]


def _put(text: str, tag: str, block: str) -> str:
    spans = _spans(text, tag)
    if not spans:
        return lines.append_paragraph(text, block)
    (start, end), text = spans[0], _cut(text, tag, keep=1)
    return text[:start] + block.replace("\n", lines.newline_of(text)) + text[end:]


def _cut(text: str, tag: str, keep: int = 0) -> str:
    for start, end in reversed(_spans(text, tag)[keep:]):
        text = lines.cut_paragraph(text, start, end)
    return text
