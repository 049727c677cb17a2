"""Whose conversations are followed, and for how long their turns are kept."""

from collections.abc import Iterator

from becki_core.agent.conversations.transcripts import RECENT_DAYS, TOOLS
from becki_core.client.api import Json
from becki_core.connect.catalogue import clients_named
from becki_tui.phrases import plural, short_path
from becki_tui.screens.board import NO_MARK, Item, fact
from becki_tui.widgets.text import MUTED, line, text
from becki_tui.widgets.tick import tick

FOLLOWING = (
    f"Its conversations are stored, less any secrets, beginning with the last {RECENT_DAYS} days."
    ' Say "off the record" in one to keep the rest of it out.'
)
_NOT_SENT = "Conversations may not go to your server yet. Allow that in Settings (key 8)."
_PROBLEMS_SHOWN = 5


def capture_items(capture: Json) -> Iterator[Item]:
    for tool in capture["tools"]:
        is_on, problems = tool["on"], tool.get("problems", [])
        client = TOOLS[tool["tool"]].client
        title = clients_named([client])[0].title if client else tool["tool"].title()
        hitch = (
            "not sent" * (not capture["sends"])
            or "paused" * capture["paused"]
            or f"{len(problems):,} unread" * bool(problems)
        )
        on = text(hitch, "$warning") or text("followed", "$success")
        place = short_path(tool["folder"]) if "folder" in tool else "your watched repositories"
        details = [
            None if capture["sends"] else text(_NOT_SENT, "$warning"),
            text(FOLLOWING if is_on else "Its conversations are not stored. Space follows them."),
            fact(f"{plural(tool['transcripts'], 'transcript')} in", place),
            *(
                line(short_path(own["path"])) + " " + line(own["problem"], "$warning")
                for own in problems[:_PROBLEMS_SHOWN]
            ),
        ]
        state, action = (on, "unfollow") if is_on else (text("off", MUTED), "follow")
        yield Item(f"talk {title}", tick(is_on), title, state, details, [action], "", tool)
    days = capture["keep_days"]
    state = text(plural(days, "day") if days else "good")
    details = [text("Followed turns are deleted once they are this old. Imported ones are kept.")]
    facts = {"days": days or "forever"}
    yield Item("keep", NO_MARK, "Keep turns for", state, details, ["keep"], "keep", facts)
