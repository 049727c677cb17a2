"""Authlib's authorization server, bound to one transaction, with its unsafe defaults replaced."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import (
    AuthorizationCodeGrant,
    AuthorizationServer,
    InvalidClientError,
    InvalidRequestError,
    OAuth2Payload,
    OAuth2Request,
    RefreshTokenGrant,
)
from authlib.oauth2.rfc7009 import RevocationEndpoint
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oauth2.rfc9207 import IssuerParameter
from sqlalchemy import Connection

from becki_core.model.secrets import blank_secrets
from becki_server.accounts.caller import Scope
from becki_server.configuration import Configuration
from becki_server.database.ids import new_secret
from becki_server.oauth import consents
from becki_server.oauth.clients import AUTH_METHODS, Client, find_client
from becki_server.oauth.consents import Consent

Parameters = Mapping[str, list[str]]


class Answer(NamedTuple):
    status: int
    body: Any
    headers: dict[str, str]


class _Payload(OAuth2Payload):
    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters

    @property
    def data(self) -> Mapping[str, Any]:
        return {name: values[0] for name, values in self._parameters.items()}

    @property
    def datalist(self) -> Parameters:
        return self._parameters


class OAuthRequest(OAuth2Request[Client, int]):
    """Its user is a user's id."""

    def __init__(
        self, method: str, uri: str, parameters: Parameters, authorization: str | None = None
    ) -> None:
        headers: dict[str, str] = {"Authorization": authorization} if authorization else {}
        super().__init__(method, uri, headers=headers)
        self.payload = _Payload(parameters)
        # Set where the user takes back some of what the client asked for.
        self.granted: list[str] | None = None
        self.only_vaults: list[int] | None = None

    @property
    def args(self) -> Mapping[str, str]:
        return self.payload.data

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


class Authority(AuthorizationServer[Client, int, Answer]):
    def __init__(self, connection: Connection, configuration: Configuration) -> None:
        super().__init__()
        self.connection = connection
        self.configuration = configuration
        self.register_grant(_CodeGrant, [_StrictChallenge()])
        self.register_grant(_RefreshGrant)
        self.register_endpoint(_Revocation(connection))
        self.register_extension(_Issuer(configuration.public_url))
        self.register_token_generator("default", _generate_token)

    def query_client(self, client_id: str) -> Client | None:
        # It may come from a Basic header, which nothing has cleaned.
        client = find_client(self.connection, client_id) if client_id.isprintable() else None
        is_barred = client and client.has_document and not self.configuration.client_documents
        return None if is_barred else client

    def save_token(self, token: dict[str, Any], request: OAuth2Request[Client, int]) -> None:
        client, name = request.client, request.client.name
        if client.is_device and (device := request.form.get("device")):
            name = blank_secrets(device[:2_000])[:100]
        consent = request.authorization_code or request.refresh_token
        consents.save_issued(self.connection, consent, name, token)

    def create_oauth2_request(self, request: OAuthRequest) -> OAuthRequest:
        return request

    def handle_response(
        self, status: int | None, body: Any, headers: list[tuple[str, str]]
    ) -> Answer:
        # Always "see other": after a 307 the browser would post the consent form to the client.
        is_redirect = any(name == "Location" for name, _ in headers)
        return Answer(303 if is_redirect else status or 200, body, dict(headers))

    def handle_error_response(self, request: Any, error: OAuth2Error) -> Answer:
        if isinstance(error, InvalidClientError):
            # What makes a client whose registration has lapsed register again.
            error.status_code = 401
        return super().handle_error_response(request, error)

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""

    def require_own_resource(self, request: OAuth2Request[Client, int]) -> None:
        """RFC 8707. Older clients name no resource, and some name the host alone."""
        own = (self.configuration.resource, self.configuration.public_url)
        for resource in request.payload.datalist.get("resource", []):
            if resource.lower().rstrip("/") not in own:
                raise OAuth2Error(f"The only resource here is {own[0]}", error="invalid_target")


