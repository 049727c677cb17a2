"""The optional LLM reads passages for entries, after the local readers. It can only add some."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from zoneinfo import ZoneInfo

from pydantic import Field
from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import ASSISTANT, TASK_KINDS, Kind, SourceKind
from becki_core.model.secrets import blank_secrets
from becki_core.model.terms import query_terms
from becki_core.model.text import normalise
from becki_server.accounts.users import time_zones
from becki_server.database.transactions import VaultTransaction
from becki_server.extraction.finding import Finding
from becki_server.extraction.inferring import infer, store_inferences, surroundings
from becki_server.language.endpoint import EndpointError, RequestError
from becki_server.language.llm import Shape
from becki_server.language.sentences import sentence_spans
from becki_server.vault.consulting import Consultant, Purpose, RestingError, sendable
from becki_server.vault.index_tables import pending
from becki_server.vault.indexes import CODE_TIME, is_awaited
from becki_server.vault.ledger import writing
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.rules import load_rules
from becki_server.vault.tables import changes, ledgers, rows
from becki_server.vault.tombstones import FORGOTTEN
from becki_server.vault.usage_tables import llm_readings, llm_usage

LLM_EXTRACTOR = "llm"

_KINDS = (Kind.DECISION, Kind.DEAD_END, Kind.COMMITMENT, Kind.OPEN_LOOP)
_TASK = """\
Find what a person would want to remember from these passages.
- decision: a choice that was made, with its reason if one is given
- dead_end: something that was tried and failed
- commitment: someone has promised to do something
- open_loop: work that is said to be left to do
Questions, ideas, possibilities and routine changes give nothing, and most passages give nothing.
`passage` is the passage's number. `quote` is one to three sentences that follow each other,
copied exactly, and includes the reason. `content` is one sentence that reads well alone.
`content` and `why` use only words of the quote. `owner` is the name of whoever is to do it.
Leave `why` and `owner` empty if the quote does not say."""

_LOOKED_AT = 100
_CALL_PASSAGES = 8
# With the reply, this fits the 4,096 tokens that local servers allow by default.
_CALL_CHARACTERS = 5_000
_ATTEMPTS = 3
_FEWEST_TERMS = 4
_CALL_ENTRIES, _ENTRIES_PER_PASSAGE = 10, 5
_QUOTE_CHARACTERS = 800
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without|instead|rather)\b|n['’]t\b", re.I)
_ONESELF = ("", "i", "me", "we", "us", "user")

_IS_UNREAD = ~llm_readings.c.is_read & (llm_readings.c.failures < _ATTEMPTS)


class _Claim(Shape):
    passage: int
    # Not an enum here, or one entry of an unknown kind would spoil the others.
    kind: str = Field(json_schema_extra={"enum": [kind.value for kind in _KINDS]})
    quote: str
    content: str
    why: str | None
    owner: str | None


class _Claims(Shape):
    entries: list[_Claim]


@cache
def _claims_up_to(most: int) -> type[_Claims]:
    """A small model goes on repeating itself for as long as the schema lets it."""

    class Claims(_Claims):
        entries: list[_Claim] = Field(json_schema_extra={"maxItems": most})

    return Claims


@dataclass(frozen=True)
class LlmReader:
    consultant: Consultant

    def take_turn(self, vault: int) -> bool:
        """At most one call. True if there may be more to do at once."""
        database = self.consultant.database
        with database.vault(vault) as transaction:
            is_behind = select(pending).where(is_awaited, pending.c.occurred_at > CODE_TIME)
            if transaction.execute(is_behind.limit(1)).first() or load_rules(transaction).paused:
                return False
            _note_new_passages(transaction)
            batch = _next_batch(transaction)
        if not batch:
            return batch is not None
        sentences = sum(len(sentence_spans(row.content[:_CALL_CHARACTERS])) for row in batch)
        shape = _claims_up_to(min(sentences, _CALL_ENTRIES))
        try:
            claims = self.consultant.ask(vault, Purpose.READING, _TASK, _shown(batch), shape)
        except RequestError:
            with database.vault(vault) as transaction:
                _mark(transaction, batch, failures=llm_readings.c.failures + 1)
            return True
        except (RestingError, EndpointError):
            return False
        self._store(vault, batch, claims.entries)
        return True

    def try_again(self, vault: int) -> None:
        """The passages that failed, or that a rule kept back."""
        with self.consultant.database.vault(vault) as transaction:
            failed = update(llm_readings).where(
                ~llm_readings.c.is_read, llm_readings.c.failures > 0
            )
            transaction.execute(failed.values(failures=0))

    def _store(self, vault: int, batch: list[StoredRow], claims: list[_Claim]) -> None:
        database = self.consultant.database
        # First, so that a fault in storing can never have the same call paid for again and again.
        with database.vault(vault) as transaction:
            _mark(transaction, batch, is_read=True)
        with database.service() as connection:
            zones = time_zones(connection, {row.user_id for row in batch})
        inferences = []
        for number, passage in enumerate(batch, 1):
            own = [claim for claim in claims if claim.passage == number][:_ENTRIES_PER_PASSAGE]
            zone = zones.get(passage.user_id, ZoneInfo("UTC"))
            findings = filter(None, (_grounded(claim, passage) for claim in own))
            inferences += [infer(passage, finding, zone, None) for finding in findings]
        if inferences:
            with writing(database, vault) as write:
                store_inferences(write, [row.id for row in batch], inferences, LLM_EXTRACTOR)


def _note_new_passages(transaction: VaultTransaction) -> None:
    """From the change feed, so that a vault in which nothing happened costs nothing."""
    seen = transaction.execute(select(llm_usage.c.seen)).scalar() or 0
    last = transaction.execute(select(ledgers.c.last_change)).scalar() or 0
    if seen == last:
        return
    changed = select(changes.c.subject).where(changes.c.number > seen)
    passages = select(*rows.c["vault", "id", "occurred_at"], func.hashtext(rows.c.content)).where(
        rows.c.kind == Kind.PASSAGE, rows.c.public_id.in_(changed)
    )
    new = upsert(llm_readings).from_select(
        ["vault", "row", "occurred_at", "wording"],
        passages.with_for_update(key_share=True, read=True),
    )
    transaction.execute(
        new.on_conflict_do_update(
            index_elements=["vault", "row"],
            set_={"wording": new.excluded.wording, "is_read": False, "failures": 0},
            where=llm_readings.c.wording != new.excluded.wording,
        )
    )
    transaction.execute(update(llm_usage).values(seen=last))


def _next_batch(transaction: VaultTransaction) -> list[StoredRow] | None:
    """Newest first. None if nothing is left; empty if none of the next is worth a call."""
    newest = select(*llm_readings.c["row", "failures"]).where(_IS_UNREAD).limit(_LOOKED_AT)
    failures = dict(transaction.execute(newest.order_by(llm_readings.c.occurred_at.desc())).all())
    if not failures:
        return None
    waiting = load_rows(transaction, failures)
    waiting.sort(key=lambda row: (row.occurred_at, row.id), reverse=True)
    allowed = {row.id for row in sendable(transaction, waiting)}
    _mark(transaction, [row for row in waiting if row.id not in allowed], failures=_ATTEMPTS)
    batch: list[StoredRow] = []
    trivial, room = [], _CALL_CHARACTERS
    for row in (row for row in waiting if row.id in allowed):
        if _is_trivial(transaction, row):
            trivial.append(row)
            continue
        room -= len(row.content)
        # One that has failed goes alone, in case it was the cause.
        if batch and (room < 0 or failures[row.id] or failures[batch[0].id]):
            break
        batch.append(row)
        if len(batch) == _CALL_PASSAGES:
            break
    _mark(transaction, trivial, is_read=True)
    return batch


def _is_trivial(transaction: VaultTransaction, row: StoredRow) -> bool:
    text = row.content[:_CALL_CHARACTERS].replace(FORGOTTEN, "")
    if row.source_kind == SourceKind.COMMIT:
        # The local readers do as well with a subject alone.
        text = "" if (row.source_author or "").endswith("[bot]") else text.partition("\n")[2]
    if len(query_terms(text)) < _FEWEST_TERMS:
        return True
    if row.source_kind == SourceKind.NOTE:
        return surroundings(transaction, row) is None
    # An assistant says far more than its user, and decides nothing.
    return row.source_kind == SourceKind.CONVERSATION and row.speaker == ASSISTANT


def _mark(transaction: VaultTransaction, passages: Sequence[StoredRow], **values: object) -> None:
    if passages:
        named = llm_readings.c.row == func.any([row.id for row in passages])
        transaction.execute(update(llm_readings).where(named).values(values))


def _shown(batch: Sequence[StoredRow]) -> list[dict[str, object]]:
    return [
        {"passage": number, "from": row.source_kind, "text": row.content[:_CALL_CHARACTERS]}
        for number, row in enumerate(batch, 1)
    ]


def _grounded(claim: _Claim, passage: StoredRow) -> Finding | None:
    """The claim in the quote's own words, so that forgetting the quote leaves nothing of it."""
    quote = _whole_sentences(claim.quote, passage.content[:_CALL_CHARACTERS])
    if claim.kind not in _KINDS or not quote or len(quote) > _QUOTE_CHARACTERS:
        return None
    said, claimed = set(query_terms(quote)), set(query_terms(claim.content[:_QUOTE_CHARACTERS]))
    if quote.endswith(("?", "？")) or len(said) < 2 or 2 * len(claimed & said) <= len(claimed):
        return None
    content, why = " ".join(claim.content.split()), " ".join((claim.why or "").split())
    keeps_sense = bool(_NEGATION.search(f"{content} {why}")) == bool(_NEGATION.search(quote))
    if not (keeps_sense and _is_within(content, quote)):
        content = " ".join(quote.split())
    owner = " ".join((claim.owner or "").split()) if claim.kind in TASK_KINDS else ""
    if normalise(owner) in (*_ONESELF, normalise(passage.speaker or passage.source_author or "")):
        owner = ""
    # Without its owner it would be taken for the speaker's.
    if owner and not _names(quote, owner):
        return None
    finding = Finding(
        Kind(claim.kind), quote, content, why if _is_within(why, quote) else None, owner or None
    )
    # Words that were harmless apart may be a secret together.
    written = "\n".join(filter(None, (finding.content, finding.why, finding.owner)))
    return finding if blank_secrets(written) == written else None


def _whole_sentences(quoted: str, text: str) -> str | None:
    """Verbatim, though a model joins wrapped lines, and may leave a "not" just outside."""
    places = [place for place, character in enumerate(text) if not character.isspace()]
    wanted = "".join(quoted.split())
    found = "".join(text[place] for place in places).find(wanted)
    if not wanted or found < 0:
        return None
    first, last = places[found], places[found + len(wanted) - 1]
    spans = [(start, end) for start, end in sentence_spans(text) if start <= last and end > first]
    return text[min(first, spans[0][0]) : max(last + 1, spans[-1][1])] if spans else None


def _is_within(text: str, quote: str) -> bool:
    terms = set(query_terms(text)) if len(text) <= _QUOTE_CHARACTERS else set()
    is_plain = all(c in quote or c in " .,;:'" or c.isalnum() for c in text)
    return bool(terms) and is_plain and terms <= set(query_terms(quote))


def _names(quote: str, owner: str) -> bool:
    # Only in Latin script do spaces surely part a name from its neighbours.
    whole = rf"(?<![a-z]){re.escape(normalise(owner))}(?![a-z])"
    return len(owner) <= 60 and re.search(whole, normalise(quote)) is not None
