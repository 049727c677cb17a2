"""What the models have made of a row goes with it, so that none has to read it again."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import Table, TextClause, delete, func, text

from becki_server.database.jobs import defer
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.index_tables import pending, vectors
from becki_server.vault.indexes import DIGEST_TASK
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.usage_tables import llm_readings, recalls

_QUEUE_UNEMBEDDED = text("""
    insert into pending (vault, "row", occurred_at)
    select vault, id, occurred_at from rows
    where id = any(:ids) and not exists (select from vectors where "row" = rows.id)
    on conflict do nothing
""")


def copy_derived(leaving: VaultTransaction, arriving: VaultWrite, new: Mapping[int, int]) -> None:
    """`new` has each row's number in the vault that has just stored it, by its old number."""
    numbers = {"old": list(new), "new": list(new.values())}
    arriving.execute(delete(pending).where(pending.c.row == func.any(numbers["new"])))
    for table in (vectors, pending, recalls, llm_readings):
        reading, storing = _statements(table)
        if given := leaving.execute(reading, {"old": numbers["old"]}).scalar():
            arriving.execute(storing, {"vault": arriving.vault, "given": given, **numbers})
    arriving.execute(_QUEUE_UNEMBEDDED, {"ids": numbers["new"]})
    defer(arriving, DIGEST_TASK)


@cache
def _statements(table: Table) -> tuple[TextClause, TextClause]:
    copied = (own for own in table.c if own.name not in ("vault", "row") and not own.computed)
    columns = ", ".join(f'"{own.name}"' for own in copied)
    reading = f'select json_agg(t)::text from {table.name} t where "row" = any(:old)'
    storing = f"""
        insert into {table.name} (vault, "row", {columns})
        select :vault, moved.new, {columns}
        from json_populate_recordset(null::{table.name}, :given) as given
        join unnest(cast(:old as bigint[]), cast(:new as bigint[])) as moved(old, new)
            on moved.old = given."row"
    """
    return text(reading), text(storing)
