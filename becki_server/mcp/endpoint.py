"""`/mcp`: the SDK's stateless server, behind Becki's tokens."""

import json
from contextlib import AbstractAsyncContextManager
from typing import Any
from urllib.parse import urlsplit

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.shared.exceptions import MCPError
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send

from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError
from becki_core.model.secrets import blank_secrets
from becki_core.model.version import VERSION
from becki_server.accounts.caller import Caller
from becki_server.accounts.caller import Scope as Right
from becki_server.api.requests import error_response, identify, perform, read_json
from becki_server.configuration import Configuration
from becki_server.mcp.prompts import all_prompts, get_prompt
from becki_server.mcp.resources import RESOURCES, TEMPLATES, read_resource
from becki_server.mcp.tools import INSTRUCTIONS, describe
from becki_server.operations.arguments import quoted
from becki_server.operations.call import Services
from becki_server.operations.catalogue import CONNECTOR_TOOLS, TOOLS
from becki_server.operations.operation import Operation
from becki_server.operations.recalling.prompts import CONTINUE
from becki_server.recall.budget import to_json

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


class McpEndpoint:
    """The SDK's low-level server, because its high-level one drops unknown arguments silently."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tools = {tool.name: describe(tool) for tool in (*TOOLS, *CONNECTOR_TOOLS)}
        server: Server[Any] = Server(
            "becki",
            version=VERSION,
            instructions=INSTRUCTIONS,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_prompts=self._list_prompts,
            on_get_prompt=self._get_prompt,
            on_list_resources=self._list_resources,
            on_list_resource_templates=self._list_templates,
            on_read_resource=self._read_resource,
        )
        self._sessions = StreamableHTTPSessionManager(
            app=server,
            stateless=True,
            json_response=True,
            security_settings=_allowed(services.configuration),
        )

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._sessions.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            request.state.caller = caller = await identify(self._services, request)
            # Cleaned first, as the SDK would refuse a lone surrogate with a bare parse error.
            message = await read_json(request)
            _require_scope_of_connector(caller, message)
        except InvalidInputError as error:
            unparsed = {"code": types.PARSE_ERROR, "message": str(error)}
            await JSONResponse({"jsonrpc": "2.0", "id": None, "error": unparsed}, 400)(
                scope, receive, send
            )
            return
        except BeckiError as error:
            await error_response(self._services, request, error)(scope, receive, send)
            return
        body = json.dumps(message, ensure_ascii=False).encode()
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._sessions.handle_request(scope, receive_again, send)

    async def _list_tools(
        self, context: ServerRequestContext[Any], _: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[self._tools[name] for name in _offered(_caller(context))]
        )

    async def _call_tool(
        self, context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        caller = _caller(context)
        offered = _offered(caller)
        if call.name not in offered:
            unknown = NotFoundError(
                f"There is no tool {quoted(call.name)}.", f"Use one of: {', '.join(offered)}."
            )
            raise _protocol_error(unknown)
        try:
            reply = await perform(offered[call.name], self._services, caller, call.arguments or {})
        except BeckiError as error:
            return types.CallToolResult(content=[_text(error.for_agent())], is_error=True)
        # Whole in both halves: some clients show the model only one of them.
        return types.CallToolResult(content=[_text(to_json(reply))], structured_content=reply)

    async def _list_prompts(
        self, _context: ServerRequestContext[Any], _: types.PaginatedRequestParams | None
    ) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=all_prompts())

    async def _get_prompt(
        self, context: ServerRequestContext[Any], asked: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        caller = _caller(context)
        try:
            return await get_prompt(self._services, caller, asked.name, asked.arguments or {})
        except BeckiError as error:
            raise _protocol_error(error) from None

    async def _list_resources(
        self, _context: ServerRequestContext[Any], _: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=RESOURCES)

    async def _list_templates(
        self, _context: ServerRequestContext[Any], _: types.PaginatedRequestParams | None
    ) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=TEMPLATES)

    async def _read_resource(
        self, context: ServerRequestContext[Any], asked: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        try:
            return await read_resource(self._services, _caller(context), asked.uri)
        except BeckiError as error:
            raise _protocol_error(error, {"uri": blank_secrets(asked.uri[:2_000])}) from None


def _protocol_error(error: BeckiError, data: object = None) -> MCPError:
    code = types.INVALID_PARAMS if error.http_status < 500 else types.INTERNAL_ERROR
    return MCPError(code, str(error), data)


def _text(text: str) -> types.TextContent:
    return types.TextContent(type="text", text=text)


def _caller(context: ServerRequestContext[Any]) -> Caller:
    assert isinstance(context.request, Request)
    caller: Caller = context.request.state.caller
    return caller


def _offered(caller: Caller) -> dict[str, Operation[Any]]:
    return {tool.name: tool for tool in (*TOOLS, *(CONNECTOR_TOOLS if caller.is_connector else ()))}


def _require_scope_of_connector(caller: Caller, message: object) -> None:
    """As a 403 and not a tool error, which is how an OAuth client learns to ask for more."""
    match message:
        case {"method": "tools/call", "params": {"name": str(name)}} if caller.is_connector:
            if tool := _offered(caller).get(name):
                caller.require(tool.scope)
        case {"method": "prompts/get", "params": {"name": CONTINUE.name}} if caller.is_connector:
            caller.require(CONTINUE.scope)
        case {"method": "resources/read"} if caller.is_connector:
            caller.require(Right.READ)


def _allowed(configuration: Configuration) -> TransportSecuritySettings:
    public = urlsplit(configuration.public_url)
    loopback = [pattern for host in _LOOPBACK for pattern in (host, f"{host}:*")]
    return TransportSecuritySettings(
        allowed_hosts=[*loopback, public.netloc, f"{public.hostname}:*"],
        allowed_origins=[
            *(f"http://{host}" for host in loopback),
            configuration.public_url,
            *configuration.allowed_origins,
        ],
    )
