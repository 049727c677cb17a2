"""becki_review_proposals: what may have been replaced or finished, for the user to decide."""

from dataclasses import replace
from operator import itemgetter
from typing import Annotated, NotRequired

from pydantic import Field, WithJsonSchema
from typing_extensions import TypedDict

from becki_core.model.activity import Deed
from becki_core.model.errors import InvalidInputError
from becki_core.model.rows import Row
from becki_server.accounts.caller import Role, Scope
from becki_server.operations.arguments import Arguments, Name, Scoped, one_of
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.operations.recalling.paging import id_in, make_cursor, read_cursor
from becki_server.recall.budget import abridge
from becki_server.review import proposals
from becki_server.review.pages.report import PageReport, merged_report, page_report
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
    # With the first of the proposals, if the last pass found anything.
    pages: NotRequired[PageReport]
    next_cursor: NotRequired[str]


def review(call: Call, arguments: ReviewArguments) -> ReviewReply:
    if bool(arguments.proposal_id) != (arguments.action in _DECISIONS):
        raise InvalidInputError(
            "`proposal_id` goes with approve, reject and undo, and with no other action.",
            "List the proposals for their ids, then decide one at a time.",
        )
    if arguments.action == "list":
        return _list(call, arguments)
    if arguments.action == "dismiss":
        call.caller.require(Scope.WRITE)
        dismissed = sum(_dismiss(part, arguments) for part in _reviewed(call, arguments.project))
        return ReviewReply(proposals=[], total=0, dismissed=dismissed)
    return _decide(call, arguments)


def _reviewed(call: Call, project: str) -> list[Call]:
    """A reader can decide nothing, and is asked nothing unless they name the vault."""
    parts = call.across(project)
    return [own for own in parts if own.is_chosen or own.membership.role != Role.READER]


def _list(call: Call, arguments: ReviewArguments) -> ReviewReply:
    found, reports, total = [], [], 0
    for part in _reviewed(call, arguments.project):
        with part.read() as transaction:
            project = part.named_project(transaction, arguments.project)
            pending = proposals.pending_in(project)
            total += proposals.count_proposals(transaction, *pending)
            if not arguments.cursor:
                reports.append(page_report(transaction, project))
            else:
                likelihood, rank, older, newer = read_cursor(arguments.cursor, 4)
                pending.append(proposals.after((likelihood, id_in(part.rank, rank, older), newer)))
            own = proposals.find_proposals(transaction, *pending, limit=arguments.limit + 1)
        found += [((each.place[0], part.rank, *each.place[1:]), each) for each in own]
    page = sorted(found, key=itemgetter(0), reverse=True)[: arguments.limit]
    reply = ReviewReply(proposals=[_shown(own) for _, own in page], total=total)
    call.gave(row for own in reply["proposals"] for row in (own["older"], own["newer"]))
    if pages := merged_report(reports):
        reply["pages"] = pages
    if len(found) > len(page):
        reply["next_cursor"] = make_cursor(*page[-1][0])
    return reply


def _dismiss(call: Call, arguments: ReviewArguments) -> int:
    def act(write: VaultWrite) -> Outcome:
        with write.veiled():
            project = call.named_project(write, arguments.project)
            return {"dismissed": proposals.dismiss(write, project)}

    with call.write() as write:
        return int(call.once(write, act)["dismissed"])


def _decide(call: Call, arguments: ReviewArguments) -> ReviewReply:
    def act(write: VaultWrite) -> Outcome:
        proposal = proposals.get_proposal(write, arguments.proposal_id)
        _DECISIONS[arguments.action](write, proposal)
        call.did(Deed.CHANGED, proposal.suggestion.older.public_id)
        return {}

    parts = _reviewed(replace(call, is_chosen=bool(arguments.vault)), arguments.project)
    with call.write() as write:
        call.once(write, act)
        decided = proposals.get_proposal(write, arguments.proposal_id)
    total = 0
    for part in parts:
        with part.read() as transaction:
            pending = proposals.pending_in(part.named_project(transaction, arguments.project))
            total += proposals.count_proposals(transaction, *pending)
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
    statuses = []
    for part in _reviewed(call, "") or [call]:
        with part.write() as write:
            begin_pass(write)
            with write.veiled():
                statuses.append(review_status(write))
    return merged_review(statuses)


def merged_review(statuses: list[ReviewStatus]) -> ReviewStatus:
    whole = ReviewStatus(pending=0, is_running=False)
    for own in reversed(statuses):
        whole |= own
    whole["pending"] = sum(own["pending"] for own in statuses)
    whole["is_running"] = any(own["is_running"] for own in statuses)
    if "left" in whole:
        whole["left"] = sum(own.get("left", 0) for own in statuses)
    return whole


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
    place=Place.DEFAULT,
)
