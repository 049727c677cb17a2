"""Making users, and what they say about themselves."""

import re
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import Connection, Row, insert, select, update
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.errors import ConflictError, InvalidInputError, NotFoundError
from becki_core.model.routes import PERSONAL
from becki_server.accounts.caller import Role, User
from becki_server.accounts.tables import memberships, users, vaults

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


def add_user(connection: Connection, login: str) -> User:
    """A new user with an empty personal vault."""
    created = connection.execute(
        upsert(users).values(login=login.lower()).on_conflict_do_nothing().returning(users)
    ).first()
    if not created:
        raise ConflictError(f"The user {login} already exists.", "Use another address.")
    vault = connection.scalar(
        insert(vaults).values(name=PERSONAL, personal_of=created.id).returning(vaults.c.id)
    )
    connection.execute(
        insert(memberships).values(user_id=created.id, vault=vault, role=Role.OWNER, name=PERSONAL)
    )
    return as_user(created)


def find_user(connection: Connection, login: str) -> User | None:
    found = connection.execute(select(users).where(users.c.login == login.lower())).first()
    return as_user(found) if found else None


def get_user(connection: Connection, login: str) -> User:
    if user := find_user(connection, login):
        return user
    raise NotFoundError(f"There is no user {login}.", "Add one with `becki-server user add`.")


def describe_user(
    connection: Connection, user: User, names: list[str], emails: list[str], time_zone: str | None
) -> User:
    """Add to the user's names and addresses, and set their time zone."""
    described = connection.execute(
        update(users)
        .where(users.c.id == user.id)
        .values(
            names=list(dict.fromkeys([*user.names, *names])),
            emails=list(dict.fromkeys([*user.emails, *map(str.casefold, emails)])),
            time_zone=_zone(time_zone).key if time_zone else user.zone.key,
        )
        .returning(users)
    )
    return as_user(described.one())


def checked_email(address: str) -> str:
    login = address.strip().lower()
    if len(login) > 254 or not login.isprintable() or not _EMAIL.fullmatch(login):
        raise InvalidInputError("That is not an e-mail address.", "Write it as name@example.com.")
    return login


def time_zones(connection: Connection, user_ids: set[int]) -> dict[int, ZoneInfo]:
    found = connection.execute(select(users).where(users.c.id.in_(user_ids)))
    return {user.id: ZoneInfo(user.time_zone) for user in found}


def all_logins(connection: Connection) -> list[str]:
    return list(connection.scalars(select(users.c.login).order_by(users.c.login)))


def all_vaults(connection: Connection) -> list[int]:
    return list(connection.scalars(select(vaults.c.id)))


def vault_zones(connection: Connection) -> dict[int, ZoneInfo]:
    """Each vault's time zone, which is one of its owners'."""
    found = connection.execute(
        select(memberships.c.vault, users.c.time_zone)
        .join(users)
        .where(memberships.c.role == Role.OWNER)
    )
    return {vault: ZoneInfo(zone) for vault, zone in found}


def vault_exists(connection: Connection, vault: int) -> bool:
    return connection.scalar(select(vaults.c.id).where(vaults.c.id == vault)) is not None


def as_user(row: Row[*tuple[Any, ...]]) -> User:
    return User(row.id, row.login, ZoneInfo(row.time_zone), row.names, row.emails)


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInputError(
            f'"{name}" is not a time zone.', "Use a name such as Europe/Berlin."
        ) from None
