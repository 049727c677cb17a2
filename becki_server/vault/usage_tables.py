"""How a vault has been used: what was recalled, by which agents, and what the LLM has read."""

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Index,
    Integer,
    SmallInteger,
    Text,
    func,
    text,
)

from becki_server.database.schema import moment, refers_to, vault_table

recalls = vault_table(
    "recalls",
    Column("row", BigInteger, primary_key=True),
    Column("count", Integer, nullable=False),
    moment("at"),
    refers_to("rows", "row"),
)

# The optional LLM's calls for this vault, and how they have gone.
llm_usage = vault_table(
    "llm_usage",
    Column("day", Date),
    Column("calls", Integer, nullable=False, server_default="0"),
    # In a row.
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("paused_until", DateTime(timezone=True)),
    Column("problem", Text),
    # A worker has taken the vault's turn.
    Column("busy_until", DateTime(timezone=True)),
    # The last change that was looked through for passages.
    Column("seen", BigInteger, nullable=False, server_default="0"),
)

llm_readings = vault_table(
    "llm_readings",
    Column("row", BigInteger, primary_key=True),
    moment("occurred_at"),
    # A hash of the text, too short to say anything of it, by which an edit is noticed.
    Column("wording", Integer, nullable=False),
    Column("is_read", Boolean, nullable=False, server_default="false"),
    Column("failures", SmallInteger, nullable=False, server_default="0"),
    refers_to("rows", "row"),
    Index("llm_readings_unread", "vault", "occurred_at", postgresql_where=text("not is_read")),
)

# Who wrote what, and who was given what. Ids and no text, so forgetting has nothing to chase here.
activity = vault_table(
    "activity",
    Column("user_id", Integer, primary_key=True),
    Column("at", DateTime(timezone=True), primary_key=True, server_default=func.now()),
    Column("public_id", Text, nullable=False),
    Column("agent", Text),
    Column("tool", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("verdict", Text),
    Column("count", Integer, nullable=False),
    Column("row_ids", ARRAY(Text), nullable=False),
    # Of a capture.
    Column("project", BigInteger),
    Column("source_kind", Text),
    refers_to("projects", "project"),
)

# Counted apart, as a busy day has more events than are kept.
activity_days = vault_table(
    "activity_days",
    Column("user_id", Integer, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("reads", Integer, nullable=False),
    Column("writes", Integer, nullable=False),
)
