"""Whether an id is a vault's."""

from sqlalchemy import Text, bindparam, or_, select

from becki_core.model.kinds import SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import Action
from becki_server.vault.tables import changes, proposals, rows, sources

_id = bindparam("id", type_=Text)
_FORGOTTEN = (
    select(changes).where(changes.c.subject == _id, changes.c.action == Action.FORGOTTEN).exists()
)
_HOLDS = select(
    or_(
        *(select(own).where(own.c.public_id == _id).exists() for own in (rows, sources, proposals)),
        select(sources).where(sources.c.kind == SourceKind.MEETING, sources.c.ref == _id).exists(),
    )
)


def holds(transaction: VaultTransaction, public_id: str) -> bool:
    return bool(transaction.execute(_HOLDS, {"id": public_id}).scalar_one())


def was_forgotten(transaction: VaultTransaction, public_id: str) -> bool:
    return bool(transaction.execute(select(_FORGOTTEN), {"id": public_id}).scalar_one())
