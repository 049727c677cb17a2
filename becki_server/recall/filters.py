"""Which rows a read covers. Every tool scopes in this one way, and before any cut."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, and_, false, func, or_, select

from becki_core.model.kinds import LIVE, PASSAGE_KINDS, Kind, SourceKind, Status
from becki_core.model.meetings import YOU
from becki_core.model.terms import index_terms, is_stop_term, query_terms
from becki_server.accounts.caller import User
from becki_server.database.transactions import VaultTransaction
from becki_server.language.periods import Period
from becki_server.vault.index_tables import postings
from becki_server.vault.labels import Label
from becki_server.vault.tables import labels, rows, sources

Condition = ColumnElement[bool]

# People tell of a day some days later.
_TOLD_WITHIN = timedelta(days=10)

_EXPIRED = select(rows.c.id).where(rows.c.expires_at <= func.now())
is_entry = rows.c.kind.not_in(PASSAGE_KINDS)
# Something that happened: one passage for each source, and no tracked file, as its commit says it.
is_event = and_(
    rows.c.kind == Kind.PASSAGE,
    rows.c.position == 0,
    select(sources.c.id)
    .where(sources.c.id == rows.c.source)
    .where(or_(sources.c.digest.is_(None), sources.c.folder.is_not(None)))
    .correlate(rows)
    .exists(),
)
_in_meeting = rows.c.source.in_(
    select(sources.c.id).where(sources.c.kind == SourceKind.MEETING).correlate(None)
)
# Speech is noisy, so what was heard in a meeting is nobody's task until the user keeps it.
may_be_due = ~and_(rows.c.inferred, _in_meeting)
# An item that was a month old when Becki first read it is history to search, never a thing due.
is_no_history = or_(~rows.c.inferred, rows.c.stored_at - rows.c.occurred_at < timedelta(days=30))


def passing(row: ColumnElement[Any], conditions: Sequence[Condition]) -> list[Condition]:
    """For an index's column of rows. No search finds what has expired."""
    unexpired = row.not_in(_EXPIRED)
    return [unexpired, row.in_(select(rows.c.id).where(*conditions))] if conditions else [unexpired]


def in_project(project: int) -> Condition:
    """A project comes with the preferences that hold everywhere."""
    return or_(
        rows.c.project == project, and_(rows.c.project.is_(None), rows.c.kind == Kind.PREFERENCE)
    )


def has_status(wanted: Sequence[str]) -> Condition:
    """As `status_now` has it, in a form that Postgres can estimate and find an index for."""
    is_over = rows.c.expires_at <= func.now()
    ways: list[Condition] = []
    if live := [own for own in wanted if own in LIVE]:
        ways.append(rows.c.status.in_(live) & (rows.c.expires_at.is_(None) | ~is_over))
    if ended := [own for own in wanted if own not in LIVE]:
        ways.append(rows.c.status.in_(ended))
    if Status.EXPIRED in wanted:
        ways.append(rows.c.status.in_(LIVE) & is_over)
    return or_(*ways)


def matching(
    project: int | None = None,
    kinds: Sequence[Kind] = (),
    tags: Sequence[str] = (),
    paths: Sequence[str] = (),
    since: datetime | None = None,
    until: datetime | None = None,
) -> list[Condition]:
    """A row must pass every filter, and passes a list by having any one item of it."""
    conditions = []
    if project:
        conditions.append(in_project(project))
    if kinds:
        conditions.append(rows.c.kind.in_(kinds))
    if tags:
        conditions.append(_labelled(Label.TAG, labels.c.value.in_(tags)))
    if paths:
        conditions.append(_labelled(Label.PATH, or_(*map(_at_or_around, paths))))
    if since:
        conditions.append(rows.c.occurred_at >= since)
    if until:
        conditions.append(rows.c.occurred_at < until)
    return conditions


def during(period: Period, *, has_topic: bool) -> Condition:
    """Happened or falls due in the period; or names it, as "we launch in March" does."""
    when = rows.c.occurred_at
    is_turn = rows.c.speaker.is_not(None) if has_topic and period.named else false()
    spans = period.spans() if has_topic else period.spans()[:1]
    return or_(
        *(
            (when >= start) & ((when < end) | (is_turn & (when < end + _TOLD_WITHIN)))
            for start, end in spans
        ),
        and_(rows.c.due >= period.start.date(), rows.c.due < period.end.date()),
        mentions(period.phrase, every_word=not period.named) if has_topic else false(),
    )


def mentions(phrase: str, *, every_word: bool = False) -> Condition:
    terms = index_terms(phrase)
    telling = [term for term in terms if every_word or not is_stop_term(term)] or list(terms)
    having = (select(postings.c.row).where(postings.c.term == term) for term in telling)
    return and_(*(rows.c.id.in_(found) for found in having)) if telling else false()


def has_words(transaction: VaultTransaction, typed: str) -> Condition:
    """A last word that no row has is taken for the start of one."""
    terms = query_terms(typed)
    if not terms:
        return false()
    wanted = [postings.c.term == term for term in terms]
    if not transaction.execute(select(postings.c.row).where(wanted[-1]).limit(1)).first():
        wanted[-1] = and_(postings.c.term > terms[-1], postings.c.term < terms[-1] + "\U0010ffff")
    return and_(*(rows.c.id.in_(select(postings.c.row).where(own)) for own in wanted))


def owned_by(owner: str, user: User) -> Condition:
    """An item with no owner belongs to whoever stated it, or wrote or keeps its source."""
    own_names = ["me", user.login, *user.names, *user.emails]
    if owner.casefold() not in map(str.casefold, own_names):
        name = func.lower(rows.c.owner)
        wanted = func.lower(owner)
        return or_(name == wanted, func.starts_with(name, func.concat(wanted, " ")))
    own_source = select(sources.c.id).where(
        sources.c.id == rows.c.source,
        or_(
            sources.c.author_email.in_(user.emails),
            and_(
                sources.c.folder.is_not(None) | (sources.c.kind == SourceKind.CONVERSATION),
                rows.c.user_id == user.id,
            ),
        ),
        or_(rows.c.owner.is_(None), rows.c.owner == sources.c.author),
    )
    first_names = [word for name in user.names for word in name.split()[:1]]
    spoken_to = and_(
        rows.c.user_id == user.id,
        or_(
            and_(_in_meeting, _has_owner_among([YOU, *first_names, *own_names])),
            # It was kept, and a new transcription has other words.
            and_(rows.c.source.is_(None), _has_owner_among([YOU])),
        ),
    )
    return or_(
        spoken_to,
        func.lower(rows.c.owner).in_([func.lower(name) for name in own_names]),
        and_(rows.c.owner.is_(None), rows.c.source.is_(None), rows.c.user_id == user.id),
        own_source.correlate(rows).exists(),
    )


def _has_owner_among(names: Sequence[str]) -> Condition:
    """Alone, or as in "A and B"."""
    owners = func.string_to_array(func.lower(rows.c.owner), " and ")
    return or_(*(func.array_position(owners, func.lower(name)) > 0 for name in names))


def _labelled(kind: str, value: Condition) -> Condition:
    return rows.c.id.in_(select(labels.c.row).where(labels.c.kind == kind, value))


def _at_or_around(path: str) -> Condition:
    """The path itself, anything inside it, or a folder that holds it."""
    parts = path.split("/")
    enclosing = ["/".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
    return or_(labels.c.value.in_(enclosing), func.starts_with(labels.c.value, path + "/"))
