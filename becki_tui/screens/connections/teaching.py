"""What teaches the tools to use Becki: skills, rules and the standing authorization."""

from collections.abc import Iterator

from textual.content import Content

from becki_core.client.api import Json
from becki_core.connect.catalogue import clients_named
from becki_core.connect.own_skills.offers import WAITING
from becki_core.connect.rule_texts import AUTHORIZATION
from becki_core.connect.rules import rules_block
from becki_tui.phrases import plural, short_path, unwrapped
from becki_tui.screens.board import DOUBT, NO_MARK, Item, done, fact, paragraphs
from becki_tui.screens.connections.tools import problem_in
from becki_tui.widgets.text import MUTED, column, lines, text
from becki_tui.widgets.tick import tick

STATEMENT = unwrapped(AUTHORIZATION)

# The most pressing first.
_SKILL_STATES = {
    "missing": ("missing", MUTED),
    "outdated": ("outdated", "$warning"),
    "edited": ("edited by you", "$warning"),
    "current": ("current", "$success"),
}
_RULE_STATES = {
    "long": (tick(True), text("added", "$success")),
    "short": (tick(True), text("added, short", "$success")),
    "outdated": (DOUBT, text("outdated", "$warning")),
    "missing": (tick(False), text("not added", MUTED)),
}
_RULES_ARE = "A marked block that tells the tool when to ask Becki and what to store."


def skill_items(folders: list[Json]) -> Iterator[Item]:
    for folder in folders:
        skills, place = folder["skills"], short_path(folder["folder"])
        states = list(skills.values())
        worst = next((own for own in _SKILL_STATES if own in states), "missing")
        is_mixed, is_due = len(set(states)) > 1, worst in ("missing", "outdated")
        mark = DOUBT if is_due and set(states) != {"missing"} else tick(not is_due)
        word, colour = _SKILL_STATES[worst]
        state = text(f"{states.count(worst)} {worst}" if is_mixed else word, colour)
        width = max(map(len, skills), default=0)
        details = [
            lines(column(name, width) + text(*_SKILL_STATES[own]) for name, own in skills.items()),
            fact("Folder", place),
            _readers(folder),
            text("The keys act on the skills of every folder.", MUTED) if folders[1:] else None,
        ]
        actions = ["install_skills"] * is_due + ["overwrite"] * ("edited" in states)
        actions += ["uninstall_skills"] * (set(states) != {"missing"})
        yield Item(f"skills {place}", mark, place, state, details, actions)


def edited_skills(folders: list[Json]) -> list[str]:
    return [
        short_path(f"{folder['folder']}/{name}")
        for folder in folders
        for name, state in folder["skills"].items()
        if state == "edited"
    ]


def tell_skills(verb: str, reply: Json) -> Content:
    folders = reply["folders"]
    changed = {name for own in folders for name in own["changed"]}
    kept = {name for own in folders for name in own.get("kept", [])}
    kept |= {
        n for own in folders for n, state in own.get("skills", {}).items() if state == "edited"
    }
    removed = sorted({name for own in folders for name in own.get("removed", [])})
    waiting = sorted({own["name"] for own in reply.get("own", []) if own["state"] in WAITING})
    return paragraphs(
        [
            *map(problem_in, folders),
            done(f"{plural(len(changed), 'skill')} {verb}.") if changed else text(f"None {verb}."),
            text(f"Left as you edited it: {', '.join(sorted(kept))}.", "$warning")
            if kept
            else None,
            text(f"Taken out: {', '.join(removed)}.") if removed else None,
            text(f"Waiting to be read: {', '.join(waiting)}.", "$warning") if waiting else None,
        ]
    )


def rule_items(files: list[Json], clients: list[Json]) -> Iterator[Item]:
    for file in files:
        (mark, state), place = _RULE_STATES[file["rules"]], short_path(file["file"])
        details = [text(f"{_RULES_ARE} The rest of the file stays."), fact("File", place)]
        actions = ["add_rules"] * (file["rules"] in ("missing", "outdated"))
        actions += ["remove_rules"] * (file["rules"] != "missing" or file["authorized"])
        key = f"rules {place}"
        yield Item(key, mark, place, state, [*details, _readers(file)], actions, "", file)
    pasted = [own for own in clients if own["paste"] and own["state"] != "not_found"]
    details = [
        text("For a tool with no rules file of its own: c copies them."),
        *(fact(f"{own['title']}: paste them in", own["paste"]) for own in pasted),
        text(rules_block(), "$secondary"),
    ]
    state = text(f"for {plural(len(pasted), 'tool')}" * bool(pasted), MUTED)
    facts = {"copy": rules_block()}
    yield Item("paste", NO_MARK, "Rules to paste", state, details, ["copy"], "", facts)
    yield _authorization(files)


def tell_rules(said: str, reply: Json) -> Content:
    return paragraphs(map(problem_in, reply["files"])) or done(said)


def _authorization(files: list[Json]) -> Item:
    given = sum(own["authorized"] for own in files)
    word = "on" if given == len(files) else f"in {given} of {len(files)}"
    state = text(word, "$success") if given else text("off", MUTED)
    what = "Your standing authorization: a statement, in your name, in the tools' rules files."
    details = [text(what), text(STATEMENT, "$secondary")]
    actions = ["authorize"] * (given < len(files)) + ["withdraw"] * bool(given) + ["copy"]
    facts = {"copy": AUTHORIZATION}
    return Item("authority", tick(bool(given)), "Authorization", state, details, actions, "", facts)


def _readers(place: Json) -> Content:
    return fact("Read by", ", ".join(own.title for own in clients_named(place["clients"])))
