"""becki_review_proposals: what may have been replaced or finished, for the user to decide."""

from typing import Annotated, NotRequired

from pydantic import Field, WithJsonSchema
from typing_extensions import TypedDict

from becki_core.model.activity import Deed
from becki_core.model.errors import InvalidInputError
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name, Scoped, one_of
from becki_server.operations.operation import Call, Operation
from becki_server.operations.paging import make_cursor, read_cursor
from becki_server.recall.budget import abridge
from becki_server.review import proposals
from becki_server.review.passes import ReviewStatus, begin_pass, review_status
from becki_server.review.proposals import Proposal
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite

_DECISIONS = {"approve": proposals.approve, "reject": proposals.reject, "undo": proposals.undo}
_ACTIONS = ("list", *_DECISIONS, "dismiss")
_ROW_SIZE = 500


class ReviewArguments(Scoped):
    action: Annotated[
        str, one_of("known action", _ACTIONS), WithJsonSchema({"type": "string", "enum": _ACTIONS})
    ] = Field("list", description="`dismiss` sets aside all that are pending.")
    proposal_id: Name = ""
    limit: int = Field(20, ge=1, le=200)
    cursor: Name = ""


class ShownProposal(TypedDict):
    proposal_id: str
    type: str
    status: str
    older: Row
    newer: Row
    reason: str


class ReviewReply(TypedDict):
    proposals: list[ShownProposal]
    # How many are pending, on this page and the others.
    total: int
    dismissed: NotRequired[int]
    next_cursor: NotRequired[str]


def review(call: Call, arguments: ReviewArguments) -> ReviewReply:
    if bool(arguments.proposal_id) != (arguments.action in _DECISIONS):
        raise InvalidInputError(
            "`proposal_id` goes with approve, reject and undo, and with no other action.",
            "List the proposals for their ids, then decide one at a time.",
        )
    return _list(call, arguments) if arguments.action == "list" else _decide(call, arguments)


def _list(call: Call, arguments: ReviewArguments) -> ReviewReply:
    with call.read() as transaction:
        pending = proposals.pending_in(call.named_project(transaction, arguments.project))
        later = [proposals.after(read_cursor(arguments.cursor, 3))] if arguments.cursor else []
        found = proposals.find_proposals(transaction, *pending, *later, limit=arguments.limit + 1)
        page = found[: arguments.limit]
        total = proposals.count_proposals(transaction, *pending)
    reply = ReviewReply(proposals=list(map(_shown, page)), total=total)
    call.gave(row for own in reply["proposals"] for row in (own["older"], own["newer"]))
    if len(found) > len(page):
        reply["next_cursor"] = make_cursor(*page[-1].place)
    return reply


def _decide(call: Call, arguments: ReviewArguments) -> ReviewReply:
    def act(write: VaultWrite) -> Outcome:
        if arguments.action == "dismiss":
            return {"dismissed": proposals.dismiss(write, project)}
        proposal = proposals.get_proposal(write, arguments.proposal_id)
        _DECISIONS[arguments.action](write, proposal)
        call.did(Deed.CHANGED, proposal.suggestion.older.public_id)
        return {}

    with call.write() as write:
        project = call.named_project(write, arguments.project)
        outcome = call.once(write, act)
        total = proposals.count_proposals(write, *proposals.pending_in(project))
        if not arguments.proposal_id:
            return ReviewReply(proposals=[], total=total, dismissed=outcome["dismissed"])
        decided = proposals.get_proposal(write, arguments.proposal_id)
        return ReviewReply(proposals=[_shown(decided)], total=total)


def _shown(proposal: Proposal) -> ShownProposal:
    own = proposal.suggestion
    return ShownProposal(
        proposal_id=proposal.public_id,
        type=own.type,
        status=proposal.status,
        older=abridge(own.older, _ROW_SIZE),
        newer=abridge(own.newer, _ROW_SIZE),
        reason=own.reason,
    )


class ScanArguments(Arguments):
    vault: Name = ""


def scan(call: Call, _: ScanArguments) -> ReviewStatus:
    with call.write() as write:
        begin_pass(write)
        return review_status(write)


REVIEW = Operation(
    name="becki_review_proposals",
    title="Review proposals",
    description=(
        "List what Becki thinks has been replaced (`supersede`), finished (`resolve`) or said twice"
        " (`merge`), likeliest first. Call it when a row is `disputed_by` another, or the user"
        " wants to tidy memory. Show them both rows, and approve or reject only on their word."
        " Approving closes the older row, which stays readable; `undo` takes a decision back."
    ),
    arguments=ReviewArguments,
    reply=ReviewReply,
    scope=Scope.READ,
    may_write=True,
    perform=review,
)

SCAN = Operation(
    name="review/scan",
    title="Run the nightly pass now",
    description="Look for proposals among what is new. `status` says when it has ended.",
    arguments=ScanArguments,
    reply=ReviewStatus,
    scope=Scope.WRITE,
    perform=scan,
)
