"""becki_forget: delete rows or sources for good."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model import limits
from becki_core.model.activity import Deed
from becki_core.model.errors import InvalidInputError
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, RowIds, at_most
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.recall.budget import abridge
from becki_server.recall.hits import absolute_scores
from becki_server.recall.merging import merged_answer
from becki_server.recall.question import understand
from becki_server.recall.search import Answer, Search
from becki_server.vault import forgetting
from becki_server.vault.holding import was_forgotten
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import StoredRow, find_rows, get_row
from becki_server.vault.sources import get_source
from becki_server.vault.tables import rows

_CANDIDATES = 15
_CANDIDATE_SIZE = 300


class ForgetArguments(Arguments):
    row_ids: RowIds = Field(default_factory=list, description="Ids of rows or sources.")
    query: Annotated[str, at_most(limits.QUERY_CHARACTERS)] = Field(
        "", description="Find candidates; this deletes nothing."
    )


class ForgetReply(TypedDict):
    forgotten: NotRequired[list[str]]
    candidates: NotRequired[list[Row]]
    # Sources that lost only a quote. The rest of their text may say much the same.
    sources_kept: NotRequired[list[str]]


def forget(call: Call, arguments: ForgetArguments) -> ForgetReply:
    if bool(arguments.row_ids) == bool(arguments.query):
        raise InvalidInputError(
            "Forgetting needs either `row_ids` or `query`.",
            "Find candidates with `query`, then pass their ids as `row_ids`.",
        )
    if arguments.query:
        call.caller.require(Scope.READ)
        candidates = _candidates(call, arguments.query)
        call.gave(candidates)
        return ForgetReply(candidates=candidates)
    held = call.by_holder(arguments.row_ids)
    # All of them or none, as far as that can be known beforehand.
    for part, ids in held if len(held) > 1 else ():
        with part.write() as write:
            _named(part, write, [own for own in ids if not was_forgotten(write, own)])
    outcomes = [_forget(part, ids) for part, ids in held]
    reply = ForgetReply(forgotten=[own for outcome in outcomes for own in outcome["forgotten"]])
    if kept := [own for outcome in outcomes for own in outcome.get("sources_kept", ())]:
        reply["sources_kept"] = kept
    return reply


def _forget(call: Call, public_ids: list[str]) -> Outcome:
    def act(write: VaultWrite) -> Outcome:
        named = _named(call, write, public_ids)
        gone = forgetting.forget(write, public_ids)
        call.did(Deed.FORGOT, *gone)
        kept = {row.source_id for row in named if row.source_id} - set(gone)
        return {"forgotten": gone, **({"sources_kept": sorted(kept)} if kept else {})}

    with call.write() as write:
        return call.once(write, act)


def _named(call: Call, write: VaultWrite, public_ids: list[str]) -> list[StoredRow]:
    """The rows among them. Each row and source must be there, and the caller's to forget."""
    whole = [get_source(write, own).id for own in public_ids if forgetting.is_source(own)]
    named = [get_row(write, own) for own in public_ids if not forgetting.is_source(own)]
    call.require_own(named)
    if whole:
        others = rows.c.user_id != call.caller.user.id
        call.require_own(find_rows(write, rows.c.source.in_(whole), others, limit=1))
    return named


def _candidates(call: Call, query: str) -> list[Row]:
    question = understand(query, call.caller.user.now())
    search = Search(question, conditions=(), favoured_project=None, limit=_CANDIDATES)
    answers = []
    for part in (own for own in call.across() if own.may_write):
        # Every row that has the text, and not what replaced it: that may say something else.
        found = search.find(call.services.database, part.membership.vault, call.services.models)
        verdict, hits = found.judge.judge(found.hits)
        starts = {hit.row.id: hit.start for hit in hits}
        best = [hit.row for hit in hits[:_CANDIDATES]]
        answers.append(Answer(verdict, best, starts, scores=absolute_scores(hits)))
    answer = merged_answer(answers or [Answer.of([])], _CANDIDATES)
    return [
        abridge(row, _CANDIDATE_SIZE, question.terms, answer.starts[row.id]) for row in answer.rows
    ]


FORGET = Operation(
    name="becki_forget",
    title="Forget",
    description=(
        "Delete rows or sources for good, with all that was inferred from them. Call it only when"
        " the user asks: first with `query`, to show them the candidates, then with the `row_ids`"
        " that they chose. For what is merely done or out of date, use becki_resolve."
    ),
    arguments=ForgetArguments,
    reply=ForgetReply,
    scope=Scope.WRITE,
    perform=forget,
    place=Place.DEFAULT,
    destructive=True,
)
