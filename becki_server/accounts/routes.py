"""The routing rules that a user has stored."""

from sqlalchemy import Connection, bindparam, delete, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.errors import TooLargeError
from becki_core.model.routes import Route, RouteKind
from becki_server.accounts.tables import memberships, routes, vaults

# Every call holds the user's projects against them.
_MOST_ROUTES = 200
_ROUTES = (
    select(routes.c.kind, routes.c.value, memberships.c.name, vaults.c.sealed)
    .select_from(routes.join(memberships).join(vaults))
    .where(routes.c.user_id == bindparam("user"))
    .order_by(routes.c.kind, routes.c.value)
)


def routes_of(connection: Connection, user_id: int) -> list[Route]:
    found = connection.execute(_ROUTES, {"user": user_id})
    return [Route(RouteKind(kind), value, vault, sealed) for kind, value, vault, sealed in found]


def require_room(taken: int) -> None:
    if taken >= _MOST_ROUTES:
        raise TooLargeError(
            f"You can have {_MOST_ROUTES} routing rules.", "Remove some, or make one wider."
        )


def add_route(connection: Connection, user_id: int, route: Route, vault: int) -> None:
    new = upsert(routes).values(user_id=user_id, kind=route.kind, value=route.value, vault=vault)
    keys = ["user_id", "kind", "value"]
    connection.execute(new.on_conflict_do_update(index_elements=keys, set_={"vault": vault}))


def remove_route(connection: Connection, user_id: int, kind: RouteKind, value: str) -> bool:
    own = delete(routes).filter_by(user_id=user_id, kind=kind, value=value)
    return bool(connection.execute(own).rowcount)
