"""The record of a vault: its memory, and the ledger of its changes."""

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB

from becki_server.database.schema import moment, refers_to, vault_table

# Locking this row is what orders a vault's writes.
ledgers = vault_table(
    "ledgers",
    Column("last_change", BigInteger, nullable=False),
    # Changes when the vault is restored, so that an older cursor is not trusted.
    Column("epoch", Text, nullable=False),
    Column("hash_key", LargeBinary, nullable=False),
    Column("indexed_rows", BigInteger, nullable=False),
    Column("indexed_terms", BigInteger, nullable=False),
    Column("rule_changes", BigInteger, nullable=False, server_default="0"),
    # The local extractor that has read, or is reading, every passage.
    Column("extractor", Text),
    # The last change that was reviewed; and, during a pass, the first that it will leave.
    Column("reviewed", BigInteger, nullable=False, server_default="0"),
    Column("review_until", BigInteger, nullable=False, server_default="0"),
    Column("reviewed_at", DateTime(timezone=True)),
    Column("review_problem", Text),
    Column("code_rows", BigInteger, nullable=False, server_default="0"),
    Column("code_terms", BigInteger, nullable=False, server_default="0"),
)

changes = vault_table(
    "changes",
    Column("number", BigInteger, primary_key=True),
    Column("subject", Text, nullable=False),
    Column("action", Text, nullable=False),
    moment("at"),
    # These keep an import from bringing a forgotten id back, so they must never be pruned.
    Index("changes_forgotten", "vault", "subject", postgresql_where=text("action = 'forgotten'")),
    Index("changes_changed", "vault", "number", postgresql_where=text("action = 'changed'")),
)

# Outcomes hold ids and no text, so they can outlive a forget.
idempotency_keys = vault_table(
    "idempotency_keys",
    Column("key", LargeBinary, primary_key=True),
    Column("request", LargeBinary, nullable=False),
    Column("outcome", JSONB, nullable=False),
    moment("at"),
)

tombstones = vault_table("tombstones", Column("hash", LargeBinary, primary_key=True), moment("at"))

# The keys that made the tombstones: the vault's own, and those that came with imports.
tombstone_keys = vault_table("tombstone_keys", Column("key", LargeBinary, primary_key=True))

# What an import found here under another id. No foreign key: it must outlive a forget.
merged_ids = vault_table(
    "merged_ids",
    Column("public_id", Text, primary_key=True),
    Column("merged_into", Text, nullable=False),
)

