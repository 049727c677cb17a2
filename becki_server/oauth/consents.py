"""What users have allowed, and the codes and tokens that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import structlog
from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, or_, select, update

from becki_core.model.login import DEVICE_CLIENT
from becki_server.accounts.caller import User
from becki_server.accounts.tables import tokens
from becki_server.accounts.tokens import save_token
from becki_server.database.ids import hash_secret, new_id
from becki_server.oauth.clients import Client
from becki_server.oauth.tables import clients, consents, refresh_tokens

CODE_LIFETIME = timedelta(minutes=5)
ACCESS_LIFETIME = timedelta(hours=1)
REFRESH_LIFETIME = timedelta(days=90)
_UNUSED_CLIENT_LIFETIME = timedelta(days=30)

log = structlog.get_logger()


@dataclass(frozen=True)
class Consent:
    """With the methods that Authlib asks of a code and of a token."""

    id: str
    user_id: int
    client: str
    scopes: list[str]
    resource: str
    redirect_uri: str
    code_challenge: str
    vaults: list[int] | None
    code_challenge_method = "S256"

    def get_redirect_uri(self) -> str:
        return self.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.scopes)

    def check_client(self, client: Client) -> bool:
        return client.id == self.client


def record_consent(connection: Connection, code: str, **columns: Any) -> None:
    connection.execute(
        insert(consents).values(id=new_id("g"), code_hash=hash_secret(code), **columns)
    )


def redeemable(connection: Connection, code: str, client: Client) -> Consent | None:
    """A code that comes a second time was stolen, so all that it gave is revoked."""
    consent = _lock(
        connection, consents.c.code_hash == hash_secret(code), consents.c.client == client.id
    )
    if consent is None:
        return None
    state = select(consents.c.used_at, consents.c.created_at > func.now() - CODE_LIFETIME)
    used_at, is_fresh = connection.execute(state.where(consents.c.id == consent.id)).one()
    if used_at:
        _revoke_replayed(connection, consent, "code")
    return consent if is_fresh and not used_at else None


def refreshable(
    connection: Connection, token: str, client: Client, grace: timedelta
) -> Consent | None:
    """Parallel sessions of one app share a token, so a replay is forgiven for a while."""
    own = refresh_tokens.c.hash == hash_secret(token), refresh_tokens.c.expires_at > func.now()
    family = select(refresh_tokens.c.consent).where(*own).scalar_subquery()
    consent = _lock(connection, consents.c.id == family, consents.c.client == client.id)
    if consent is None:
        return None
    is_late = refresh_tokens.c.rotated_at < func.clock_timestamp() - grace
    if connection.scalar(select(is_late).where(*own)):
        _revoke_replayed(connection, consent, "refresh_token")
        return None
    return consent


def rotate(connection: Connection, token: str) -> None:
    """The grace period runs from the first use, however often the token comes again."""
    unused = refresh_tokens.c.hash == hash_secret(token), refresh_tokens.c.rotated_at.is_(None)
    connection.execute(update(refresh_tokens).where(*unused).values(rotated_at=func.now()))


def save_issued(
    connection: Connection, consent: Consent, name: str, issued: dict[str, Any]
) -> None:
    is_install_token = consent.client == DEVICE_CLIENT
    save_token(
        connection,
        issued["access_token"],
        user_id=consent.user_id,
        name=name,
        scopes=issued["scope"].split(),
        vaults=consent.vaults,
        consent=consent.id,
        resource=None if is_install_token else consent.resource,
        expires_at=None if is_install_token else func.now() + ACCESS_LIFETIME,
    )
    if "refresh_token" in issued:
        connection.execute(
            insert(refresh_tokens).values(
                hash=hash_secret(issued["refresh_token"]),
                consent=consent.id,
                expires_at=func.now() + REFRESH_LIFETIME,
            )
        )
    connection.execute(
        update(consents).where(consents.c.id == consent.id).values(used_at=func.now())
    )


def consent_behind(connection: Connection, token: str) -> Consent | None:
    """Of an access token or a refresh token."""
    own = hash_secret(token)
    accessing = select(tokens.c.consent).where(tokens.c.hash == own)
    refreshing = select(refresh_tokens.c.consent).where(refresh_tokens.c.hash == own)
    return _lock(connection, consents.c.id.in_(accessing.union(refreshing)))


def revoke(connection: Connection, consent: Consent) -> None:
    connection.execute(delete(consents).where(consents.c.id == consent.id))


def connected_apps(connection: Connection, user: User) -> Sequence[Row[*tuple[Any, ...]]]:
    return connection.execute(
        select(consents, clients.c.name)
        .join(clients)
        .where(
            consents.c.user_id == user.id,
            consents.c.used_at.is_not(None),
            clients.c.id != DEVICE_CLIENT,
        )
        .order_by(consents.c.used_at.desc())
    ).all()


def disconnect(connection: Connection, user: User, consent_id: str | None = None) -> None:
    """One of the user's apps, or all of them."""
    own = delete(consents).where(consents.c.user_id == user.id)
    connection.execute(own if consent_id is None else own.where(consents.c.id == consent_id))


def delete_lapsed(connection: Connection) -> None:
    """Consents with no token left, and clients that nobody uses."""
    has_token = or_(
        select(tokens).where(tokens.c.consent == consents.c.id).exists(),
        select(refresh_tokens).where(refresh_tokens.c.consent == consents.c.id).exists(),
    )
    connection.execute(
        delete(consents).where(consents.c.created_at < func.now() - 2 * CODE_LIFETIME, ~has_token)
    )
    is_used = select(consents).where(consents.c.client == clients.c.id).exists()
    is_old = clients.c.saved_at < func.now() - _UNUSED_CLIENT_LIFETIME
    connection.execute(delete(clients).where(is_old, ~is_used, clients.c.id != DEVICE_CLIENT))


def _lock(connection: Connection, *conditions: ColumnElement[bool]) -> Consent | None:
    """Requests in one family take turns, on whichever replica they arrive."""
    columns = [consents.c[name] for name in Consent.__dataclass_fields__]
    found = connection.execute(select(*columns).where(*conditions).with_for_update()).first()
    return Consent(*found) if found else None


def _revoke_replayed(connection: Connection, consent: Consent, replayed: str) -> None:
    log.warning("oauth.replayed", what=replayed, consent=consent.id, user=consent.user_id)
    revoke(connection, consent)
