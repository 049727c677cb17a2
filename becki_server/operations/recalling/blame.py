"""From the commits that wrote a line to the decisions behind it."""

from pydantic import Field
from sqlalchemy import func

from becki_core.model.errors import NotFoundError
from becki_core.model.kinds import Kind, SourceKind
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name, Paths
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.operations.recalling.why import WhyReply, explain
from becki_server.recall import filters
from becki_server.recall.lists import touching
from becki_server.vault.rows import find_rows
from becki_server.vault.sources import by_alias
from becki_server.vault.tables import rows

_OTHERS_IN_THE_FILE = 5


class BlameArguments(Arguments):
    commits: list[Name] = Field(min_length=1, max_length=50, description="The latest first.")
    paths: Paths = Field(default_factory=list, description="The line's file.")
    project: Name = Field("", description="Default: the project that you work in.")
    vault: Name = ""


def blame(call: Call, arguments: BlameArguments) -> WhyReply:
    for part in call.across(arguments.project):
        if reply := _explained(part, arguments):
            return reply
    raise NotFoundError(
        "Becki does not hold the commit that wrote this line.",
        "Read its repository with `becki projects add`; an ignored commit stays unknown.",
    )


def _explained(call: Call, arguments: BlameArguments) -> WhyReply | None:
    with call.read() as transaction:
        named = call.named_project(transaction, arguments.project)
        project = named or call.own_project(transaction)
        stored = by_alias(transaction, project or 0, SourceKind.COMMIT, arguments.commits)
        order = [stored[commit].id for commit in arguments.commits if commit in stored]
        behind = sorted(
            find_rows(transaction, rows.c.source == func.any(order)),
            key=lambda row: (order.index(row.source), row.kind != Kind.DECISION, row.is_passage),
        )
        if not behind:
            return None
        in_file = filters.matching(project=project, paths=arguments.paths)
        others = touching(transaction, in_file, _OTHERS_IN_THE_FILE) if arguments.paths else []
        return explain(transaction, behind[0], [*behind, *others])


BLAME = Operation(
    name="blame",
    title="Explain a line",
    description=(
        "What was decided in the commits that wrote a line, as becki_why shows it. `related` ends"
        " with the line's earlier commits, and other decisions and dead ends in its file."
    ),
    arguments=BlameArguments,
    reply=WhyReply,
    scope=Scope.READ,
    perform=blame,
)
