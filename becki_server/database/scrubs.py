"""The note that text was deleted for good, and still lies in the files of Postgres."""

from sqlalchemy import BigInteger, Column, Connection, Integer, Table
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_server.database.schema import metadata

# A row for each vault, so that no vault waits for another. Only the embedded Postgres acts on it.
scrubs_due = Table(
    "scrubs_due",
    metadata,
    Column("vault", Integer, primary_key=True, autoincrement=False),
    Column("deletions", BigInteger, nullable=False),
)


def ask_for_scrub(connection: Connection, vault: int) -> None:
    """In the transaction that deletes, so that no crash comes between the two."""
    one_more = {"deletions": scrubs_due.c.deletions + 1}
    first = upsert(scrubs_due).values(vault=vault, deletions=1)
    connection.execute(first.on_conflict_do_update(index_elements=["vault"], set_=one_more))
