"""`/openapi.json`: what FastAPI cannot see, as the routes read their own requests."""

from collections import defaultdict
from typing import Any, NotRequired

from fastapi import FastAPI
from typing_extensions import TypedDict

from becki_core.model import headers
from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row

Json = dict[str, Any]

_DESCRIPTION = (
    "Replies may gain fields, and lists of values may grow. The names of the schemas may change."
    " MCP is at `/mcp`, and OAuth is described at `/.well-known/oauth-authorization-server`."
)
_TEXT = {"type": "string"}
_HEADERS: dict[str, tuple[Json, str]] = {
    headers.IDEMPOTENCY_KEY: (_TEXT, "A write that is sent again with it changes nothing."),
    headers.AGENT: (_TEXT, "The caller's name, percent-encoded. A label, never a right."),
    headers.PROJECT: (_TEXT, "Where the caller works: `NAME; remote=REMOTE; root=HASH`."),
    headers.FOLDER: (_TEXT, "The absolute path of that repository, percent-encoded."),
    headers.SEALS: (_TEXT | {"enum": ["open"]}, "The user asks in person, and sees past seals."),
    headers.QUEUED_FOR: ({"type": "number", "minimum": 0}, "Seconds spent in an outbox."),
    headers.VERSION: (_TEXT, "The client's release."),
}
_RETRY = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
_REFUSAL_HEADERS: dict[int, Json] = {
    401: {"WWW-Authenticate": {"required": True, "schema": _TEXT}},
    429: _RETRY,
    503: _RETRY,
}


class Failure(TypedDict):
    code: str
    cause: str
    next_step: str
    message: str
    # The page as it stands, for a write that was made on an earlier version.
    row: NotRequired[Row]


class ErrorReply(TypedDict):
    error: Failure


def refusals(*errors: type[BeckiError]) -> dict[int | str, Json]:
    """The replies for these errors, or else for all."""
    codes = defaultdict(list)
    for error in errors or (BeckiError, *BeckiError.__subclasses__()):
        codes[error.http_status].append(f"`{error.code}`")
    # FastAPI builds a model at each mention, a second in all. The probes put it in the document.
    named = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
    shape: Json = {"model": ErrorReply} if errors else {"content": named}
    return {
        status: shape
        | {"description": " or ".join(codes[status])}
        | ({"headers": _REFUSAL_HEADERS[status]} if status in _REFUSAL_HEADERS else {})
        for status in sorted(codes)
    }


def describe_input(method: str, schema: Json, *, needs_token: bool = True) -> Json:
    own = [{"$ref": f"#/components/parameters/{name}"} for name in _HEADERS if needs_token]
    described: Json = {"security": [{"token": []}] if needs_token else [], "parameters": own}
    if method == "POST":
        body = {"content": {"application/json": {"schema": schema}}}
        described["requestBody"] = body | {"required": "required" in schema}
    elif fields := schema.get("properties"):
        query = [{"name": name, "in": "query", "schema": of} for name, of in fields.items()]
        described["parameters"] = [*query, *own]
    return described


class DescribedApp(FastAPI):
    def openapi(self) -> Json:
        document = super().openapi()
        document["info"]["description"] = _DESCRIPTION
        bearer = {"type": "http", "scheme": "bearer"}
        document["components"]["securitySchemes"] = {
            "token": bearer | {"description": "An install token, or an OAuth access token."},
            "metrics_token": bearer | {"description": "`BECKI_METRICS_TOKEN`, if that is set."},
        }
        document["components"]["parameters"] = {
            name: {"name": name, "in": "header", "schema": schema, "description": meaning}
            for name, (schema, meaning) in _HEADERS.items()
        }
        return document
