"""Clients whose id is the HTTPS address of their metadata document."""

import asyncio
from datetime import timedelta
from urllib.parse import urlsplit

import structlog
from authlib.oauth2 import OAuth2Error

from becki_core.model.errors import InvalidInputError
from becki_server.database.transactions import Database
from becki_server.oauth.clients import Client, describe_client, find_client, save_client
from becki_server.oauth.fetching import Fetcher, FetchError, GoneError
from becki_server.oauth.redirects import is_registrable

_FRESH_FOR = timedelta(hours=1)
_LONGEST_ID = 500
_LOOPBACK = ["http://localhost/callback", "http://127.0.0.1/callback"]

# Their hosts refuse some cloud networks. These stand in until a real copy has been fetched.
_STAND_INS = [
    Client(
        "https://claude.ai/oauth/mcp-oauth-client-metadata",
        "Claude",
        ["https://claude.ai/api/mcp/auth_callback", "https://claude.com/api/mcp/auth_callback"],
    ),
    Client("https://claude.ai/oauth/claude-code-client-metadata", "Claude Code", _LOOPBACK),
    Client(
        "https://chatgpt.com/oauth/client.json",
        "ChatGPT",
        ["https://chatgpt.com/connector_platform_oauth_redirect"],
    ),
    Client("https://chatgpt.com/oauth/codex/client.json", "Codex", _LOOPBACK),
]

log = structlog.get_logger()


async def refresh_document(database: Database, fetcher: Fetcher, url: str) -> None:
    """Have a recent copy in the database; or, if it cannot be fetched, the last good one."""
    if not _is_document_address(url):
        raise InvalidInputError(
            "This app's id is not the address of a metadata document.", "Tell the app's makers."
        )

    def stored(newer_than: timedelta | None) -> Client | None:
        with database.service() as connection:
            return find_client(connection, url, newer_than=newer_than)

    def store(client: Client) -> None:
        with database.service() as connection:
            save_client(connection, client)

    if await asyncio.to_thread(stored, _FRESH_FOR):
        return
    try:
        client = _from_document(url, await fetcher.fetch_json(url))
    except FetchError as error:
        log.warning("oauth.document_unavailable", host=urlsplit(url).hostname, reason=str(error))
        stand_in = next((known for known in _STAND_INS if known.id == url), None)
        last_good = await asyncio.to_thread(stored, None) or stand_in
        if last_good is None or isinstance(error, GoneError):
            raise InvalidInputError(
                f"This app's metadata document cannot be fetched: {error}.",
                "Try again later, or tell the app's makers.",
            ) from None
        client = last_good
    await asyncio.to_thread(store, client)


def _is_document_address(url: str) -> bool:
    if len(url) > _LONGEST_ID or not is_registrable(url):
        return False
    path = urlsplit(url).path
    return bool(path.strip("/")) and not {".", ".."} & set(path.split("/"))


def _from_document(url: str, document: object) -> Client:
    """Always a public client: a document cannot keep a secret, and PKCE protects the code."""
    if not isinstance(document, dict) or document.get("client_id") != url:
        problem = "Its client_id is not its own address."
    elif not document.get("client_name"):
        problem = "It has no client_name."
    else:
        try:
            return describe_client(url, document)
        except OAuth2Error as error:
            problem = str(error.description)
    raise InvalidInputError(
        f"This app's metadata document is not valid. {problem}", "Tell the app's makers."
    )
