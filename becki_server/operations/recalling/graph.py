"""The graph's data, and the link that opens its page."""

from pydantic import Field
from typing_extensions import TypedDict

from becki_server.accounts.caller import Scope
from becki_server.accounts.page_tokens import code_for_caller
from becki_server.graph.drawing import Graph, draw
from becki_server.graph.progress import ask_for_work
from becki_server.graph.selection import around, most_telling
from becki_server.operations.arguments import Arguments, Name, Scoped
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.operations.recalling.paging import make_cursor, read_cursor
from becki_server.vault.rows import get_row

PAGE_PATH = "/graph"


class GraphArguments(Scoped):
    limit: int = Field(3_000, ge=1, le=5_000, description="How many entries.")
    around: Name = Field("", description="Only this row and its neighbours, in any project.")
    cursor: Name = ""
    entities: bool = Field(False, description="Also what the entries mention.")


def graph(call: Call, arguments: GraphArguments) -> Graph:
    after = read_cursor(arguments.cursor, 3) if arguments.cursor else None
    with call.read() as transaction:
        project = call.named_project(transaction, arguments.project)
        is_building = ask_for_work(transaction)
        if arguments.around:
            chosen = around(transaction, get_row(transaction, arguments.around).id, arguments.limit)
        else:
            chosen = most_telling(transaction, project, after, arguments.limit)
        reply = draw(transaction, chosen, with_entities=arguments.entities)
    if chosen.last:
        reply["next_cursor"] = make_cursor(*chosen.last)
    if is_building:
        reply["building"] = True
    return reply


class Link(TypedDict):
    url: str


def page_path(code: str) -> str:
    """A browser sends no fragment, so the code is in no proxy's log."""
    return f"{PAGE_PATH}#code={code}"


def link(call: Call, _: Arguments) -> Link:
    with call.services.database.service() as connection:
        code = code_for_caller(connection, call.caller)
    return Link(url=call.services.configuration.public_url + page_path(code))


GRAPH = Operation(
    name="graph",
    title="The graph",
    description="Entries as nodes and edges: the most telling first, or those around one row.",
    arguments=GraphArguments,
    reply=Graph,
    scope=Scope.READ,
    perform=graph,
)

GRAPH_LINK = Operation(
    name="graph/link",
    title="Link to the graph page",
    description="It signs a browser in, once and within a minute. For install tokens only.",
    arguments=Arguments,
    reply=Link,
    scope=Scope.READ,
    perform=link,
    place=Place.ACCOUNT,
)
