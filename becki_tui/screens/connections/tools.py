"""The AI tools: how each one stands, and what connecting it did."""

from collections.abc import Iterator

from textual.content import Content

from becki_core.client.api import Json
from becki_core.model.errors import BeckiError
from becki_tui.phrases import short_path
from becki_tui.screens.board import DOUBT, FAULT, NO_MARK, Item, done, fact, paragraphs
from becki_tui.widgets.text import MUTED, failure, text
from becki_tui.widgets.tick import tick

# The mark, the word, its colour, and what it means.
_STATES = {
    "connected": (tick(True), "connected", "$success", "It asks Becki, and stores what it learns."),
    "found": (tick(False), "not connected", MUTED, "Space connects it, and changes nothing else."),
    "outdated": (DOUBT, "outdated", "$warning", "Its entry no longer fits. Space mends that."),
    "broken": (FAULT, "broken file", "$error", "Space tries again, or shows what to add by hand."),
    "not_found": (tick(False), "", MUTED, "It seems not to be installed. Space sets it up anyway."),
}
_ACTIONS = {"connected": ["disconnect"], "outdated": ["update", "remove_client"]}
_HOOKS = {True: "On: each conversation begins with the briefing.", False: "Off. h switches it on."}


def tool_item(client: Json) -> Item:
    mark, word, colour, meaning = _STATES[client["state"]]
    hook = client.get("hook")
    state = text("on, no hook" if word == "connected" and hook is False else word, colour)
    details = [
        problem_in(client),
        text(meaning),
        fact("Settings file", short_path(client["file"])),
        fact("Signs in by itself at", client["url"]) if "url" in client else None,
        None if hook is None else fact("Start-up hook", _HOOKS[hook]),
    ]
    actions = _ACTIONS.get(client["state"], ["connect"]) + ["hook"] * (hook is not None)
    return Item(
        f"tool {client['name']}", mark, client["title"], state, details, actions, "", client
    )


def other_tools(found: Json) -> Iterator[Item]:
    if address := found["address"]:
        how = "In claude.ai, ChatGPT or Perplexity, add a connector with this address, and sign in."
        details = [text(how), text(address, "$secondary")]
        state = text("by address", MUTED)
        yield Item("web", NO_MARK, "Web tools", state, details, ["copy"], "", {"copy": address})
    else:
        why = "claude.ai, ChatGPT and Perplexity cannot reach a server on this machine."
        way = "Sign in to a hosted one in Settings (key 8), or set `public_url` to your tunnel."
        details = [text(why), text(way, MUTED)]
        yield Item("web", NO_MARK, "Web tools", text("need a host", MUTED), details)
    details = [text("Add this to its MCP settings."), text(found["snippet"], "$secondary")]
    state, facts = text("MCP snippet", MUTED), {"copy": found["snippet"]}
    yield Item("snippet", NO_MARK, "Any other tool", state, details, ["copy"], "", facts)


def problem_in(result: Json) -> Content | None:
    return failure(BeckiError.from_json(result["problem"])) if "problem" in result else None


def tell_change(said: str, results: list[Json]) -> Content:
    (result,) = results
    has_failed = "problem" in result or "skipped" in result
    return paragraphs(
        [
            problem_in(result) if has_failed else done(f"{said} Restart it if it is running."),
            *(text(note, "$warning") for note in result["notes"]),
            text("By hand, add this:\n") + text(result["snippet"], "$secondary")
            if "snippet" in result
            else None,
        ]
    )
