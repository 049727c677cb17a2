"""Making, naming and sealing vaults. Each member has a name of their own for one."""

from itertools import chain, count

from sqlalchemy import Connection, insert, select, update

from becki_core.model.errors import ConflictError, QuotaExceededError
from becki_core.model.text import normalise
from becki_server.accounts.caller import Membership, Role
from becki_server.accounts.grants import end_confinement
from becki_server.accounts.tables import memberships, users, vaults


def create_vault(connection: Connection, user_id: int, name: str, *, sealed: bool) -> Membership:
    made = insert(vaults).values(name=name, sealed=sealed).returning(vaults.c.id)
    vault = connection.execute(made).scalar_one()
    add_member(connection, vault, user_id, name, Role.OWNER)
    return Membership(vault, name, Role.OWNER, personal=False, sealed=sealed)


def add_member(connection: Connection, vault: int, user_id: int, name: str, role: Role) -> None:
    _require_free(connection, user_id, name, vault)
    connection.execute(
        insert(memberships).values(user_id=user_id, vault=vault, role=role, name=name)
    )


def rename_vault(connection: Connection, vault: int, user_id: int, name: str) -> None:
    _require_free(connection, user_id, name, vault)
    own = memberships.c.user_id == user_id, memberships.c.vault == vault
    connection.execute(update(memberships).where(*own).values(name=name))


def set_seal(connection: Connection, vault: int, *, sealed: bool) -> None:
    changing = update(vaults).where(vaults.c.id == vault, vaults.c.sealed != sealed)
    if connection.execute(changing.values(sealed=sealed)).rowcount and not sealed:
        end_confinement(connection, vault)


def free_name(connection: Connection, user_id: int, wanted: str) -> str:
    taken = _names(connection, user_id)
    choices = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(name for name in choices if normalise(name) not in taken)


def require_room(connection: Connection, user_id: int, most: int) -> None:
    """Joined ones count too, or handing vaults on would get round the limit."""
    if most and len(_names(connection, user_id)) >= most:
        raise QuotaExceededError(
            f"You have {most:,} vaults, which is this server's limit.",
            "Leave or delete one, or ask the server's operator for more.",
        )


def _require_free(connection: Connection, user_id: int, name: str, vault: int) -> None:
    if _names(connection, user_id).get(normalise(name), vault) != vault:
        raise ConflictError("You have a vault of that name.", "Choose another.")


def _names(connection: Connection, user_id: int) -> dict[str, int]:
    """They stay as they are until the transaction ends."""
    connection.execute(
        select(users.c.id).where(users.c.id == user_id).with_for_update(key_share=True)
    )
    found = connection.execute(select(memberships).where(memberships.c.user_id == user_id))
    return {normalise(own.name): own.vault for own in found}
