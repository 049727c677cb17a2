"""What every table shares: the private schema, and keys that start with the vault."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    Table,
    func,
)

SCHEMA = "becki"

# Tables are found through the search path, which each transaction sets.
metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_N_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
    }
)


def vault_table(name: str, *parts: Any) -> Table:
    """A table of memory. Its migration must put it under row-level security."""
    vault = Column("vault", Integer, ForeignKey("vaults.id", ondelete="CASCADE"), primary_key=True)
    return Table(name, metadata, vault, *parts, info={"is_memory": True})


def vault_tables() -> list[Table]:
    """Each after those that it refers to."""
    return [table for table in metadata.sorted_tables if table.info.get("is_memory")]


def refers_to(table: str, column: str, *, cascade: bool = True) -> ForeignKeyConstraint:
    """Foreign keys ignore row-level security, so each one includes the vault."""
    return ForeignKeyConstraint(
        ["vault", column],
        [f"{table}.vault", f"{table}.id"],
        ondelete="CASCADE" if cascade else None,
    )


def moment(name: str) -> Column[datetime]:
    """A time that is now unless it is given."""
    return Column(name, DateTime(timezone=True), nullable=False, server_default=func.now())
