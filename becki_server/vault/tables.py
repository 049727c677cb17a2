"""A vault's memory. `projects` to `proposals` are the record; the indexes are rebuilt from it."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    Computed,
    Date,
    DateTime,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import BIT, JSONB
from sqlalchemy.schema import SchemaItem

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

recalls = vault_table(
    "recalls",
    Column("row", BigInteger, primary_key=True),
    Column("count", Integer, nullable=False),
    moment("at"),
    refers_to("rows", "row"),
)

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
