from datetime import UTC, datetime

from becki_core.model.kinds import Kind
from becki_core.model.projects import ProjectIdentity
from becki_server.vault.entries import Author, Entry, store_stated
from becki_server.vault.ledger import writing
from becki_server.vault.projects import ensure_project
from becki_server.vault.rows import load_rows


def test_a_stated_row_is_given_back_as_it_would_be_read(alice):
    now = datetime.now(UTC)
    entry = Entry(
        Kind.COMMITMENT,
        "Mend the gate.",
        now,
        owner="Ana",
        expires_at=now.replace(year=2020, day=1),
        tags=["b", "a"],
    )
    with writing(alice.server.database, alice.vault) as write:
        ensure_project(write, ProjectIdentity("house"))
        project = ensure_project(write, ProjectIdentity("garden")).id
        row, _ = store_stated(write, entry, project, Author(alice.user.id, "alice", "agent"))
        assert [row] == load_rows(write, [row.id])
