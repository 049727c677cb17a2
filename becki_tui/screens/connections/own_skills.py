"""The user's and their teams' skills, and the window in which one is read and accepted."""

from collections.abc import Iterator

from textual.content import Content

from becki_core.client.api import Api, Json
from becki_core.client.local_server import never_starting
from becki_core.connect.own_skills.offers import WAITING, Offer, State, fetch_offer, own_skills
from becki_core.connect.own_skills.showing import Look, cautions, shown_lines
from becki_core.model.errors import BeckiError, TooLargeError
from becki_core.model.visible import visible
from becki_tui.screens.board import DOUBT, Item, fact, paragraphs
from becki_tui.screens.connections.authorization import ReadToEnd
from becki_tui.skill_phrases import STANDINGS, describe_version
from becki_tui.widgets.text import MUTED, failure, line, lines, text
from becki_tui.widgets.tick import tick

# A longer one would hold up the whole app while it is laid out.
_MOST_CHARACTERS = 150_000
_ACTIONS = {
    **dict.fromkeys((*WAITING, State.SHADOWED), "read_skill"),
    **dict.fromkeys((State.GONE, State.SEALED), "update_skills"),
}
_STYLES = {
    Look.HEADING: "bold",
    Look.WARNING: "bold $warning",
    Look.PLAIN: "",
    Look.ADDED: "$success",
    Look.REMOVED: "$error",
}


def look_at_own_skills(api: Api) -> Json:
    with never_starting():
        return own_skills(api)


def own_skill_items(found: Json) -> Iterator[Item]:
    problem = found.get("problem")
    for skill in found.get("own", []):
        state = skill["state"]
        word, meaning = STANDINGS[state]
        colour = "$warning" if state in WAITING else "$success" if state == "accepted" else MUTED
        details = [
            problem and failure(BeckiError.from_json(problem)),
            text(meaning),
            text(visible(skill["description"]), "$secondary"),
            fact("Vault", skill["vault"]),
            text(describe_version(skill), MUTED) if "user" in skill else None,
        ]
        mark = DOUBT if state in WAITING else tick(state == State.ACCEPTED)
        key, actions = (
            f"skill {skill['name']} {skill['vault']}",
            [*filter(None, [_ACTIONS.get(state)])],
        )
        yield Item(key, mark, skill["name"], text(word, colour), details, actions, "", skill)


def fetch_to_read(api: Api, listed: Json) -> tuple[Offer, Content]:
    offer = fetch_offer(api, listed)
    shown = shown_lines(offer.skill, offer.before)
    if sum(len(own.text) for own in shown) > _MOST_CHARACTERS:
        raise TooLargeError(
            "It is too long to be read here.", "`becki skills install` shows it in a terminal."
        )
    about = [line(f"In the vault {offer.about['vault']}"), text(describe_version(offer.about))]
    page = lines(text("\n" * (look == Look.HEADING) + own, _STYLES[look]) for look, own in shown)
    warnings = lines(text(own, _STYLES[Look.WARNING]) for own in cautions(offer.skill))
    return offer, paragraphs([lines([*about, page]), warnings])


def acceptance(offer: Offer, page: Content) -> ReadToEnd:
    what = "this change to " * bool(offer.before) + offer.skill.name
    return ReadToEnd(f"Install {what}?", page, "Install", is_grave=False)
