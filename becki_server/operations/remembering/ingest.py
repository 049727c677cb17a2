"""becki_ingest: state something worth remembering."""

from dataclasses import replace
from typing import Annotated, Literal, NotRequired

from pydantic import Field, WithJsonSchema
from typing_extensions import TypedDict

from becki_core.model import limits
from becki_core.model.activity import Deed
from becki_core.model.errors import ForbiddenError
from becki_core.model.kinds import ENTRY_KINDS, LIFETIMES, TASK_KINDS, Kind
from becki_core.model.own_output import strip_own_output
from becki_core.model.pages import title_from
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.language.dates import find_due
from becki_server.operations.arguments import (
    Name,
    Paths,
    Prose,
    RowIds,
    Scoped,
    Tags,
    one_of,
    read_due,
    read_time,
)
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.operations.remembering.late_entries import without_forgotten
from becki_server.recall.budget import abridge
from becki_server.recall.similar import hints_for
from becki_server.vault.embedding import Embedding
from becki_server.vault.entries import Entry, index_meaning, link, store_stated
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pages.linking import index_links
from becki_server.vault.pages.writing import live_page, require_base, under_free_title
from becki_server.vault.rows import StoredRow, find_rows, get_row
from becki_server.vault.tables import rows

# A longer text is left to the job, so that the reply does not wait for it.
_EMBEDDED_AT_ONCE = 4_000
# A shorter one is embedded about as quickly as it is stored, so the vault's lock may wait for it.
_EMBEDDED_MEANWHILE = 600
_HINT_SIZE = 300

EntryKind = Annotated[
    Kind,
    one_of("kind of entry", ENTRY_KINDS),
    WithJsonSchema({"type": "string", "enum": list(ENTRY_KINDS)}),
]


class IngestArguments(Scoped):
    content: str = Field(min_length=1, description="One thing, written to make sense alone.")
    kind: EntryKind = Kind.FACT
    why: Prose = Field("", description="The reason; for a dead end, how it failed.")
    title: Name = ""
    project: Name = Field("", description="Default: the project that you work in.")
    paths: Paths = Field(default_factory=list, description="The files or folders that it is about.")
    tags: Tags = Field(default_factory=list)
    owner: Name = Field("", description="Who will do it, if not the user.")
    due: Name = Field("", description='ISO date, or words such as "Friday".')
    to: Name = Field("", description="For a message: the agent that should read it.")
    related_to: RowIds = Field(default_factory=list, description="Row ids to link it to.")
    occurred_at: Name = Field("", description="ISO date or time, if not now.")
    expires_at: Name = Field("", description="ISO date or time.")


class IngestReply(TypedDict):
    status: Literal["stored", "duplicate", "ignored"]
    row_id: NotRequired[str]
    project: NotRequired[str]
    vault: NotRequired[str]
    due: NotRequired[str]
    may_replace: NotRequired[list[Row]]
    may_close: NotRequired[list[Row]]
    # For a decision: dead ends that gave up what it chooses.
    may_repeat: NotRequired[list[Row]]
    note: NotRequired[str]
    # It comes from an outbox, and was forgotten while it lay there. No copy is to be kept.
    forgotten: NotRequired[bool]


class _IgnoredError(Exception):
    """Undoes the write, so that its idempotency key is free for a try after the rule is gone."""

    def __init__(self, note: str) -> None:
        self.note = note


def require_allowed(call: Call, kind: str, content: str) -> None:
    limit = limits.PAGE_CHARACTERS if kind == Kind.PAGE else limits.ENTRY_CHARACTERS
    limits.require_length("content", content, limit)
    if kind == Kind.PREFERENCE and not call.membership.personal:
        raise ForbiddenError("Preferences live in the personal vault.", "Leave `vault` out.")


def ingest(call: Call, arguments: IngestArguments) -> IngestReply:
    require_allowed(call, arguments.kind, arguments.content)
    entry = _entry(call, arguments)
    if not entry.content:
        return IngestReply(status="ignored", note="This is Becki's own output.")
    is_global = entry.kind == Kind.PREFERENCE and not arguments.project
    embedding = _start_embedding(call, entry) if _may_embed(call, arguments, is_global) else None
    elsewhere = call.held_elsewhere(arguments.related_to)
    new_row: StoredRow | None = None

    def store(write: VaultWrite) -> Outcome:
        nonlocal new_row, embedding
        queued_at = call.caller.queued_at
        left = without_forgotten(write, entry, queued_at) if queued_at else entry
        if left is None:
            return {"status": "ignored"}
        _require_no_rule(call, write, arguments, is_global)
        related = [get_row(write, own) for own in arguments.related_to if own not in elsewhere]
        project = None if is_global else call.project_to_write(write, arguments.project)
        if left.kind == Kind.PAGE:
            left = _as_new_page(call, write, left, project)
        if left != entry:
            embedding = None
        row, is_new = store_stated(write, left, project, call.author)
        link(write, row, related)
        if is_new:
            new_row = row
            index_links(write, [row])
            call.did(Deed.STORED, row.public_id)
        return {"status": "stored" if is_new else "duplicate", "row_id": row.public_id}

    try:
        with call.write() as write:
            outcome = call.once(write, store)
            if "row_id" not in outcome:
                note = "It was forgotten meanwhile."
                return IngestReply(status="ignored", note=note, forgotten=True)
            reply = IngestReply(status=outcome["status"], row_id=outcome["row_id"])
            # A retry may arrive after the row was forgotten.
            is_it = rows.c.public_id == reply["row_id"]
            for row in [new_row] if new_row else find_rows(write, is_it, order=()):
                with write.veiled():
                    _add_hints(write, reply, row, embedding, arguments.related_to)
            # Last, as all else is done in the time that the model takes.
            if new_row:
                index_meaning(write, new_row, embedding.whole() if embedding else None)
    except _IgnoredError as ignored:
        return IngestReply(status="ignored", note=ignored.note)
    if entry.content != arguments.content or (entry.why or "") != arguments.why:
        reply["note"] = "A part that is Becki's own output was left out."
    elif elsewhere:
        reply["note"] = f"It was not linked to {', '.join(elsewhere)}, in another vault."
    return reply


