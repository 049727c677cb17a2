"""Users, the vaults that they belong to, and their tokens. None of it is memory."""

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from becki_server.database.schema import metadata, moment

users = Table(
    "users",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    # An e-mail address, or "me" on the user's own machine.
    Column("login", Text, nullable=False, unique=True),
    Column("time_zone", Text, nullable=False, server_default="UTC"),
    # How the user signs commits and is named by others, which tells their items from the rest.
    Column("names", ARRAY(Text), nullable=False, server_default="{}"),
    Column("emails", ARRAY(Text), nullable=False, server_default="{}"),
    moment("created_at"),
    # One or the other, or neither for a user who only has install tokens.
    Column("password_hash", Text),
    Column("supabase_id", Text, unique=True),
)

invitations = Table(
    "invitations",
    metadata,
    Column("login", Text, primary_key=True),
    Column("hash", LargeBinary, nullable=False, unique=True),
    moment("expires_at"),
)

browser_sessions = Table(
    "browser_sessions",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    moment("expires_at"),
    Index("browser_sessions_by_user", "user_id"),
)

vaults = Table(
    "vaults",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("name", Text, nullable=False),
    Column("personal_of", ForeignKey("users.id", ondelete="CASCADE"), unique=True),
    moment("created_at"),
    Column("sealed", Boolean, nullable=False, server_default="false"),
)

memberships = Table(
    "memberships",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("vault", ForeignKey("vaults.id", ondelete="CASCADE"), primary_key=True),
    Column("role", Text, nullable=False),
    # This user's name for the vault: two of theirs may have been given the same.
    Column("name", Text, nullable=False),
    Index("memberships_by_name", "user_id", "name", unique=True),
    Index("memberships_by_vault", "vault"),
)

routes = Table(
    "routes",
    metadata,
    Column("user_id", Integer, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("value", Text, primary_key=True),
    Column("vault", Integer, nullable=False),
    ForeignKeyConstraint(
        ["user_id", "vault"], ["memberships.user_id", "memberships.vault"], ondelete="CASCADE"
    ),
)

moves = Table(
    "moves",
    metadata,
    Column("user_id", Integer, primary_key=True),
    Column("project", BigInteger, primary_key=True),
    Column("origin", Integer, primary_key=True),
    Column("target", Integer, nullable=False),
    moment("since"),
    Column("reached", BigInteger),
    *(
        ForeignKeyConstraint(
            ["user_id", vault], ["memberships.user_id", "memberships.vault"], ondelete="CASCADE"
        )
        for vault in ("origin", "target")
    ),
)

vault_invitations = Table(
    "vault_invitations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("vault", Integer, nullable=False),
    Column("role", Text, nullable=False),
    Column("invited_by", Integer, nullable=False),
    # A used one is kept until it expires, so that the same user may follow it again.
    Column("used_by", Integer),
    moment("expires_at"),
    *(
        ForeignKeyConstraint(
            [member, "vault"], ["memberships.user_id", "memberships.vault"], ondelete="CASCADE"
        )
        for member in ("invited_by", "used_by")
    ),
    Index("vault_invitations_by_vault", "vault"),
)


def _parents() -> tuple[Column[str], Column[bytes]]:
    """The graph page's token has one of the two, and ends with it."""
    return (
        Column("parent", Text, ForeignKey("tokens.id", ondelete="CASCADE")),
        Column(
            "browser_session", LargeBinary, ForeignKey("browser_sessions.hash", ondelete="CASCADE")
        ),
    )


tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("scopes", ARRAY(Text), nullable=False),
    # Null for every vault of the user's.
    Column("vaults", ARRAY(Integer)),
    Column("expires_at", DateTime(timezone=True)),
    moment("created_at"),
    Column("used_at", DateTime(timezone=True)),
    # The consent that it came from, if any: revoking that revokes this.
    Column("consent", Text, ForeignKey("oauth_consents.id", ondelete="CASCADE")),
    # The one server that a connector's token is for. An install token has none.
    Column("resource", Text),
    *_parents(),
    Index("tokens_by_user", "user_id"),
    Index("tokens_by_consent", "consent"),
    Index("tokens_by_parent", "parent"),
    Index("tokens_by_browser_session", "browser_session"),
)

# What a link to the graph page carries, until the page trades it for a token.
page_codes = Table(
    "page_codes",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("scopes", ARRAY(Text), nullable=False),
    Column("vaults", ARRAY(Integer)),
    *_parents(),
    moment("expires_at"),
)
