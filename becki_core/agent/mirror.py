"""Keeping the mirror in step with the vault's change feed."""

import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path

from becki_core.client.api import Api
from becki_core.client.connection import Connection, destination_of
from becki_core.client.meeting_folders import delete_folders_of
from becki_core.client.mirror_store import MirrorStore, Position, open_mirror, write_notes
from becki_core.client.outbox_items import remove_parked_copies
from becki_core.client.tool_arguments import timestamp
from becki_core.model.home import Home
from becki_core.model.kinds import Status

# How stale the recorded time of the last sync may be, so that an idle agent seldom writes.
_CLOCK_SECONDS = 60


def sync_mirror(api: Api, home: Home) -> None:
    """Raises if the server is away, after doing all that needs none."""
    try:
        while _follow(api.connection, home):
            write_notes(home)
    finally:
        with open_mirror(home) as mirror:
            _expire(mirror)
            _notice_deletions(mirror, home.mirror)
        write_notes(home)


def _follow(connection: Connection, home: Home) -> bool:
    """One page of the feed. True if there is more."""
    login = connection.login
    destination = destination_of(login)
    with open_mirror(home) as mirror:
        before = mirror.position
        if before is None or before.destination != destination:
            mirror.clear()
            before = None
    body = {"cursor": before and before.cursor}
    page = connection.send("POST", "/api/v1/changes/rows", body, only_to=destination).body
    with open_mirror(home) as mirror:
        # The user may have signed out while the page was on its way.
        if connection.login != login or mirror.position != before:
            return True
        if page.get("full_sync"):
            mirror.clear()
        delete_folders_of(home, [*page["forgotten"], *page["removed"]])
        after = mirror.position or Position(destination, "")
        mirror.remove(page["removed"])
        forgotten = mirror.remove(page["forgotten"])
        for row in page["rows"]:
            mirror.put(row)
        is_new = page["cursor"] != after.cursor
        if is_new or abs(time.time() - (after.synced_at or 0)) > _CLOCK_SECONDS:
            synced_at = after.synced_at if page["more"] else time.time()
            mirror.move_to(after._replace(cursor=page["cursor"], synced_at=synced_at))
    remove_parked_copies(home, [row["content"] for row in forgotten])
    return bool(page["more"])


def _expire(mirror: MirrorStore) -> None:
    """Rows expire by the clock, and the feed says nothing of it."""
    query = "select row from mirrored where expires_at <= ?"
    for (row,) in mirror.state.execute(query, (timestamp(datetime.now(UTC)),)).fetchall():
        mirror.put(json.loads(row) | {"status": Status.EXPIRED.value})


def _notice_deletions(mirror: MirrorStore, folder: Path) -> None:
    """Deleting a file changes its folder's time, so a quiet mirror costs a look at each folder."""
    position = mirror.position
    times = sorted((own.name, own.stat().st_mtime_ns) for own in folder.glob("*/"))
    if position is None or position.stamp == (stamp := json.dumps(times)):
        return
    listed = mirror.state.execute("select row_id, path from mirrored where is_written = 1")
    missing = [(own,) for own, path in listed if not os.path.lexists(f"{folder}/{path}")]
    mirror.state.executemany("update mirrored set is_written = 0 where row_id = ?", missing)
    mirror.move_to(position._replace(stamp=stamp))