def _as_new_page(call: Call, write: VaultWrite, page: Entry, project: int | None) -> Entry:
    """It never takes the place of another text under its title."""
    page = replace(page, title=page.title or title_from(page.content))
    standing = live_page(write, page, project)
    if standing is None or (standing.content, standing.why) == (page.content, page.why):
        return page
    # One from an outbox has nobody to merge it.
    if not call.caller.queued_at:
        require_base(standing, None)
    return under_free_title(write, page, project)


def _may_embed(call: Call, arguments: IngestArguments, is_global: bool) -> bool:
    """An endpoint is not sent what a rule keeps out, nor what was forgotten in an outbox's time."""
    if not call.services.models.embeds_elsewhere:
        return True
    try:
        with call.read() as transaction:
            _require_no_rule(call, transaction, arguments, is_global)
    except _IgnoredError:
        return False
    return call.caller.queued_at is None


def _require_no_rule(
    call: Call, transaction: VaultTransaction, arguments: IngestArguments, is_global: bool
) -> None:
    project = None if is_global else arguments.project
    texts = (arguments.content, arguments.why, arguments.title, *arguments.tags)
    if reason := call.refusal(transaction, project, texts, arguments.paths):
        raise _IgnoredError(reason)


def _entry(call: Call, arguments: IngestArguments) -> Entry:
    user = call.caller.user
    now = call.caller.queued_at or user.now()
    occurred_at = read_time("occurred_at", arguments.occurred_at, user.zone) or now
    said_at = occurred_at.astimezone(user.zone)
    content = strip_own_output(arguments.content)
    due = read_due("due", arguments.due, said_at)
    if due is None and arguments.kind in TASK_KINDS:
        due = find_due(content, said_at)
    expires_at = read_time("expires_at", arguments.expires_at, user.zone, whole_day=True)
    if expires_at is None and arguments.kind in LIFETIMES:
        expires_at = now + LIFETIMES[arguments.kind]
    return Entry(
        kind=arguments.kind,
        content=content,
        occurred_at=occurred_at,
        title=arguments.title or None,
        why=strip_own_output(arguments.why) or None,
        owner=arguments.owner or None,
        due=due,
        recipient=arguments.to or None,
        expires_at=expires_at,
        paths=arguments.paths,
        tags=arguments.tags,
    )


def _start_embedding(call: Call, entry: Entry) -> Embedding | None:
    models = call.services.models
    embedder = models.embedder
    if embedder is None or len(entry.text) > _EMBEDDED_AT_ONCE:
        return None
    embedding = Embedding(embedder, entry.text)
    if models.embeds_elsewhere or len(entry.text) > _EMBEDDED_MEANWHILE:
        embedding.wait()
    return embedding


def _add_hints(
    transaction: VaultTransaction,
    reply: IngestReply,
    row: StoredRow,
    embedding: Embedding | None,
    related: list[str],
) -> None:
    if row.project_name:
        reply["project"] = row.project_name
    if row.vault:
        reply["vault"] = row.vault
    if row.due:
        reply["due"] = row.due.isoformat()
    hints = hints_for(transaction, row, embedding.soonest() if embedding else None)
    # The caller has just named those, and an option that lost replaces nothing.
    named = related if row.kind == Kind.DEAD_END else []
    if older := [old for old in hints.may_replace if old.public_id not in named]:
        reply["may_replace"] = [abridge(old, _HINT_SIZE) for old in older]
    if hints.may_close:
        reply["may_close"] = [abridge(item, _HINT_SIZE) for item in hints.may_close]
    if tried := [old for old in hints.may_repeat if old.public_id not in related]:
        reply["may_repeat"] = [abridge(old, _HINT_SIZE) for old in tried]


INGEST = Operation(
    name="becki_ingest",
    title="Remember",
    description=(
        "Store one thing that a later agent should know. Call it as soon as something is decided"
        " (`decision`, with its `why`), tried and given up (`dead_end`), promised (`commitment`)"
        ' or left unresolved (`open_loop`), and whenever the user says "remember". `preference` is'
        " for the user's own style and working rules, `message` for another agent, `scratch` for"
        " today only. Never store secrets. If the reply has `may_replace` or `may_close`, ask the"
        " user, then call becki_resolve. Tell them of a dead end in `may_repeat`."
    ),
    arguments=IngestArguments,
    reply=IngestReply,
    scope=Scope.WRITE,
    perform=ingest,
    place=lambda arguments: Place.PERSONAL if arguments.kind == Kind.PREFERENCE else Place.PROJECT,
)
