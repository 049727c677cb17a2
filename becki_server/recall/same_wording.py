"""Whether two rows say the same in nearly the same words."""

from dataclasses import dataclass

from becki_core.model.english import stem
from becki_core.model.kinds import TASK_KINDS, Kind
from becki_core.model.terms import is_stop_term, term_spans
from becki_server.vault.rows import StoredRow

_READ = 600
_LEAST_SHARED = 0.6
_DENIALS = frozenset(
    """no nor not never without stop avoid arent cannot cant didnt doesnt dont isnt shouldnt
    wont""".split()  # noqa: SIM905
)
_ASIDES = frozenset(map(stem, ("agreed", "decided", "decision", "let", "now", "okay", "going")))


@dataclass(frozen=True)
class Wording:
    row: StoredRow
    terms: tuple[str, ...]

    @classmethod
    def of(cls, row: StoredRow) -> "Wording":
        said = row.content[:_READ].partition("\n\n")[0] if row.is_passage else row.content[:_READ]
        terms = (term for term, _ in term_spans(f"{row.title or ''} {said}"))
        return cls(row, tuple(filter(_is_telling, terms)))

    def repeats(self, other: "Wording") -> bool:
        """One has all the other's words in their order, and adds no denial and no number."""
        shorter, longer = sorted((self.terms, other.terms), key=len)
        if not shorter or len(shorter) < _LEAST_SHARED * len(longer):
            return False
        unmatched = iter(longer)
        if not all(term in unmatched for term in shorter):
            return False
        added = set(longer) - set(shorter)
        if added & _DENIALS or any(character.isdigit() for term in added for character in term):
            return False
        # One more word may be the whole point of stating another: "... in staging".
        is_derived = self.row.source is not None or other.row.source is not None
        return (is_derived or not added) and _are_alike(self.row, other.row)


def _is_telling(term: str) -> bool:
    return term in _DENIALS or not (is_stop_term(term) or term in _ASIDES)


def _are_alike(one: StoredRow, other: StoredRow) -> bool:
    """Whether the same words would mean the same in both."""
    fields = ("project", "recipient", "due", "owner")
    pairs = ((getattr(one, name), getattr(other, name)) for name in fields)
    if any(own and theirs and own != theirs for own, theirs in pairs):
        return False
    if one.disputed_by == other.public_id or other.disputed_by == one.public_id:
        return False
    return one.is_passage or other.is_passage or _sense(one.kind) == _sense(other.kind)


def _sense(kind: str) -> str:
    if kind in TASK_KINDS:
        return Kind.COMMITMENT
    return kind if kind in (Kind.DEAD_END, Kind.MESSAGE) else Kind.FACT
