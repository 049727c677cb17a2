"""becki_forget: delete rows or sources for good."""

from typing import Annotated, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model import limits
from becki_core.model.activity import Deed
from becki_core.model.errors import InvalidInputError
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, RowIds, at_most
from becki_server.operations.operation import Call, Operation
from becki_server.recall.budget import abridge
from becki_server.recall.question import understand
from becki_server.recall.search import Search
from becki_server.vault import forgetting
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import find_rows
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

    def act(write: VaultWrite) -> Outcome:
        named = find_rows(write, rows.c.public_id.in_(arguments.row_ids))
        gone = forgetting.forget(write, arguments.row_ids)
        call.did(Deed.FORGOT, *gone)
        kept = {row.source_id for row in named if row.source_id} - set(gone)
        return {"forgotten": gone, **({"sources_kept": sorted(kept)} if kept else {})}

    with call.write() as write:
        return cast(ForgetReply, call.once(write, act))


def _candidates(call: Call, query: str) -> list[Row]:
    question = understand(query, call.caller.user.now())
    search = Search(question, conditions=(), favoured_project=None, limit=_CANDIDATES)
    # Every row that has the text, and not what replaced it: that may say something else.
    found = search.find(call.services.database, call.membership.vault, call.services.models)
    _, hits = found.judge.judge(found.hits)
    return [
        abridge(hit.row, _CANDIDATE_SIZE, question.terms, hit.start) for hit in hits[:_CANDIDATES]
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
    destructive=True,
)