class _CodeGrant(AuthorizationCodeGrant[Client, int, Any]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS
    server: Authority
    request: OAuthRequest

    def validate_authorization_request_payload(self, redirect_uri: str) -> None:
        super().validate_authorization_request_payload(redirect_uri)
        self.server.require_own_resource(self.request)

    def generate_authorization_code(self) -> str:
        return new_secret("ac")

    def save_authorization_code(self, code: str, request: OAuth2Request[Client, int]) -> None:
        granted = self.request.granted
        asked = (request.scope or "").split()
        consents.record_consent(
            self.server.connection,
            code,
            user_id=request.user,
            client=request.client.id,
            scopes=[scope for scope in asked if granted is None or scope in granted],
            vaults=self.request.only_vaults,
            resource=self.server.configuration.resource,
            redirect_uri=request.payload.redirect_uri or "",
            code_challenge=request.payload.data["code_challenge"],
        )

    def query_authorization_code(self, code: str, client: Client) -> Consent | None:
        _require_single_values(self.request)
        self.server.require_own_resource(self.request)
        return consents.redeemable(self.server.connection, code, client)

    def delete_authorization_code(self, authorization_code: Consent) -> None:
        """Saving the tokens has marked it as used. It is kept to recognise a replay."""

    def authenticate_user(self, authorization_code: Consent) -> int:
        return authorization_code.user_id


class _RefreshGrant(RefreshTokenGrant[Client, int, Any]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS
    server: Authority

    def authenticate_refresh_token(self, refresh_token: str) -> Consent | None:
        _require_single_values(self.request)
        self.server.require_own_resource(self.request)
        configuration = self.server.configuration
        grace = timedelta(seconds=configuration.refresh_grace_seconds)
        consent = consents.refreshable(
            self.server.connection, refresh_token, self.request.client, grace
        )
        # After a move to another address its tokens are refused, so the user must consent anew.
        return consent if consent and consent.resource == configuration.resource else None

    def _validate_token_scope(self, token: Consent) -> None:
        """Clients repeat the scopes that they first asked for. `issue_token` narrows them."""

    def issue_token(self, user: int, refresh_token: Consent) -> dict[str, Any]:
        asked = self.request.client.get_allowed_scope(self.request.payload.scope).split()
        scope = " ".join(scope for scope in refresh_token.scopes if scope in asked)
        return self.generate_token(user=user, scope=scope, include_refresh_token=True)

    def authenticate_user(self, refresh_token: Consent) -> int:
        return refresh_token.user_id

    def revoke_old_credential(self, refresh_token: Consent) -> None:
        consents.rotate(self.server.connection, self.request.form["refresh_token"])


class _Revocation(RevocationEndpoint[Client, int, Any]):
    """Revoking either kind of token ends the whole consent."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def query_token(self, token_string: str, token_type_hint: str) -> Consent | None:
        return consents.consent_behind(self._connection, token_string)

    def revoke_token(self, token: Consent, request: OAuth2Request[Client, int]) -> None:
        consents.revoke(self._connection, token)


class _StrictChallenge(CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012

    def is_code_challenge_required(self, request: OAuth2Request[Any, Any]) -> bool:
        return True


class _Issuer(IssuerParameter):
    def __init__(self, issuer: str) -> None:
        self._issuer = issuer

    def get_issuer(self) -> str:
        return self._issuer


def _generate_token(
    client: Client, scope: str, include_refresh_token: bool, request: object, **_: object
) -> dict[str, Any]:
    token: dict[str, Any] = {"token_type": "Bearer", "scope": scope}
    if client.is_device:
        return token | {"access_token": new_secret("it")}
    assert Scope.ADMIN not in scope.split()
    token |= {
        "access_token": new_secret("at"),
        "expires_in": int(consents.ACCESS_LIFETIME.total_seconds()),
    }
    return token | {"refresh_token": new_secret("rt")} if include_refresh_token else token


def _require_single_values(request: OAuth2Request[Client, int]) -> None:
    if any(
        len(values) > 1 for name, values in request.payload.datalist.items() if name != "resource"
    ):
        raise InvalidRequestError("A parameter is repeated.")
