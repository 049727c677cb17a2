"""The routing rules that a user has stored."""

from sqlalchemy import Connection, bindparam, select

from becki_core.model.routes import Route, RouteKind
from becki_server.accounts.tables import memberships, routes, vaults

_ROUTES = (
    select(routes.c.kind, routes.c.value, memberships.c.name, vaults.c.sealed)
    .select_from(routes.join(memberships).join(vaults))
    .where(routes.c.user_id == bindparam("user"))
    .order_by(routes.c.kind, routes.c.value)
)


def routes_of(connection: Connection, user_id: int) -> list[Route]:
    found = connection.execute(_ROUTES, {"user": user_id})
    return [Route(RouteKind(kind), value, vault, sealed) for kind, value, vault, sealed in found]
