"""Keeping the mirror in step with the change feed of each vault that is not sealed."""

import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path

from becki_core.client.api import Api, Json
from becki_core.client.connection import OUTSIDE_SEALS, Connection, destination_of
from becki_core.client.credentials import Login
from becki_core.client.meeting_folders import delete_folders_of, meetings_of
from becki_core.client.offline.mirror_store import MirrorStore, Position, open_mirror, write_notes
from becki_core.client.offline.outbox_items import remove_parked_copies
from becki_core.model.errors import NotFoundError
from becki_core.model.home import Home
from becki_core.model.kinds import Status
from becki_core.model.times import timestamp

# How stale the recorded time of the last sync may be, so that an idle agent seldom writes.
_CLOCK_SECONDS = 60


def sync_mirror(api: Api, home: Home) -> None:
    """Raises if the server is away, after doing all that needs none."""
    login = api.connection.login
    try:
        for vault in _choose_vaults(api.connection, home, login):
            while api.connection.login == login and _follow(api, home, login, vault):
                write_notes(home)
    finally:
        with open_mirror(home) as mirror:
            _expire(mirror)
            _notice_deletions(mirror, home.mirror)
        write_notes(home)


def _choose_vaults(connection: Connection, home: Home, login: Login | None) -> list[str]:
    """Those to follow. The copy of any other goes first."""
    destination = destination_of(login)
    with open_mirror(home) as mirror:
        if {own.destination for own in mirror.positions.values()} != {destination}:
            mirror.clear()
    reply = connection.send("GET", "/api/v1/vaults", extra=OUTSIDE_SEALS, only_to=destination)
    seen = reply.body["vaults"]
    # A token that is limited to a sealed vault is inside it from anywhere.
    names = [] if any(own.get("sealed") for own in seen) else [own["name"] for own in seen]
    with open_mirror(home) as mirror:
        for vault in mirror.positions.keys() - set(names):
            mirror.drop_vault(vault)
    return names


def _follow(api: Api, home: Home, login: Login | None, vault: str) -> bool:
    """One page of the feed. True if there is more."""
    connection, destination = api.connection, destination_of(login)
    with open_mirror(home) as mirror:
        before = mirror.positions.get(vault)
    body = {"cursor": before and before.cursor, "vault": vault}
    try:
        page = connection.send(
            "POST", "/api/v1/changes/rows", body, extra=OUTSIDE_SEALS, only_to=destination
        ).body
    except NotFoundError:  # It has been left, renamed or sealed since it was listed.
        with open_mirror(home) as mirror:
            mirror.drop_vault(vault)
        return False
    ended = _ended_sources(Api(connection), page)
    with open_mirror(home) as mirror:
        # The user may have signed out while the page was on its way.
        if connection.login != login or mirror.positions.get(vault) != before:
            return True
        if page.get("full_sync"):
            mirror.drop_vault(vault)
        delete_folders_of(home, ended)
        after = mirror.positions.get(vault) or Position(destination, "")
        mirror.remove(page["removed"], vault)
        forgotten = mirror.remove(page["forgotten"], vault)
        for row in page["rows"]:
            mirror.put(row)
        is_new = page["cursor"] != after.cursor
        if is_new or abs(time.time() - (after.synced_at or 0)) > _CLOCK_SECONDS:
            synced_at = after.synced_at if page["more"] else time.time()
            mirror.move_to(vault, after._replace(cursor=page["cursor"], synced_at=synced_at))
    remove_parked_copies(home, [row["content"] for row in forgotten])
    return bool(page["more"])


def _ended_sources(api: Api, page: Json) -> list[str]:
    """Whose audio is to go. A meeting that has only moved to another vault keeps its own."""
    left = meetings_of(api.home, page["removed"])
    return [*page["forgotten"], *(own for key, own in left.items() if not api.find_meeting(key))]


def _expire(mirror: MirrorStore) -> None:
    """Rows expire by the clock, and the feed says nothing of it."""
    query = "select row from mirrored where expires_at <= ?"
    for (row,) in mirror.state.execute(query, (timestamp(datetime.now(UTC)),)).fetchall():
        mirror.put(json.loads(row) | {"status": Status.EXPIRED.value})


def _notice_deletions(mirror: MirrorStore, folder: Path) -> None:
    """Deleting a file changes its folder's time, so a quiet mirror costs a look at each folder."""
    stamp = json.dumps(sorted((own.name, own.stat().st_mtime_ns) for own in folder.glob("*/")))
    if all(own.stamp == stamp for own in mirror.positions.values()):
        return
    listed = mirror.state.execute("select row_id, path from mirrored where is_written = 1")
    missing = [(own,) for own, path in listed if not os.path.lexists(f"{folder}/{path}")]
    mirror.state.executemany("update mirrored set is_written = 0 where row_id = ?", missing)
    mirror.state.execute("update feeds set stamp = ?", (stamp,))
