"""MCP resources: operations that only read, each at an address that a user can attach."""

from typing import Any, NamedTuple

from mcp.shared.uri_template import UriTemplate
from mcp_types import ReadResourceResult, Resource, ResourceTemplate, TextResourceContents

from becki_core.model.errors import NotFoundError
from becki_core.model.text import clean_json
from becki_server.accounts.caller import Caller
from becki_server.api.requests import perform
from becki_server.operations.arguments import quoted
from becki_server.operations.call import Services
from becki_server.operations.operation import Operation
from becki_server.operations.recalling.briefing import BRIEFING
from becki_server.operations.recalling.browse import LIST_PROJECTS
from becki_server.operations.recalling.why import WHY
from becki_server.operations.status import STATUS
from becki_server.recall.budget import to_json

_JSON = "application/json"


class _Address(NamedTuple):
    # Its variables are the operation's arguments.
    uri: str
    name: str
    description: str
    operation: Operation[Any]
    # The field of the reply that is given, if not all of it.
    part: str | None = None

    @property
    def listed(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "mime_type": _JSON}


_ADDRESSES = (
    _Address("becki://briefing", "briefing", "What to know before starting work.", BRIEFING),
    _Address("becki://projects", "projects", "The name of every project.", LIST_PROJECTS),
    _Address(
        "becki://statistics",
        "statistics",
        "How many entries and sources there are, by kind.",
        STATUS,
        part="memory",
    ),
    _Address(
        "becki://projects/{project}/briefing",
        "project-briefing",
        "The briefing for one project.",
        BRIEFING,
    ),
    _Address("becki://rows/{row_id}", "row", "One row whole, with its evidence and history.", WHY),
)
RESOURCES = [Resource(uri=own.uri, **own.listed) for own in _ADDRESSES if "{" not in own.uri]
TEMPLATES = [
    ResourceTemplate(uri_template=own.uri, **own.listed) for own in _ADDRESSES if "{" in own.uri
]


async def read_resource(services: Services, caller: Caller, uri: str) -> ReadResourceResult:
    for address in _ADDRESSES:
        arguments = UriTemplate.parse(address.uri).match(uri)
        if arguments is not None and all(arguments.values()):
            reply = await perform(address.operation, services, caller, clean_json(arguments))
            text = to_json(reply[address.part] if address.part else reply)
            return ReadResourceResult(
                contents=[TextResourceContents(uri=uri, mime_type=_JSON, text=text)]
            )
    known = ", ".join(own.uri for own in _ADDRESSES)
    raise NotFoundError(
        f"There is no resource {quoted(uri)}.", f"Use one of these, percent-encoded: {known}."
    )
