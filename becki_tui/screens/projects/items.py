"""What the list of projects holds, and how each thing in it looks."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from textual.content import Content

from becki_tui.phrases import describe_amounts, in_vault, plural, short_path, vault_of
from becki_tui.widgets.backfill import is_due, standing
from becki_tui.widgets.text import MUTED, column, dotted, line, lines, text
from becki_tui.widgets.tick import tick

Json = dict[str, Any]

_SKIPPED_SHOWN = 200


class Item(NamedTuple):
    # A root is a folder in which projects are looked for. One `elsewhere` has no folder here.
    kind: Literal["folder", "root", "elsewhere"]
    name: str
    path: str
    facts: Json
    # Of the longest name, so that the list is drawn anew when that changes.
    width: int = 0


def list_items(survey: Json, known: list[str], held: dict[str, list[str]]) -> list[Item | Content]:
    """`held` has the projects of each vault but the personal one."""
    holders = {name: {"vault": vault} for vault, names in held.items() for name in names}
    folders = [Item("folder", own["project"], own["path"], own) for own in survey["projects"]]
    names, paths = {own.name for own in folders}, {own.path for own in folders}
    others = [
        Item("elsewhere", name, "", {"on": name not in survey["off"]} | holders.get(name, {}))
        for name in sorted(set(known) - names)
    ]
    roots = [Item("root", Path(own).name, own, {}) for own in survey["watched"] if own not in paths]
    width = max((line(own.name).cell_length for own in folders + others), default=0)
    items: list[Item | Content] = [own._replace(width=width) for own in folders]
    for heading, group in (("Watched for new projects", roots), ("No folder here", others)):
        if group:
            items.append(text("\n" * bool(items) + heading, f"bold {MUTED}"))
            items += [own._replace(width=width) for own in group]
    return items


def draw(item: Item) -> Content:
    if item.kind == "root":
        return text(" ▸  ", MUTED) + line(short_path(item.path))
    name = column(item.name, item.width, "bold" if item.facts["on"] else MUTED)
    off = text("off" * (not item.facts["on"]), "$warning")
    facts = [line(in_vault(item.facts), "$secondary"), standing(item.facts) if item.path else off]
    return tick(item.facts["on"]) + " " + name + dotted(facts)


def details(item: Item, sends_code: bool | None, *, has_vaults: bool) -> Content:
    """`sends_code` is None where the server is this machine's."""
    facts = item.facts
    if item.kind == "root":
        said = "A repository or Obsidian vault that appears in it, up to four levels down, is read."
        return lines([line(short_path(item.path)), text(said, MUTED)])
    place = "Goes to" if item.path else "Held in"
    vault = _fact(place, f"the vault {vault_of(facts)}; v routes it") if has_vaults else None
    if item.kind == "elsewhere":
        said = "It is in your vault, and none of its folders is watched on this machine."
        return lines([text(said, MUTED), vault, _news(facts)])
    code = "goes to the server" if sends_code else "stays on this machine; s shares it"
    mapped = facts.get("mapped", {}).items()
    return lines(
        [
            _news(facts),
            _fact(
                "Repository" if facts["kind"] == "repository" else "Notes", short_path(item.path)
            ),
            vault,
            _fact("Holds", describe_amounts(facts)),
            None if sends_code is None or facts["kind"] == "notes" else _fact("Code", code),
            *(_fact("Mapped", f"{path}/ belongs to {project}") for path, project in mapped),
            _skipped(facts.get("skipped", [])),
        ]
    )


def _fact(name: str, value: str) -> Content:
    return text(f"{name:<12}", MUTED) + line(value)


def _news(facts: Json) -> Content | None:
    if not facts["on"]:
        return text("Off: nothing new is stored in it. ", "$warning") + _way("space", "turns it on")
    if "cancelled" in facts:
        said = "Cancelled: only its new commits are read, and no notes or code. "
        return text(said, "$warning") + _way("r", "resumes")
    if "problem" in facts:
        # It begins with its code.
        problem = facts["problem"].partition(": ")[2]
        return text(f"{problem} ", "$error") + _way("r", "tries again")
    if is_due(facts):
        return text("The backfill goes on if you close the app.", MUTED)
    return None


def _skipped(files: list[Json]) -> Content | None:
    if not files:
        return None
    heading = text(f"Skipped {plural(len(files), 'file')}. ", "$warning")
    shown = files[:_SKIPPED_SHOWN]
    return lines(
        [
            heading + _way("r", "tries again; an ignore rule in Settings hides one"),
            *(line(own["path"]) + "  " + line(own["problem"], MUTED) for own in shown),
            text("`becki projects --json` lists the rest.", MUTED) if shown != files else None,
        ]
    )


def _way(key: str, does: str) -> Content:
    return text(key, "bold") + text(f" {does}.", MUTED)