# The `id` of a project, source or row is the number of the change that made it.
projects = vault_table(
    "projects",
    Column("id", BigInteger, primary_key=True),
    Column("public_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    moment("created_at"),
    UniqueConstraint("vault", "public_id"),
)

# A project's names (present and former, normalised), remotes and root commits.
project_aliases = vault_table(
    "project_aliases",
    Column("kind", Text, primary_key=True),
    Column("value", Text, primary_key=True),
    Column("project", BigInteger, nullable=False),
    refers_to("projects", "project"),
)

# Where the user has a project on their machines. Only a personal vault has these.
project_folders = vault_table(
    "project_folders",
    Column("folder", Text, primary_key=True),
    Column("project", BigInteger, nullable=False),
    refers_to("projects", "project"),
)

# Where a personal vault's project was last seen to be routed, so that its memory moves once.
placements = vault_table(
    "placements",
    Column("project", BigInteger, primary_key=True),
    # No foreign key: it must outlive a membership.
    Column("target", Integer, nullable=False),
    Column("may_write", Boolean, nullable=False),
    refers_to("projects", "project"),
)

# The sources and entries for which the user named the personal vault.
kept_personal = vault_table("kept_personal", Column("id", BigInteger, primary_key=True))

sources = vault_table(
    "sources",
    Column("id", BigInteger, primary_key=True),
    Column("public_id", Text, nullable=False),
    Column("project", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("ref", Text, nullable=False),
    Column("title", Text),
    Column("author", Text),
    Column("author_email", Text),
    Column("next_position", Integer, nullable=False),
    Column("complete", Boolean, nullable=False),
    moment("occurred_at"),
    moment("stored_at"),
    Column("modified_at", DateTime(timezone=True)),
    # What forgotten sentences are held against. It outlasts a rename.
    Column("lineage", Text),
    Column("branch", Text),
    Column("folder", Text),
    Column("digest", Text),
    Column("followed", Boolean, nullable=False, server_default="false"),
    Index(
        "sources_by_change", "vault", "modified_at", postgresql_where=text("kind = 'conversation'")
    ),
    refers_to("projects", "project", cascade=False),
    UniqueConstraint("vault", "public_id"),
    Index(
        "sources_by_folder", "vault", "folder", "ref", postgresql_where=text("folder is not null")
    ),
    Index("sources_by_meeting", "vault", "ref", postgresql_where=text("kind = 'meeting'")),
    Index("sources_by_time", "vault", "occurred_at", "id"),
    Index("sources_by_project", "vault", "project"),
)

source_aliases = vault_table(
    "source_aliases",
    Column("project", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("ref", Text, primary_key=True),
    Column("source", BigInteger, nullable=False),
    refers_to("sources", "source"),
    Index("source_aliases_by_source", "vault", "source"),
)

rules = vault_table(
    "rules",
    Column("kind", Text, primary_key=True),
    Column("value", Text, primary_key=True),
    Column("project", BigInteger),
    refers_to("projects", "project"),
)

# The commit that a project's tracked notes, or its code, were last read from.
tree_heads = vault_table(
    "tree_heads",
    Column("project", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("commit", Text, nullable=False),
    moment("committed_at"),
    refers_to("projects", "project"),
)

# A keyed hash of each version of a note or an untimed meeting, by which a stale copy is known.
note_versions = vault_table(
    "note_versions",
    Column("hash", LargeBinary, primary_key=True),
    Column("project", BigInteger, nullable=False),
    refers_to("projects", "project"),
)

_LIVE_ENTRY = text("status in ('open', 'current') and kind not in ('passage', 'code')")

# Entries and passages.
rows = vault_table(
    "rows",
    Column("id", BigInteger, primary_key=True),
    Column("public_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("project", BigInteger),
    Column("title", Text),
    Column("content", Text, nullable=False),
    Column("why", Text),
    Column("owner", Text),
    Column("due", Date),
    Column("recipient", Text),
    Column("pinned", Boolean, nullable=False, server_default="false"),
    Column("version", Integer, nullable=False, server_default="1"),
    moment("occurred_at"),
    moment("stored_at"),
    Column("expires_at", DateTime(timezone=True)),
    Column("superseded_by", BigInteger),
    Column("note", Text),
    # No foreign key: a shared vault keeps its rows when their author leaves.
    Column("user_id", Integer, nullable=False),
    Column("user_login", Text, nullable=False),
    Column("agent", Text),
    Column("source", BigInteger),
    Column("position", Integer),
    Column("ref", Text),
    Column("speaker", Text),
    Column("seconds", Double),
    # An inferred entry's passage and quote stay when the user confirms it.
    Column("inferred", Boolean, nullable=False, server_default="false"),
    Column("passage", BigInteger),
    Column("quote", Text),
    # What inferred it, and so may word it anew.
    Column("extractor", Text),
    # Of its fields for a stated entry; of its first quote and kind for an inferred one.
    Column("fingerprint", LargeBinary),
    refers_to("projects", "project", cascade=False),
    refers_to("sources", "source"),
    refers_to("rows", "passage"),
    refers_to("rows", "superseded_by", cascade=False),
    UniqueConstraint("vault", "public_id"),
    Index(
        "rows_stated_once",
        "vault",
        "fingerprint",
        unique=True,
        postgresql_where=text("source is null and status in ('open', 'current')"),
    ),
    Index(
        "rows_inferred_once",
        "vault",
        "source",
        "fingerprint",
        unique=True,
        postgresql_where=text("source is not null"),
    ),
    Index("rows_by_time", "vault", "occurred_at", "id"),
    # With all that a count of entries looks at, so that it reads no row.
    Index(
        "rows_entries",
        "vault",
        "occurred_at",
        "id",
        postgresql_include=["kind", "status", "project", "expires_at"],
        postgresql_where=text("kind not in ('passage', 'code')"),
    ),
    Index(
        "rows_ended",
        "vault",
        "status",
        "occurred_at",
        "id",
        postgresql_where=text("status in ('resolved', 'superseded', 'expired')"),
    ),
    Index(
        "rows_by_due",
        "vault",
        "due",
        "occurred_at",
        "id",
        postgresql_where=text("status = 'open'"),
    ),
    Index(
        "rows_live", "vault", "kind", "inferred", "occurred_at", "id", postgresql_where=_LIVE_ENTRY
    ),
    Index(
        "rows_live_by_project",
        *("vault", "project", "kind", "inferred", "occurred_at", "id"),
        postgresql_where=_LIVE_ENTRY,
    ),
    Index("rows_pinned", "vault", "occurred_at", "id", postgresql_where=text("pinned")),
    Index(
        "rows_events",
        *("vault", "project", "occurred_at", "id"),
        postgresql_where=text("kind = 'passage' and position = 0"),
    ),
    Index("rows_by_kind", "vault", "kind", "occurred_at", "id"),
    Index("rows_by_project", "vault", "project", "occurred_at", "id"),
    Index(
        "rows_by_position",
        "vault",
        "source",
        "position",
        postgresql_where=text("position is not null"),
    ),
    Index("rows_by_expiry", "vault", "expires_at", postgresql_where=text("expires_at is not null")),
    Index("rows_by_passage", "vault", "passage", postgresql_where=text("passage is not null")),
    Index(
        "rows_by_successor",
        "vault",
        "superseded_by",
        postgresql_where=text("superseded_by is not null"),
    ),
)

# Paths, tags and links. Not arrays: under row-level security their operators cannot use an index.
labels = vault_table(
    "labels",
    Column("row", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("position", SmallInteger, primary_key=True),
    Column("value", Text(collation="C"), nullable=False),
    refers_to("rows", "row"),
    Index("labels_by_value", "vault", "kind", "value"),
)

earlier_wordings = vault_table(
    "earlier_wordings",
    Column("row", BigInteger, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("why", Text),
    Column("owner", Text),
    Column("due", Date),
    moment("replaced_at"),
    # Of a page, whose versions each have their own.
    Column("user_login", Text),
    Column("agent", Text),
    Column("occurred_at", DateTime(timezone=True)),
    Column("cites", ARRAY(Text)),
    refers_to("rows", "row"),
    Index("earlier_wordings_citing", "vault", "row", postgresql_where=text("cites is not null")),
)

# Those that lead from a page are what it cites.
links = vault_table(
    "links",
    Column("row", BigInteger, primary_key=True),
    Column("target", BigInteger, primary_key=True),
    refers_to("rows", "row"),
    refers_to("rows", "target"),
    Index("links_by_target", "vault", "target"),
)

# One for a pair, so that what was decided is never asked again.
proposals = vault_table(
    "proposals",
    Column("older", BigInteger, primary_key=True),
    Column("newer", BigInteger, primary_key=True),
    Column("public_id", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("likelihood", SmallInteger, nullable=False),
    Column("reason", Text, nullable=False),
    moment("created_at"),
    Column("decided_at", DateTime(timezone=True)),
    refers_to("rows", "older"),
    refers_to("rows", "newer"),
    UniqueConstraint("vault", "public_id"),
    Index("proposals_by_newer", "vault", "newer"),
)
