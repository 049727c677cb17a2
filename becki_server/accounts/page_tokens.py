"""Signing the graph page in: a link carries a code, which the page trades for a token.

Not a cookie, which every port of a host would be sent.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from becki_core.model.errors import ForbiddenError, UnauthorizedError
from becki_core.model.headers import AGENT_NAME
from becki_server.accounts.caller import Caller, Scope, User
from becki_server.accounts.tables import browser_sessions, page_codes, tokens
from becki_server.accounts.tokens import save_token
from becki_server.database.ids import hash_secret, new_secret

_CODE_LIFETIME = timedelta(seconds=60)
_TOKEN_LIFETIME = timedelta(hours=12)
_SCOPES = (Scope.READ, Scope.WRITE)
# Of one parent. The oldest is signed out.
_MOST_PAGES = 20


class PageToken(NamedTuple):
    token: str
    expires_at: datetime


def code_for_caller(connection: Connection, caller: Caller) -> str:
    """A page could otherwise renew itself for ever, and a connector read as the user, unseen."""
    if caller.install_token is None:
        raise ForbiddenError(
            "Only an install token can make a link to the graph.",
            "Run `becki graph`, or open NeuraVault from your account page.",
        )
    return _new_code(
        connection,
        user_id=caller.user.id,
        scopes=[scope for scope in _SCOPES if scope in caller.scopes],
        vaults=caller.only_vaults,
        parent=caller.install_token,
    )


def code_for_browser(connection: Connection, user: User, cookie: str) -> str:
    session = hash_secret(cookie)
    return _new_code(connection, user_id=user.id, scopes=list(_SCOPES), browser_session=session)


def redeem(connection: Connection, code: str) -> PageToken:
    """Deleting the code is what reads it, so of two requests at once only one gets it."""
    found = connection.execute(
        delete(page_codes)
        .where(page_codes.c.hash == hash_secret(code), page_codes.c.expires_at > func.now())
        .returning(page_codes)
    ).first()
    if found is None:
        raise UnauthorizedError(
            "This link has been used, or is more than a minute old.",
            "Run `becki graph` again, or open NeuraVault from your account page.",
        )
    if found.parent:
        is_sibling = tokens.c.parent == found.parent
        parents_end = select(tokens.c.expires_at).where(tokens.c.id == found.parent)
    else:
        is_sibling = tokens.c.browser_session == found.browser_session
        parents_end = select(browser_sessions.c.expires_at).where(
            browser_sessions.c.hash == found.browser_session
        )
    end = func.least(func.now() + _TOKEN_LIFETIME, parents_end.scalar_subquery())
    made = PageToken(new_secret("pt"), connection.execute(select(end)).scalar_one())
    siblings = select(tokens.c.id).where(is_sibling).order_by(tokens.c.created_at.desc())
    connection.execute(delete(tokens).where(tokens.c.id.in_(siblings.offset(_MOST_PAGES - 1))))
    rights = ("user_id", "scopes", "vaults", "parent", "browser_session")
    inherited = {name: getattr(found, name) for name in rights}
    # Under Becki's own name, what it reads is the user's doing and no agent's.
    save_token(connection, made.token, name=AGENT_NAME, expires_at=made.expires_at, **inherited)
    return made


def sign_page_out(connection: Connection, caller: Caller, token: str) -> None:
    if not caller.is_page:
        raise ForbiddenError("This is not a page's token.", "Revoke it with `tokens/revoke`.")
    connection.execute(delete(tokens).where(tokens.c.hash == hash_secret(token)))


def _new_code(connection: Connection, **rights: Any) -> str:
    code = new_secret("pc")
    connection.execute(
        insert(page_codes).values(
            hash=hash_secret(code), expires_at=func.now() + _CODE_LIFETIME, **rights
        )
    )
    return code
