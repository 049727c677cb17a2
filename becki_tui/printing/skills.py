"""Skills in the terminal: the lists, the folders, and one skill as it is shown to be accepted."""

from textwrap import shorten

from rich.text import Text

from becki_core.client.api import Json
from becki_core.connect.own_skills.offers import WAITING, Offer, State
from becki_core.connect.own_skills.showing import Look, cautions, shown_lines
from becki_core.model.visible import visible
from becki_tui.printing.terminal import err, inert, one_line, out
from becki_tui.skill_phrases import STANDINGS, describe_version

_COLOURS = {State.ACCEPTED: "green", State.NEW: "yellow", State.CHANGED: "yellow"}
_STYLES = {
    Look.HEADING: "bold",
    Look.WARNING: "bold yellow",
    Look.PLAIN: "",
    Look.ADDED: "green",
    Look.REMOVED: "red",
}


def show_shipped(skills: list[Json]) -> None:
    width = max((len(skill["name"]) for skill in skills), default=0)
    for skill in skills:
        summary = shorten(skill["description"], max(out.width - width - 2, 20), placeholder="…")
        out.print(Text(skill["name"].ljust(width + 1), "bold"), summary)
    out.print()


def show_own(skills: list[Json]) -> None:
    for skill in skills:
        standing = Text(STANDINGS[skill["state"]][0], _COLOURS.get(skill["state"], "dim"))
        place = one_line(f"in {skill['vault']}:", "dim")
        out.print(one_line(skill["name"], "bold"), place, standing, soft_wrap=True)
        summary = inert(f"  {visible(skill['description'])}")
        out.print(summary, no_wrap=True, overflow="ellipsis")
    if skills:
        out.print()


def show_what_waits(reply: Json) -> None:
    if problem := reply.get("problem"):
        note = f"{problem['cause']} Your own skills are as this machine last had them."
        err.print(inert(note, "yellow"), soft_wrap=True)
    for state, label in ((State.NEW, "New"), (State.CHANGED, "Changed")):
        if names := [skill["name"] for skill in reply["own"] if skill["state"] == state]:
            out.print(
                one_line(
                    f"{label}, and waiting for you: {', '.join(dict.fromkeys(names))}", "yellow"
                )
            )
    if any(skill["state"] in WAITING for skill in reply["own"]):
        how = "`becki skills show NAME` shows one, and so does `install` on a terminal."
        out.print(how, style="dim")


def show_offer(offer: Offer, *, whole: bool = False) -> None:
    about, before = offer.about, None if whole else offer.before
    out.print(one_line(f"{about['name']}, in the vault {about['vault']}", "bold"), soft_wrap=True)
    for version in (about, *about["history"][:4]):
        out.print(Text(describe_version(version), "dim"), soft_wrap=True)
    if before:
        out.print("What has changed since the version that you accepted:")
    # In one piece, as a skill may have tens of thousands of lines.
    page = Text()
    for look, words in shown_lines(offer.skill, before):
        page.append("\n" * (look == Look.HEADING) + words.expandtabs(4) + "\n", _STYLES[look])
    out.print(page, soft_wrap=True)
    for caution in cautions(offer.skill):
        out.print(Text(caution, _STYLES[Look.WARNING]), soft_wrap=True)
