"""A search for a question that is still being typed."""

from dataclasses import replace

from becki_server.accounts.caller import Scope
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.operations.recalling.context import ContextArguments, ContextReply, recall


def peek(call: Call, arguments: ContextArguments) -> ContextReply:
    reader = replace(call.caller, scopes=frozenset({Scope.READ}))
    return recall(replace(call, caller=reader), arguments)


PEEK = Operation(
    name="peek",
    title="Search while typing",
    description="As `becki_context`, but what it finds does not count as recalled.",
    arguments=ContextArguments,
    reply=ContextReply,
    scope=Scope.READ,
    perform=peek,
)
