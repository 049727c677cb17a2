"""Comparing the vault with the ledger. Nothing here sends, reads or mends on Becki's behalf."""

import time
from collections import defaultdict

from becki_core.client.offline.outbox_items import counts
from benchmarks.faults.ledger import ABSENT, MARKER
from benchmarks.faults.machine import persist

# With no change for so long, it is stuck. The longest that Becki waits before a retry is 75 s.
_STILL_SECONDS = 150
_ASKED = 25
# Its other warnings, as of a machine with no microphone or room for a backup, are only printed.
_KEEPING = ("settings", "server", "database", "models", "agent", "folders", "outbox", "mirror")
_SOURCE_KINDS = {None: "entry", "conversation": "turn"}

_ROWS = """
    select r.content, r.status, s.kind,
        array(select term from becki.postings where (vault, "row") = (r.vault, r.id)
            and term = substring(r.content from 'zq[0-9]{6}')) <> '{}',
        exists(select from becki.vectors where (vault, "row") = (r.vault, r.id))
    from becki.rows r left join becki.sources s on (s.vault, s.id) = (r.vault, r.source)
    where not r.inferred and r.kind <> 'code'
"""
_COUNTS = """
    select (select count(*) from becki.pending),
        (select count(*) from becki.procrastinate_jobs where status = 'doing'),
        (select count(*) from becki.sources where not complete),
        (select count(*) from becki.rows p where kind = 'passage' and content ~ 'We decided'
            and 1 <> (select count(*) from becki.rows where (vault, passage) = (p.vault, p.id)))
"""
_COUNTED = ("rows pending", "jobs in hand", "half-stored sources", "decisions not inferred once")
_SCHEMA = """
    select concat_ws(' ', table_name, column_name, udt_name) from information_schema.columns
        where table_schema = 'becki'
    union all select indexdef from pg_indexes where schemaname = 'becki'
    union all select tablename || policyname from pg_policies
    union all select version_num from becki.alembic_version
    order by 1
"""


def schema_of(machine, database="postgres"):
    return persist(lambda: machine.sql(_SCHEMA, database=database), "the schema can be read")


def settle(machine, *checks):
    """What is still wrong when Becki, left to herself after one ordinary call, has come to rest."""
    persist(lambda: machine.tool("becki_list", limit=1), "a call succeeds")
    before, since = None, time.monotonic()
    while wrong := [line for check in (_stored, *checks) for line in check(machine)]:
        if wrong != before:
            before, since = wrong, time.monotonic()
        elif time.monotonic() - since > _STILL_SECONDS:
            break
        time.sleep(1)
    return wrong


def examine(machine, chance):
    """At the end, also through the tools, the mirror, the logs and the doctor."""
    wrong = settle(machine, _mirrored)
    return [
        *wrong,
        *_listed(machine),
        *_asked(machine, chance),
        *_logged(machine),
        *_doctor(machine),
    ]


def _stored(machine):
    rows, counted = machine.sql(_ROWS), machine.sql(_COUNTS)
    if rows is None or counted is None:
        yield "Postgres does not answer."
        return
    yield from (f"{n} {what}." for n, what in zip(counted[0], _COUNTED, strict=True) if n)
    yield from (f"{n} items in the outbox." for *_, n in counts(machine.home))
    texts, found = machine.ledger.snapshot(), defaultdict(list)
    for content, status, source_kind, has_words, has_vector in rows:
        for marker in MARKER.findall(content):
            found[marker].append(status)
            if texts[marker].kind != _SOURCE_KINDS.get(source_kind, source_kind):
                yield f"{marker} is stored as a {source_kind}."
            if not (has_words and has_vector):
                yield f"{marker} lacks its {'vector' if has_words else 'words'}."
    yield from _compare(texts, found, "the database")


def _compare(texts, found, where):
    for marker, text in texts.items():
        states, due = found.get(marker, []), set(text.states)
        if len(states) > 1 or not due & set(states or ABSENT):
            yield f"The {text.kind} {marker} should be {sorted(due)}; {where} has {states}."


def _listed(machine):
    found, page = defaultdict(list), {"next_cursor": ""}
    while "next_cursor" in page:
        asked = {"status": "all", "kinds": "open_loop", "limit": 200, "cursor": page["next_cursor"]}
        page = persist(lambda asked=asked: machine.tool("becki_list", **asked), "a list comes")
        for row in page["rows"]:
            if "source" not in row:
                found[MARKER.search(row["content"])[0]].append(row["status"])
    entries = {key: own for key, own in machine.ledger.texts.items() if own.kind == "entry"}
    return _compare(entries, found, "becki_list")


def _asked(machine, chance):
    """Some of each kind and state."""
    groups = defaultdict(list)
    for marker, text in machine.ledger.texts.items():
        if len(text.states) == 1:
            groups[text.kind, *text.states].append(marker)
    for (kind, state), markers in groups.items():
        for marker in chance.sample(markers, min(_ASKED, len(markers))):
            reply = persist(
                lambda own=marker: machine.tool("becki_context", query=own), "an answer"
            )
            if (marker in str(reply["results"])) == (state in ABSENT):
                yield f"The {state} {kind} {marker} is {'' if state in ABSENT else 'not '}found."


def _mirrored(machine):
    found = set()
    for file in machine.home.mirror.rglob("*.md"):
        try:
            found.update(MARKER.findall(file.read_text(encoding="utf-8")))
        except FileNotFoundError:
            yield "The mirror is being written."
    for marker, text in machine.ledger.snapshot().items():
        if text.kind == "entry" and text.states == {"open"} and marker not in found:
            yield f"The mirror lacks {marker}."
        elif text.states <= set(ABSENT) and marker in found:
            yield f"The mirror still has {marker}."


def _logged(machine):
    for log in machine.logs():
        said = log.read_text(encoding="utf-8", errors="replace")
        if "Traceback" in said:
            yield f"{log.name} has a traceback: {said[said.rindex('Traceback') :][:1500]}"
        if MARKER.search(said):
            yield f"{log.name} has memory text."
    yield from (f"{own.name} was left behind." for own in machine.home.folder.rglob("*.tmp"))


def _doctor(machine):
    reply = machine.becki("doctor")
    if reply is None:
        yield "becki doctor finds a fault."
    for check in reply["checks"] if reply else ():
        if check["status"] == "warning" and check["name"] in _KEEPING:
            yield f"becki doctor warns: {check['detail']}"
        elif check["status"] == "warning":
            machine.errors[f"The doctor, of {check['name']}: {check['detail']}"] += 1
