"""Judges an entry against its earlier neighbours: which one it replaces, and which it repeats."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from becki_core.model.kinds import TASK_KINDS, Kind, SourceKind
from becki_core.model.proposals import ProposalType
from becki_server.language.english import is_english
from becki_server.language.inference import Inference
from becki_server.language.paraphrase import Paraphrase
from becki_server.language.sentences import chunk_spans
from becki_server.review.judges import reasons
from becki_server.review.judges.heads import fitted_heads
from becki_server.review.judges.records import Record, likest_earlier, record_features
from becki_server.review.judges.shelf import Shelf
from becki_server.review.judges.statements import chance_of_repeat, contenders, replacing_features
from becki_server.review.suggestion import Suggestion
from becki_server.vault.rows import StoredRow, searchable_text

LEAST_FOR_STATEMENTS = 0.38
LEAST_FOR_RECORDS = 0.14
# Two findings in a long history are often on one topic, and seldom at odds.
_LEAST_FOR_FINDINGS = 0.75
_LEAST_FOR_REPEATS = 0.7
_LIKELIHOOD_OF_EXACT_REPEATS = 0.95
# What the user stated is asked about before what was inferred.
_WEIGHT_OF_FINDINGS = 0.7
_STATEMENT_CHARACTERS = 240
_RECORD_CHARACTERS = 1_200


@dataclass(frozen=True)
class StandingJudge:
    shelf: Shelf
    rows: Mapping[int, StoredRow]
    paraphrase: Paraphrase
    inference: Inference

    def judge(self, newer: StoredRow, new: Collection[int]) -> list[Suggestion]:
        """Its likeliest suggestion of each type, if one of the two rows is new."""
        earlier = [self.rows[row] for row in self.shelf.earlier(newer.id)]
        earlier = [older for older in earlier if may_stand_for(newer, older)]
        found = [
            Suggestion(
                ProposalType.MERGE,
                older,
                newer,
                _LIKELIHOOD_OF_EXACT_REPEATS * weight(older),
                reasons.REPEATED_EXACTLY,
            )
            for older in earlier
            if _may_merge(older, newer) and _exact_words(older) == _exact_words(newer)
        ]
        if not found and is_english(_claim(newer)):
            earlier = [older for older in earlier if is_english(_claim(older))]
            found += self._records(earlier, newer)
            found += self._statements(earlier, newer, new)
        by_likelihood = sorted(found, key=lambda own: (own.likelihood, own.older.id))
        best = {own.type: own for own in by_likelihood}
        return [own for own in best.values() if newer.id in new or own.older.id in new]

    def _records(self, earlier: list[StoredRow], newer: StoredRow) -> Iterator[Suggestion]:
        likest = likest_earlier(self.shelf, newer.id)
        for older in earlier:
            if older.id in likest and _are_records(older, newer) and _may_replace(older, newer):
                old, new = _record(older), _record(newer)
                features = record_features(old, new, self.shelf, self.paraphrase)
                chance = fitted_heads()["record"].chance(features)
                if chance >= LEAST_FOR_RECORDS:
                    # The head is fitted on links, and projects leave most successors unlinked.
                    likelihood = chance**0.5 * weight(older)
                    days = (newer.occurred_at - older.occurred_at).days
                    reason = reasons.revisited(old.title, new.text, days)
                    yield Suggestion(ProposalType.SUPERSEDE, older, newer, likelihood, reason)

    def _statements(
        self, earlier: list[StoredRow], newer: StoredRow, new: Collection[int]
    ) -> Iterator[Suggestion]:
        earlier = [older for older in earlier if not _are_records(older, newer)]
        simultaneous = [older for older in earlier if older.occurred_at == newer.occurred_at]
        before = [older for older in earlier if older.occurred_at < newer.occurred_at]
        claim = _claim(newer)
        likely = [
            (group[place], same_matter)
            for group in (before, simultaneous)
            for place, features in contenders(claim, list(map(_claim, group)), self.paraphrase)
            if (same_matter := fitted_heads()["matter"].chance(features))
            >= _least(group[place], newer)
        ]
        if newer.id in new or any(older.id in new for older, _ in likely):
            for older, same_matter in likely:
                yield from self._read_together(older, newer, same_matter)

    def _read_together(
        self, older: StoredRow, newer: StoredRow, same_matter: float
    ) -> Iterator[Suggestion]:
        old, new = _claim(older), _claim(newer)
        may_repeat = _may_merge(older, newer) and not (_is_long(older) or _is_long(newer))
        if not may_repeat and not _may_replace(older, newer):
            return
        reading = self.inference.read(old, new)
        repeats = chance_of_repeat(old, new, reading, self.inference) if may_repeat else 0.0
        if repeats >= _LEAST_FOR_REPEATS:
            likelihood = repeats * _LIKELIHOOD_OF_EXACT_REPEATS * weight(older)
            yield Suggestion(ProposalType.MERGE, older, newer, likelihood, reasons.REPEATED)
        elif _may_replace(older, newer):
            features = replacing_features(old, new, reading, self.paraphrase)
            chance = fitted_heads()["replacing"].chance(features)
            if chance * same_matter >= _least(older, newer):
                likelihood = chance * same_matter * weight(older)
                reason = reasons.contradicted(old, new)
                yield Suggestion(ProposalType.SUPERSEDE, older, newer, likelihood, reason)


def may_stand_for(newer: StoredRow, older: StoredRow) -> bool:
    """Work on a branch may never be merged, and only the user speaks for a preference."""
    if newer.branch and newer.branch != older.branch:
        return False
    return older.kind != Kind.PREFERENCE or not newer.inferred


def weight(older: StoredRow) -> float:
    return _WEIGHT_OF_FINDINGS if older.inferred else 1.0


def _least(older: StoredRow, newer: StoredRow) -> float:
    return _LEAST_FOR_FINDINGS if older.inferred and newer.inferred else LEAST_FOR_STATEMENTS


def _may_replace(older: StoredRow, newer: StoredRow) -> bool:
    # Of two that bear the same time, nothing tells which is the last word.
    in_order = older.occurred_at < newer.occurred_at
    return in_order and older.kind not in (Kind.DEAD_END, *TASK_KINDS)


def _may_merge(older: StoredRow, newer: StoredRow) -> bool:
    # Commits use the same words, such as "this is temporary", of different changes.
    from_commits = older.source_kind == newer.source_kind == SourceKind.COMMIT
    if from_commits and older.source_title != newer.source_title:
        return False
    if (older.kind == Kind.DEAD_END) != (newer.kind == Kind.DEAD_END):
        return False
    # Approving it would hide the reason.
    if older.why and not newer.why:
        return False
    return older.owner in (None, newer.owner) and older.due in (None, newer.due)


def _exact_words(row: StoredRow) -> list[str]:
    return searchable_text(row.title, row.content, None).casefold().rstrip(".。 ").split()


def _is_long(row: StoredRow) -> bool:
    return len(row.content) > _STATEMENT_CHARACTERS


def _are_records(older: StoredRow, newer: StoredRow) -> bool:
    if older.title and newer.title:
        return _is_long(older) or _is_long(newer)
    return all(_is_long(row) and not row.inferred for row in (older, newer))


def _record(row: StoredRow) -> Record:
    return Record(row.id, row.title or _claim(row), row.text[:_RECORD_CHARACTERS], row.occurred_at)


def _claim(row: StoredRow) -> str:
    """What it asserts, in a sentence or two."""
    if row.title and _is_long(row):
        return row.title
    text = row.content[: 2 * _STATEMENT_CHARACTERS]
    spans = chunk_spans(text, _STATEMENT_CHARACTERS)
    opening = " ".join(text[slice(*spans[0])].split()) if spans else ""
    return f"{row.title}: {opening}" if row.title and row.title not in opening else opening
