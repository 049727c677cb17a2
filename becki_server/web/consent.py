"""`/oauth/authorize`: the page on which a user lets an app in."""

from urllib.parse import urlsplit

from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import InvalidClientError
from starlette.responses import RedirectResponse, Response

from becki_core.model.errors import BeckiError, InvalidInputError
from becki_server.accounts.caller import Scope
from becki_server.accounts.grants import limit_to
from becki_server.oauth.authority import Answer, Authority, OAuthRequest
from becki_server.oauth.documents import refresh_document
from becki_server.oauth.redirects import destination, is_on_this_device
from becki_server.web.vault_choice import chosen_vaults
from becki_server.web.visit import Visit


async def learn_of_client(visit: Visit) -> None:
    """Only for a user who is signed in: nobody else can make this server fetch anything."""
    services, client_id = visit.services, visit.query.get("client_id", [""])[0]
    if visit.user and client_id.startswith("https://") and services.configuration.client_documents:
        await refresh_document(services.database, services.fetcher, client_id)


def consent(visit: Visit) -> Response:
    """The request stays in the address, so that what is allowed is checked as what was shown."""
    configuration, user = visit.services.configuration, visit.user
    request = OAuthRequest("GET", f"{configuration.public_url}/oauth/authorize", visit.query)
    is_allowed, problem = visit.field("decision") == "allow", None
    try:
        request.only_vaults = limit_to(chosen_vaults(visit) if is_allowed else []) or None
    except BeckiError as refusal:
        problem = refusal
    with visit.services.database.service() as connection:
        authority = Authority(connection, configuration)
        try:
            grant = authority.get_consent_grant(request, end_user=user.id)
        except OAuth2Error as error:
            if not error.redirect_uri:
                raise _cannot_redirect(error) from None
            return _back_to_client(authority.handle_error_response(request, error))
        if visit.request.method == "POST" and not problem:
            if not request.client.is_device:
                request.granted = [Scope.READ, *([Scope.WRITE] if visit.field("write") else [])]
            allowed_by = user.id if is_allowed else None
            return _back_to_client(
                authority.create_authorization_response(request, allowed_by, grant)
            )
    client, redirect_uri = request.client, grant.redirect_uri or ""
    return visit.show(
        "consent",
        problem,
        vaults=visit.caller().memberships,
        picked=visit.field("reach") if problem else "",
        may_write=not problem or visit.field("write"),
        client=client,
        publisher=urlsplit(client.id).netloc if client.has_document else None,
        scopes=(request.scope or "").split(),
        destination=destination(redirect_uri),
        is_on_this_device=is_on_this_device(redirect_uri),
        here=f"/oauth/authorize?{visit.request.url.query}",
    )


def _back_to_client(answer: Answer) -> Response:
    return RedirectResponse(answer.headers["Location"], answer.status)


def _cannot_redirect(error: OAuth2Error) -> InvalidInputError:
    if isinstance(error, InvalidClientError):
        return InvalidInputError(
            "This server does not know the app that sent you here.",
            "Remove Becki from that app, and add it again.",
        )
    return InvalidInputError(
        f"The app's request is not valid, so you were not sent back to it. {error.description}",
        "Start again from the app.",
    )
