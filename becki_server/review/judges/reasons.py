"""The sentence that tells the user why a proposal was made."""

from becki_core.model.english import stem
from becki_core.model.kinds import Kind
from becki_server.review.judges.wording import Statement, plain_words
from becki_server.vault.rows import StoredRow

REPEATED_EXACTLY = "Both say the same, word for word."
REPEATED = "Both seem to say the same in other words."
REVERTED = "The commit that made this decision was reverted."

_MOST_WORDS = 3
_LONGEST_WORD = 30


def contradicted(older: str, newer: str) -> str:
    about = _shared_words(older, newer)
    if not about:
        return "The newer one seems to settle the same matter differently."
    return f"Both mention {about}, and the newer one seems to say otherwise."


def revisited(older_title: str, newer_text: str, days: int) -> str:
    about = _shared_words(older_title, newer_text)
    when = f", {days} days later" if days > 1 else ""
    return f"The newer one returns to the same subject{f' ({about})' if about else ''}{when}."


def finished(evidence: StoredRow) -> str:
    what = "commit" if evidence.kind == Kind.PASSAGE else "entry"
    where = ", on a branch that is not merged yet" if evidence.branch else ""
    return f"A later {what} seems to show that this is done{where}."


def _shared_words(first: str, second: str) -> str:
    shared = set(Statement.of(first).content).intersection(Statement.of(second).content)
    by_stem = {stem(word.lower()): word for word in plain_words(first)}
    words = [word for own, word in by_stem.items() if own in shared and len(word) <= _LONGEST_WORD]
    return ", ".join(f'"{word}"' for word in words[:_MOST_WORDS])
