"""Limiting tokens and consents to some vaults, and keeping each from growing as vaults change."""

from collections.abc import Collection

from sqlalchemy import Connection, Integer, TextClause, bindparam, text

from becki_core.model.errors import InvalidInputError
from becki_core.model.routes import vault_called
from becki_server.accounts.caller import Membership

# A consent comes first: refreshing locks it, so no token is issued behind this one's back.
_LIMITED = ("oauth_consents", "page_codes", "tokens")
_OF_USER = "(:user is null or user_id = :user) and :vault = any(vaults)"
_PERSONAL = "(select own.id from vaults own where personal_of = user_id)"


def named_vault(among: Collection[Membership], name: str) -> Membership:
    return vault_called(name, {vault.name: vault for vault in among})


def limit_to(chosen: Collection[Membership]) -> list[int]:
    """Without a folder to tell where an agent works, two clients' memory would meet in it."""
    others = {own for own in chosen if not own.personal}
    if len(others) > 1 and (sealed := next((own for own in others if own.sealed), None)):
        raise InvalidInputError(
            f'The vault "{sealed.name}" is sealed, so it cannot be chosen beside another.',
            "Choose it alone, or with the personal one for your preferences.",
        )
    return sorted({own.vault for own in chosen})


def end_confinement(connection: Connection, vault: int, user_id: int | None = None) -> None:
    """Beside a sealed vault, the personal one was given only for its preferences."""
    for table in _LIMITED:
        connection.execute(
            _statement(
                f"update {table} set vaults = array[:vault]"
                f" where {_OF_USER} and vaults <@ array[:vault, {_PERSONAL}]"
            ),
            {"vault": vault, "user": user_id},
        )


def withdraw_vault(connection: Connection, vault: int, user_id: int) -> None:
    """For good: joining again brings no old token back."""
    for table in _LIMITED:
        for statement in (
            f"delete from {table} where {_OF_USER} and vaults <@ array[:vault]",
            f"update {table} set vaults = array_remove(vaults, :vault) where {_OF_USER}",
        ):
            connection.execute(_statement(statement), {"vault": vault, "user": user_id})


def _statement(sql: str) -> TextClause:
    return text(sql).bindparams(bindparam("vault", type_=Integer), bindparam("user", type_=Integer))
