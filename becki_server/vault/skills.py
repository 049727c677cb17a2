"""The skills that a vault keeps. They are no memory: nothing searches, reviews or mirrors them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Column, Integer, Row, Text, delete, func, insert, null, select, update
from sqlalchemy.dialects.postgresql import JSONB

from becki_core.model import limits
from becki_core.model.errors import QuotaExceededError
from becki_core.model.own_skills import digest_of, pack_files
from becki_core.model.skills import Skill
from becki_server.database.schema import moment, vault_table
from becki_server.database.scrubs import ask_for_scrub
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.entries import Author
from becki_server.vault.ledger import VaultWrite

_VERSIONS_KEPT = 100

# A row for each version.
skills = vault_table(
    "skills",
    Column("name", Text, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("digest", Text, nullable=False),
    # The repository that it was fetched from.
    Column("source", Text),
    Column("user_id", Integer, nullable=False),
    Column("user_login", Text, nullable=False),
    moment("stored_at"),
    # Only the latest version has these.
    Column("description", Text),
    Column("size", Integer),
    Column("files", JSONB),
)
is_latest = skills.c.size.is_not(None)

Version = Row[*tuple[Any, ...]]


def latest_versions(transaction: VaultTransaction) -> Sequence[Version]:
    """Without their files."""
    columns = (column for column in skills.c if column is not skills.c.files)
    return transaction.execute(select(*columns).where(is_latest).order_by(skills.c.name)).all()


def versions_of(transaction: VaultTransaction, name: str) -> Sequence[Version]:
    """The latest first."""
    query = select(skills).where(skills.c.name == name).order_by(skills.c.version.desc())
    return transaction.execute(query).all()


def store_version(
    write: VaultWrite,
    skill: Skill,
    version: int,
    author: Author,
    source: str | None,
    stored_at: datetime | None = None,
) -> None:
    named, size = skills.c.name == skill.name, sum(map(len, skill.files.values()))
    others = [own.size for own in latest_versions(write) if own.name != skill.name]
    if len(others) >= limits.VAULT_SKILLS or sum(others) + size > limits.VAULT_SKILL_BYTES:
        raise QuotaExceededError(
            f"With `{skill.name}` the vault would be over its limit of {limits.VAULT_SKILLS} skills"
            f" and {limits.VAULT_SKILL_BYTES // 1024**2} MiB of them.",
            "Remove those that you no longer use.",
        )
    write.execute(delete(skills).where(named, skills.c.version <= version - _VERSIONS_KEPT))
    emptied = dict.fromkeys(["description", "size", "files"], null())
    write.execute(update(skills).where(named, is_latest).values(emptied))
    write.execute(
        insert(skills).values(
            vault=write.vault,
            name=skill.name,
            version=version,
            digest=digest_of(skill),
            source=source,
            user_id=author.user_id,
            user_login=author.user_login,
            stored_at=stored_at or func.now(),
            description=skill.description,
            size=size,
            files=pack_files(skill),
        )
    )


def delete_skill(write: VaultWrite, name: str) -> None:
    write.execute(delete(skills).where(skills.c.name == name))
    with write.as_service() as connection:
        ask_for_scrub(connection, write.vault)
