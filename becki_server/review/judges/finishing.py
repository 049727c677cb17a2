"""Whether a later commit or entry shows that an open item is done."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from sqlalchemy import case, func, or_, select

from becki_core.model.kinds import TASK_KINDS, Kind, SourceKind, Status
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.english import is_english
from becki_server.language.inference import Inference
from becki_server.language.sentences import sentence_spans
from becki_server.recall.words import Words
from becki_server.review.judges.heads import Features, reading_features
from becki_server.review.judges.wording import Statement, share
from becki_server.vault.rows import StoredRow, load_rows, status_now
from becki_server.vault.tables import rows, sources

LEAST_CHANCE = 0.6
# A long history has many commits with a finding's words, and one of them will fit by chance.
LEAST_CHANCE_FOR_FINDINGS = 0.75
_LIFE_OF_A_FINDING = timedelta(days=180)
_TELLING_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT)
_CHARACTERS = 400
_SHARE_OF_THE_ITEM = 0.5
_SHARE_OF_THE_EVIDENCE = 0.3
_FEWEST_WORDS = 2
# Words that make a line an open item, and say nothing of which.
_PROMISING = re.compile(
    r"\b(?:todo|fixme|(?:i|we)(?:['’]ll| will)|(?:we )?(?:still )?needs? to|follow[- ]up(?: with)?"
    r"|(?:an?|the) (?:later|future|next|separate) (?:commit|pr|patch)|(?:left )?for (?:later|now)"
    r"|yet|by (?:\w{3,6}day|tomorrow))\b:?",
    re.IGNORECASE,
)
_CHANGE_TYPE = re.compile(r"\A(?:feat|chore|refactor)\b|\(#\d+\)")

_is_item = rows.c.kind.in_(TASK_KINDS) & (status_now == Status.OPEN)
_is_commit = select(sources).where(
    sources.c.id == rows.c.source, sources.c.kind == SourceKind.COMMIT
)
_promise = case(
    (rows.c.inferred & _is_commit.exists(), func.coalesce(rows.c.quote, rows.c.content)),
    else_=rows.c.content,
)
# An entry inferred from a commit would only repeat its passage.
_is_evidence = (status_now == Status.CURRENT) & or_(
    (rows.c.kind == Kind.PASSAGE) & _is_commit.exists(),
    rows.c.kind.in_(_TELLING_KINDS) & ~_is_commit.exists(),
)


def promise_of(item: StoredRow) -> str:
    """A finding's content may open with its commit's subject, which is what was done already."""
    from_commit = item.inferred and item.source_kind == SourceKind.COMMIT
    return item.quote if from_commit and item.quote else item.content


def item_of(text: str) -> Statement:
    return Statement.of(" ".join(_PROMISING.sub("", _first_sentence(text)).split()))


def evidence_of(text: str) -> Statement:
    """A commit's subject, or an entry's first sentence: what it says that it is about."""
    subject = text[:_CHARACTERS].strip().partition("\n")[0]
    return Statement.of(_CHANGE_TYPE.sub("", _first_sentence(subject)).strip(" :!"))


def may_finish(item: Statement, evidence: Statement) -> bool:
    return (
        len(set(item.content).intersection(evidence.content)) >= _FEWEST_WORDS
        and share(item.content, evidence.content) >= _SHARE_OF_THE_ITEM
        and share(evidence.content, item.content) >= _SHARE_OF_THE_EVIDENCE
        and is_english(item.text)
        and is_english(evidence.text)
    )


def finishing_features(item: Statement, evidence: Statement, inference: Inference) -> Features:
    covered = share(item.content, evidence.content)
    explained = share(evidence.content, item.content)
    features = {
        "item covered": covered,
        "whole item covered": covered == 1,
        "evidence explained": explained,
        "each has words of its own": covered < 1 and explained < 1,
        "action kept": share(item.content[:1], evidence.content),
        "action known": share(evidence.content[:1], item.content),
        "numbers lost": not item.numbers <= evidence.numbers,
        "question": "?" in evidence.text,
        "undoing differs": item.has("undoing") != evidence.has("undoing"),
        **{
            cue: evidence.has(cue) and not item.has(cue)
            for cue in ("unfinished", "doubt", "negation", "fixing")
        },
    }
    reading = reading_features(inference.read(evidence.text, item.text))
    return {name: float(value) for name, value in features.items()} | reading


def items_with_evidence(
    transaction: VaultTransaction, project: int | None, new: Sequence[int]
) -> list[tuple[StoredRow, StoredRow]]:
    """Open items, each with a later row that has its words. One of the two is new."""
    in_project = rows.c.project == project
    opening = select(rows.c.id, func.left(rows.c.content, _CHARACTERS))
    found = transaction.execute(
        select(rows.c.id, func.left(_promise, _CHARACTERS)).where(in_project, _is_item)
    )
    items = {row: item_of(text) for row, text in found}
    if not items:
        return []

    def evidence_among(ids: Sequence[int]) -> dict[int, Statement]:
        found = transaction.execute(opening.where(rows.c.id == func.any(list(ids)), _is_evidence))
        return {row: evidence_of(text) for row, text in found}

    pairs = set(_matches(items, evidence_among(new)))
    for item in load_rows(transaction, [row for row in new if row in items]):
        later = [in_project, rows.c.occurred_at >= _second(item)]
        alike = Words(transaction, query_terms(items[item.id].text)).search(transaction, later)
        pairs.update(_matches({item.id: items[item.id]}, evidence_among(list(alike))))
    loaded = {row.id: row for row in load_rows(transaction, {row for own in pairs for row in own})}
    return [
        (loaded[item], loaded[evidence])
        for item, evidence in sorted(pairs)
        if _follows(loaded[item], loaded[evidence])
    ]


def _matches(
    items: dict[int, Statement], evidence: dict[int, Statement]
) -> Iterator[tuple[int, int]]:
    items_with: dict[str, list[int]] = defaultdict(list)
    for row, item in items.items() if evidence else ():
        for word in set(item.content):
            items_with[word].append(row)
    for row, said in evidence.items():
        shared = Counter(item for word in set(said.content) for item in items_with[word])
        for item_row, count in shared.items():
            if count >= _FEWEST_WORDS and may_finish(items[item_row], said):
                yield item_row, row


def _follows(item: StoredRow, evidence: StoredRow) -> bool:
    if item.inferred and evidence.occurred_at - item.occurred_at > _LIFE_OF_A_FINDING:
        return False
    own_source = item.source is not None and item.source == evidence.source
    return not own_source and (_second(item), item.id) < (_second(evidence), evidence.id)


def _second(row: StoredRow) -> datetime:
    """Git knows no finer time."""
    return row.occurred_at.replace(microsecond=0)


def _first_sentence(text: str) -> str:
    spans = sentence_spans(text[:_CHARACTERS])
    return text[slice(*spans[0])] if spans else ""
