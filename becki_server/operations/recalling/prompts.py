"""The `continue` prompt: take up the last conversation, in whichever tool it was held."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import false, or_
from typing_extensions import TypedDict

from becki_core.model.kinds import Status
from becki_core.model.own_output import BRIEFING, marked
from becki_core.model.quoting import QUOTED, quote, quote_sections
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.briefing.budget import Section, fit_briefing
from becki_server.recall.briefing.composing import gather_briefing
from becki_server.recall.briefing.handoff import last_turns
from becki_server.recall.budget import cost
from becki_server.recall.merging import merged_briefing
from becki_server.vault.rows import StoredRow
from becki_server.vault.tables import rows

_TURNS = 12
# In characters: about 2,500 tokens in all.
_TURN_SIZE, _TURNS_ROOM, _ITEMS_ROOM = 1_500, 7_000, 3_000

_RESUME = (
    "Help me carry on from where my last conversation stopped. Say in a few lines what was under"
    " way and what you take the next step to be, and wait for my word before you take it."
)
_NONE = (
    "I wanted to carry on from my last conversation, but Becki has none{where}. Tell me so, and"
    " that it keeps those of the tools that I switch on with `becki conversations`. Then tell me of"
    " anything that is listed below, and ask what I want to do."
)


class ContinueArguments(Arguments):
    project: Name = Field("", description="Default: the project that you work in.")


class PromptReply(TypedDict):
    text: str


def resume(call: Call, arguments: ContinueArguments) -> PromptReply:
    caller = call.caller
    is_scoped = bool(arguments.project or caller.project)
    conversations, gathered = [], []
    for part in call.across(arguments.project):
        with part.read() as transaction:
            named = part.named_project(transaction, arguments.project)
            project = named or part.own_project(transaction)
            here = rows.c.project == project if project else false()
            if own := last_turns(transaction, caller.user.id, [here] if is_scoped else [], _TURNS):
                conversations.append(own)
            # A web tool works in no project, so its messages and items are in none.
            near = [or_(here, rows.c.project.is_(None))] if is_scoped else []
            gathered.append((gather_briefing(transaction, caller, near, project), project))
    turns = max(conversations, key=lambda own: own[0].occurred_at) if conversations else []
    briefing, project = merged_briefing(caller, gathered)
    still_open = {
        title: [row for row in found if row.status == Status.OPEN]
        for title, found in briefing.items()
    }
    sections = fit_briefing(still_open, _ITEMS_ROOM, project)
    if turns:
        lines = [_RESUME, QUOTED, _setting(turns[0], caller.user.now())]
        sections.insert(0, Section(title="Its last turns, oldest first", rows=_fit_turns(turns)))
    else:
        lines = [_NONE.format(where=" in this project" * is_scoped), *[QUOTED] * bool(sections)]
    call.gave(row for section in sections for row in section["rows"])
    lines += quote_sections(sections, caller.user.login)
    # Marked, so that it is not stored again with the conversation that it starts.
    return PromptReply(text=marked(BRIEFING, "\n".join(lines)))


def _setting(last: StoredRow, now: datetime) -> str:
    tool = f" in {quote(last.source_author)}" if last.source_author else ""
    project = f", in the project {quote(last.project_name)}" if last.project_name else ""
    return (
        f"It stopped{tool} at {last.occurred_at.astimezone(now.tzinfo):%Y-%m-%d %H:%M %Z}{project};"
        f' now it is {now:%Y-%m-%d %H:%M}. becki_read(source_id="{last.source_id}") has all of it.'
    )


def _fit_turns(last_first: list[StoredRow]) -> list[Row]:
    fitted: list[Row] = []
    room = _TURNS_ROOM
    for turn in last_first:
        shown = turn.shown()
        shown.pop("project", None)
        shown["origin"].pop("agent", None)
        if len(turn.content) > _TURN_SIZE:
            # What comes next is mostly said at a turn's end.
            half = _TURN_SIZE // 2
            shown["content"] = f"{turn.content[:half]} … {turn.content[-half:]}"
            shown["truncated"] = True
        room -= cost(quote(shown["content"]))
        if fitted and room < 0:
            break
        fitted.append(shown)
    return fitted[::-1]


CONTINUE = Operation(
    name="continue",
    title="Continue",
    description="Carry on from where your last conversation in this project stopped, in any tool.",
    arguments=ContinueArguments,
    reply=PromptReply,
    scope=Scope.READ,
    perform=resume,
)
