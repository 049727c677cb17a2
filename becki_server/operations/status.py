"""How the server and the vault are doing, and what has changed."""

from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.version import VERSION
from becki_server.accounts.caller import Role, Scope
from becki_server.extraction.digest import Backlog, backlog, embedded_by_another
from becki_server.graph.progress import GraphStatus, graph_status
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.keeping.moving_projects import projects_moving
from becki_server.operations.operation import Operation, Place
from becki_server.operations.remembering.review import merged_review
from becki_server.recall.overview import Overview, merged_overview, overview
from becki_server.review.passes import ReviewStatus, review_status
from becki_server.vault.consulting import LlmStatus, llm_status
from becki_server.vault.ledger import ChangePage, changes_since, latest_cursor


class StatusArguments(Arguments):
    vault: Name = ""


class ModelStatus(TypedDict):
    state: str
    problem: NotRequired[str]
    # How many rows await a new embedding model's vectors, and are found by their words meanwhile.
    reembedding: NotRequired[int]


class StatusReply(TypedDict):
    version: str
    # Their login, as members and authors are named. `memory` has what they like to be called.
    user: str
    models: ModelStatus
    work: Backlog
    review: ReviewStatus
    graph: GraphStatus
    memory: Overview
    # The end of the change feed.
    cursor: str
    # The same for each vault, by its name, if the caller has more than the personal one.
    cursors: NotRequired[dict[str, str]]
    llm: NotRequired[LlmStatus]


def status(call: Call, _: StatusArguments) -> StatusReply:
    # First, as a move that ends meanwhile leaves work of its own.
    moving = projects_moving(call)
    parts = call.across()
    each = [_status_of(part) for part in parts]
    reply = each[0].copy()
    if any(not part.membership.personal for part in parts):
        paired = list(zip(parts, each, strict=True))
        reply["cursors"] = {part.membership.name: own["cursor"] for part, own in paired}
        reply["review"] = merged_review(
            [own["review"] for part, own in paired if part.membership.role != Role.READER]
        )
        reply["memory"] = merged_overview([own["memory"] for own in each])
        reply["graph"] = GraphStatus(left=sum(own["graph"]["left"] for own in each))
        reply["work"] = Backlog(
            pending=sum(own["work"]["pending"] for own in each),
            pending_code=sum(own["work"]["pending_code"] for own in each),
            failed=sum(own["work"]["failed"] for own in each),
            oldest_seconds=max(own["work"]["oldest_seconds"] for own in each),
        )
    if moving:
        reply["work"]["moving"] = moving
        reply["work"]["pending"] += moving
    return reply


def _status_of(call: Call) -> StatusReply:
    models = call.services.models
    model_status = ModelStatus(state=models.state)
    if models.problem:
        model_status["problem"] = models.problem
    with call.read() as transaction:
        if (embedder := models.embedder) and (left := embedded_by_another(transaction, embedder)):
            model_status["reembedding"] = left
        reply = StatusReply(
            version=VERSION,
            user=call.caller.user.login,
            models=model_status,
            work=backlog(transaction),
            review=review_status(transaction),
            graph=graph_status(transaction),
            memory=overview(transaction, call.caller.user),
            cursor=latest_cursor(transaction),
        )
        if models.llm:
            reply["llm"] = llm_status(transaction, models.llm)
    return reply


class ChangesArguments(Arguments):
    cursor: Name = ""
    limit: int = Field(1_000, ge=1, le=10_000)
    vault: Name = ""


def changes(call: Call, arguments: ChangesArguments) -> ChangePage:
    with call.read() as transaction:
        return changes_since(transaction, arguments.cursor or None, arguments.limit)


STATUS = Operation(
    name="status",
    title="Status",
    description="The state of the models, the work still pending, and what the vaults hold.",
    arguments=StatusArguments,
    reply=StatusReply,
    scope=Scope.READ,
    perform=status,
    place=Place.DEFAULT,
)

CHANGES = Operation(
    name="changes",
    title="Change feed",
    description="The ids of what was stored, changed or forgotten since a cursor, in order.",
    arguments=ChangesArguments,
    reply=ChangePage,
    scope=Scope.READ,
    perform=changes,
    place=Place.DEFAULT,
)
