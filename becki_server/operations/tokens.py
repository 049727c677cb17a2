"""Install tokens. These need `admin`, which no connector has."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from sqlalchemy import Connection, Row
from typing_extensions import TypedDict

from becki_core.model.errors import ForbiddenError, NotFoundError, QuotaExceededError
from becki_core.model.times import timestamp
from becki_server.accounts import tokens
from becki_server.accounts.caller import Scope
from becki_server.accounts.grants import limit_to, named_vault
from becki_server.operations.arguments import Arguments, Name, at_most, listed, one_of
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place

_MOST_TOKENS = 100


class TokenSummary(TypedDict):
    id: str
    name: str
    scopes: list[str]
    created_at: str
    used_at: NotRequired[str]
    # Those that it is limited to, if it is.
    vaults: NotRequired[list[str]]


class TokenList(TypedDict):
    tokens: list[TokenSummary]


def _within_reach(connection: Connection, call: Call) -> list[Row[*tuple[Any, ...]]]:
    """A token manages none that reaches further than it does."""
    seen, is_unlimited = {own.vault for own in call.reach.vaults}, call.caller.only_vaults is None
    return [
        token
        for token in tokens.install_tokens(connection, call.caller.user)
        if (is_unlimited if token.vaults is None else seen.issuperset(token.vaults))
    ]


def list_tokens(call: Call, _: Arguments) -> TokenList:
    with call.services.database.service() as connection:
        found = _within_reach(connection, call)
    summaries = []
    for token in found:
        summary = TokenSummary(
            id=token.id,
            name=token.name,
            scopes=token.scopes,
            created_at=timestamp(token.created_at),
        )
        if token.used_at:
            summary["used_at"] = timestamp(token.used_at)
        if token.vaults is not None:
            summary["vaults"] = [own.name for own in call.reach.vaults if own.vault in token.vaults]
        summaries.append(summary)
    return TokenList(tokens=summaries)


class CreateArguments(Arguments):
    name: Annotated[str, at_most(100)] = Field(min_length=1, description="Where it will be used.")
    scopes: Annotated[list[Annotated[Scope, one_of("scope", tuple(Scope))]], listed] = Field(
        default_factory=list, description="Default: all that the caller has."
    )
    vaults: Annotated[list[Name], listed] = Field(
        default_factory=list,
        max_length=200,
        description="Limit it to these. A sealed one goes alone, or with `personal`.",
    )


class NewToken(TypedDict):
    token: str


def create_token(call: Call, arguments: CreateArguments) -> NewToken:
    """It never has more rights than the token that made it."""
    caller = call.caller
    wanted = {Scope.READ, *(arguments.scopes or map(Scope, caller.scopes))}
    for scope in wanted:
        caller.require(scope)
    chosen = [named_vault(call.reach.vaults, name) for name in arguments.vaults]
    if chosen and caller.confined_to not in (None, *chosen):
        raise ForbiddenError(
            "This token sees only the preferences of the personal vault.",
            "Name its sealed vault too, or use another token.",
        )
    limit = limit_to(chosen) or caller.only_vaults
    with call.services.database.service() as connection:
        if len(tokens.install_tokens(connection, caller.user)) >= _MOST_TOKENS:
            raise QuotaExceededError(f"You have {_MOST_TOKENS} tokens.", "Revoke one first.")
        scopes = [scope for scope in Scope if scope in wanted]
        token = tokens.create_token(connection, caller.user, arguments.name, scopes, limit)
    return NewToken(token=token)


class RevokeArguments(Arguments):
    id: Annotated[str, at_most(64)]


class Revoked(TypedDict):
    revoked: str


def revoke_token(call: Call, arguments: RevokeArguments) -> Revoked:
    with call.services.database.service() as connection:
        if arguments.id not in {token.id for token in _within_reach(connection, call)}:
            raise NotFoundError("There is no such token.", "Take its `id` from the list of tokens.")
        tokens.revoke_token(connection, call.caller.user, arguments.id)
    return Revoked(revoked=arguments.id)


LIST_TOKENS = Operation(
    name="tokens",
    title="List install tokens",
    description="The user's install tokens, without their values.",
    arguments=Arguments,
    reply=TokenList,
    scope=Scope.ADMIN,
    perform=list_tokens,
    place=Place.ACCOUNT,
)

CREATE_TOKEN = Operation(
    name="tokens/create",
    title="Make an install token",
    description="Its value is in this reply, and is never shown again.",
    arguments=CreateArguments,
    reply=NewToken,
    scope=Scope.ADMIN,
    perform=create_token,
    place=Place.ACCOUNT,
)

REVOKE_TOKEN = Operation(
    name="tokens/revoke",
    title="Revoke an install token",
    description="It stops working at once.",
    arguments=RevokeArguments,
    reply=Revoked,
    scope=Scope.ADMIN,
    perform=revoke_token,
    place=Place.ACCOUNT,
)
