"""Mending all that is derived: on this machine first, then in each of the user's vaults."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from becki_core.client.api import Api
from becki_core.client.credentials import is_guest
from becki_core.client.offline.outbox import drain
from becki_core.client.rules import known_rules
from becki_core.client.waiting import Busy, Watcher, until_idle, until_loaded
from becki_core.doctor.examination import examine
from becki_core.doctor.finding import Finding, Mending
from becki_core.doctor.mirror import repair_mirror
from becki_core.doctor.server import has_never_run
from becki_core.doctor.state import repair_state
from becki_core.model.errors import BeckiError, ForbiddenError


def repair_and_examine(api: Api, watch: Watcher, *, wait: bool = True) -> dict[str, Any]:
    """What `examine` finds afterwards, and the `repairs`. One that fails holds up no other."""
    done: list[Mending] = []
    faults: list[Finding] = []

    def attempt(mend: Callable[[], Any]) -> None:
        try:
            mend()
        except (BeckiError, OSError) as error:
            faults.append(Finding.of("repair", error))

    attempt(lambda: done.append(repair_state(api.home)))
    if not has_never_run(api.connection.settings):
        # A guest's token may reach other vaults than those of which this home keeps copies.
        if not (faults or is_guest(api.connection.settings)):
            attempt(lambda: done.extend(_repair_copies(api, watch)))
        attempt(lambda: done.extend(_repair_vaults(api, watch, wait)))
    watch(Busy("Checking"))
    repairs = [
        {field: value for field, value in own._asdict().items() if value != ""} for own in done
    ]
    return examine(also=list(dict.fromkeys(faults))) | {"repairs": repairs}


def _repair_copies(api: Api, watch: Watcher) -> Iterator[Mending]:
    watch(Busy("Sending what waits"))
    drain(api.connection)
    yield _repair_rules(api)
    watch(Busy("Checking the mirror"))
    yield repair_mirror(api)


def _repair_rules(api: Api) -> Mending:
    before = known_rules(api.home)
    # A garbled file is read as no rules, which have no stamp.
    is_garbled = api.home.rules.exists() and not before.stamp
    now = api.refresh_rules()
    is_wrong = is_garbled or replace(before, stamp=now.stamp) != now
    return Mending("rules", 1, int(is_wrong))


def _repair_vaults(api: Api, watch: Watcher, wait: bool) -> Iterator[Mending]:
    if wait:
        until_loaded(api, watch)
    has_mended = False
    for vault in api.list_vaults():
        try:
            parts = _repair_vault(api, vault["name"], watch)
        except ForbiddenError as error:
            parts = [Mending("vault", 0, 0, vault=vault["name"], skipped=error.cause)]
        has_mended |= any(part.mended for part in parts)
        yield from parts
    if wait and has_mended:
        until_idle(api, watch, for_graph=True)


def _repair_vault(api: Api, vault: str, watch: Watcher) -> list[Mending]:
    parts: dict[str, Mending] = {}
    cursor, most = "", 0
    watch(Busy(f"Checking {vault}"))
    while True:
        body = {"vault": vault, "cursor": cursor}
        reply = api.connection.send("POST", "/api/v1/repair", body).body
        for part in reply["parts"]:
            before = parts.get(part["name"], Mending(part["name"], 0, 0, vault=vault))
            parts[before.name] = before._replace(
                checked=before.checked + part["checked"],
                mended=before.mended + part["mended"],
                skipped=part.get("skipped", before.skipped),
            )
        if not (cursor := reply.get("next_cursor", "")):
            return list(parts.values())
        most = max(most, reply["left"])
        watch(Busy(f"Checking {vault}: {reply['next_part']}", reply["left"], most))
