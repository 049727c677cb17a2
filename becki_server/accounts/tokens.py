"""Bearer tokens: installations', connectors' and the graph page's. Only hashes are stored."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, or_, select, update

from becki_core.model.errors import NotFoundError, UnauthorizedError
from becki_server.accounts.caller import Caller, Membership, Role, Scope, User
from becki_server.accounts.routes import routes_of
from becki_server.accounts.tables import memberships, tokens, users, vaults
from becki_server.accounts.users import as_user
from becki_server.database.ids import hash_secret, new_id, new_secret

# "Last used" is this exact, so that a request seldom has to write.
_USE_RECORDED_EVERY = timedelta(hours=1)
_MEMBERSHIP = (
    memberships.c.vault,
    memberships.c.role,
    memberships.c.name.label("vault_name"),
    vaults.c.personal_of,
    vaults.c.sealed,
)
_IS_PAGE = or_(tokens.c.parent.is_not(None), tokens.c.browser_session.is_not(None))
_PERSONAL_FIRST = (vaults.c.personal_of.is_(None), vaults.c.id)
_IS_DUE = or_(tokens.c.used_at.is_(None), tokens.c.used_at < func.now() - _USE_RECORDED_EVERY)
_HOLDER = (
    select(
        users,
        *_MEMBERSHIP,
        tokens.c.id.label("token_id"),
        tokens.c.name.label("token_name"),
        tokens.c.scopes,
        tokens.c.vaults,
        tokens.c.resource,
        _IS_PAGE.label("is_page"),
        _IS_DUE.label("is_use_unrecorded"),
    )
    .select_from(tokens.join(users).join(memberships))
    .join(vaults, vaults.c.id == memberships.c.vault)
    .where(
        tokens.c.hash == bindparam("hash"),
        or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > func.now()),
        or_(tokens.c.resource.is_(None), tokens.c.resource == bindparam("resource")),
    )
    .order_by(*_PERSONAL_FIRST)
)


def create_token(
    connection: Connection,
    user: User,
    name: str,
    scopes: Iterable[str] = tuple(Scope),
    only_vaults: list[int] | None = None,
) -> str:
    """An install token."""
    token = new_secret("it")
    save_token(
        connection, token, user_id=user.id, name=name, scopes=list(scopes), vaults=only_vaults
    )
    return token


def save_token(connection: Connection, token: str, **columns: Any) -> None:
    connection.execute(insert(tokens).values(id=new_id("t"), hash=hash_secret(token), **columns))


def install_tokens(connection: Connection, user: User) -> Sequence[Row[*tuple[Any, ...]]]:
    own = select(tokens).where(tokens.c.user_id == user.id, tokens.c.resource.is_(None), ~_IS_PAGE)
    return connection.execute(own.order_by(tokens.c.created_at.desc())).all()


def revoke_token(connection: Connection, user: User, token_id: str) -> None:
    own = delete(tokens).where(tokens.c.user_id == user.id, tokens.c.id == token_id)
    if not connection.execute(own).rowcount:
        raise NotFoundError("There is no such token.", "Take its `id` from the list of tokens.")


def authenticate(connection: Connection, token: str, resource: str | None = None) -> Caller:
    """A connector's token counts only at the `resource` that it was made for."""
    found = connection.execute(_HOLDER, {"hash": hash_secret(token), "resource": resource}).all()
    if not any(own.vaults is None or own.vault in own.vaults for own in found):
        raise UnauthorizedError(
            "The token is unknown, expired or revoked.",
            "Sign in again, or use a current install token.",
        )
    first = found[0]
    if first.is_use_unrecorded:
        connection.execute(
            update(tokens).where(tokens.c.id == first.token_id).values(used_at=func.now())
        )
    caller = Caller(
        user=as_user(first),
        scopes=frozenset(first.scopes),
        every_membership=[_membership(row) for row in found],
        routes=routes_of(connection, first.id) if len(found) > 1 else [],
        only_vaults=first.vaults,
        is_connector=first.resource is not None,
        install_token=None if first.resource or first.is_page else first.token_id,
        is_page=first.is_page,
        agent=first.token_name if first.resource or first.is_page else None,
    )
    return replace(caller, opens_seals=caller.is_page and caller.may_open_seals)


def in_person(connection: Connection, user: User) -> Caller:
    """The user at their own account page, with every right that they have."""
    found = connection.execute(
        select(*_MEMBERSHIP)
        .select_from(memberships.join(vaults))
        .where(memberships.c.user_id == user.id)
        .order_by(*_PERSONAL_FIRST)
    )
    own = [_membership(row) for row in found]
    return Caller(user, frozenset(Scope), own, routes_of(connection, user.id), opens_seals=True)


def _membership(row: Row[*tuple[Any, ...]]) -> Membership:
    is_personal = row.personal_of is not None
    return Membership(row.vault, row.vault_name, Role(row.role), is_personal, row.sealed)
