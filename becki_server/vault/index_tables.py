"""What a vault is searched by. All of it can be made again from the record."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    Computed,
    ForeignKeyConstraint,
    Index,
    Integer,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects.postgresql import BIT
from sqlalchemy.schema import SchemaItem

from becki_server.database.schema import moment, refers_to, vault_table

# A row's terms are kept to find its postings again: an index by row would double their size.
row_terms = vault_table(
    "row_terms",
    Column("row", BigInteger, primary_key=True),
    Column("terms", ARRAY(Text), nullable=False),
    Column("length", Integer, nullable=False),
    refers_to("rows", "row", cascade=False),
)

# What the nightly pass found, a record for each row of a finding. It goes with the row's terms.
page_findings = vault_table(
    "page_findings",
    Column("row", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("topic", Text),
    ForeignKeyConstraint(["vault", "row"], list(row_terms.primary_key), ondelete="CASCADE"),
)


def _postings(name: str) -> Table:
    return vault_table(
        name,
        Column("term", Text(collation="C"), primary_key=True),
        Column("row", BigInteger, primary_key=True),
        Column("frequency", Integer, nullable=False),
        Column("length", Integer, nullable=False),
        PrimaryKeyConstraint("vault", "term", "row", postgresql_include=["frequency", "length"]),
    )


def _vectors(name: str, *more: SchemaItem) -> Table:
    """One for each part of a row. `start` is the part's place in the row's searchable text."""
    return vault_table(
        name,
        Column("row", BigInteger, primary_key=True),
        Column("start", Integer, primary_key=True),
        Column("model", Text, nullable=False),
        Column("embedding", HALFVEC(), nullable=False),
        refers_to("rows", "row"),
        *more,
    )


postings = _postings("postings")
vectors = _vectors(
    "vectors",
    # The paraphrase model's vector, beside the default embedder's; and the signs of its numbers.
    Column("gist", HALFVEC()),
    Column("sketch", BIT(varying=True), Computed("binary_quantize(gist)", persisted=True)),
    Index(
        "vectors_sketched",
        "vault",
        "row",
        "start",
        postgresql_include=["sketch"],
        postgresql_where=text("sketch is not null"),
    ),
)
code_postings, code_vectors = _postings("code_postings"), _vectors("code_vectors")

# The entities of each row of memory. Like postings, they are written and deleted with its terms.
mentions = vault_table(
    "mentions",
    Column("row", BigInteger, primary_key=True),
    Column("key", Text(collation="C"), primary_key=True),
    Column("short", Text(collation="C")),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("in_entry", Boolean, nullable=False),
    Index("mentions_by_key", "vault", "key", "in_entry", "row"),
    Index(
        "mentions_by_short",
        "vault",
        "short",
        "in_entry",
        "row",
        postgresql_where=text("short is not null"),
    ),
)

# Rows that are stored and findable by their words, and not yet embedded or read for entries.
pending = vault_table(
    "pending",
    Column("row", BigInteger, primary_key=True),
    moment("occurred_at"),
    moment("since"),
    Column("failures", SmallInteger, nullable=False, server_default="0"),
    refers_to("rows", "row"),
    Index("pending_by_time", "vault", "occurred_at"),
)
