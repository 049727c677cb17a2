"""The projects whose memory is on its way to the vault that a routing rule names."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, select, update

from becki_server.accounts.caller import Role, User
from becki_server.accounts.tables import memberships, moves, users, vaults
from becki_server.accounts.users import as_user


class Move(NamedTuple):
    user_id: int
    # Its number in the user's personal vault.
    project: int
    origin: int
    target: int
    # They take turns in this order.
    since: datetime
    # It goes from the newest to the oldest, and has come this far.
    reached: int | None


def moves_of(connection: Connection, user_id: int) -> list[Move]:
    own = select(*moves.c[Move._fields]).where(moves.c.user_id == user_id)
    return [Move(*move) for move in connection.execute(own.order_by(moves.c.since))]


def set_moves(
    connection: Connection, user_id: int, project: int, origins: Iterable[int], target: int
) -> None:
    """In the place of the project's earlier ones."""
    connection.execute(delete(moves).where(moves.c.user_id == user_id, moves.c.project == project))
    for origin in origins:
        where = {"project": project, "origin": origin, "target": target}
        connection.execute(insert(moves).values(user_id=user_id, **where))


def still_stands(connection: Connection, move: Move) -> bool:
    """The user still writes in its target, and has its origin to themselves."""
    role = select(memberships.c.role).where(
        memberships.c.user_id == move.user_id, memberships.c.vault == move.target
    )
    may_write = connection.scalar(select(role.scalar_subquery()).where(_is(move))) in (
        Role.OWNER,
        Role.WRITER,
    )
    return may_write and is_unshared(connection, move.origin)


def is_unshared(connection: Connection, vault: int) -> bool:
    return connection.scalar(select(func.count()).where(memberships.c.vault == vault)) == 1


def advance(connection: Connection, move: Move, reached: int) -> None:
    connection.execute(update(moves).where(_is(move)).values(reached=reached))


def postpone(connection: Connection, move: Move) -> None:
    connection.execute(update(moves).where(_is(move)).values(since=func.now()))


def end_move(connection: Connection, move: Move) -> None:
    connection.execute(delete(moves).where(_is(move)))


def user_of(connection: Connection, personal_vault: int) -> User | None:
    owner = select(users).join(vaults, vaults.c.personal_of == users.c.id)
    found = connection.execute(owner.where(vaults.c.id == personal_vault)).first()
    return as_user(found) if found else None


def _is(move: Move) -> ColumnElement[bool]:
    """Not one that has been begun anew meanwhile."""
    names = ("user_id", "project", "origin", "since")
    return and_(*(moves.c[name] == getattr(move, name) for name in names))
