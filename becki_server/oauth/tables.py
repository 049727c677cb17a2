"""Clients, and what users have let them do. Of each secret only the hash is kept."""

from sqlalchemy import ARRAY, Column, DateTime, ForeignKey, Index, Integer, LargeBinary, Table, Text

from becki_server.database.schema import metadata, moment

clients = Table(
    "oauth_clients",
    metadata,
    # For a client known by its metadata document, that document's URL.
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("redirect_uris", ARRAY(Text), nullable=False),
    Column("secret_hash", LargeBinary),
    moment("saved_at"),
)

# One press of "Allow", and the family of every code and token that follows from it.
consents = Table(
    "oauth_consents",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("client", ForeignKey("oauth_clients.id", ondelete="CASCADE"), nullable=False),
    Column("scopes", ARRAY(Text), nullable=False),
    Column("resource", Text, nullable=False),
    Column("redirect_uri", Text, nullable=False),
    Column("code_hash", LargeBinary, nullable=False, unique=True),
    Column("code_challenge", Text, nullable=False),
    moment("created_at"),
    # When tokens were last issued; null until the code is redeemed.
    Column("used_at", DateTime(timezone=True)),
    # Null for every vault of the user's.
    Column("vaults", ARRAY(Integer)),
    Index("oauth_consents_by_user", "user_id"),
    Index("oauth_consents_by_client", "client"),
)

refresh_tokens = Table(
    "oauth_refresh_tokens",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    Column("consent", ForeignKey("oauth_consents.id", ondelete="CASCADE"), nullable=False),
    moment("expires_at"),
    # Kept after it is replaced, so that a replay can be told from a guess.
    Column("rotated_at", DateTime(timezone=True)),
    Index("oauth_refresh_tokens_by_consent", "consent"),
)
