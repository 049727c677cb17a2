"""A revert that says why is a dead end, whatever its wording."""

import re

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.prose import commit_sentences

_NOTICE = re.compile(r"^This reverts commit [0-9a-f]{7}|\ARevert \"", re.MULTILINE)
# Undoing a revert takes the change up again.
_REAPPLIED = re.compile(r'\A(?:Revert "Revert "(?!Revert ")|Reapply "(?!Revert "))')
_NOTICE_OF_A_FORGE = re.compile(r"(?:this )?reverts \S+\Z|original \w+ description", re.IGNORECASE)
_FEWEST_WORDS = 2
_SENTENCES_OF_REASON = 2


def find_reverted(message: str) -> Finding | None:
    if not _NOTICE.search(message) or _REAPPLIED.match(message):
        return None
    subject = message.partition("\n")[0]
    reasons = [
        sentence
        for sentence in commit_sentences(message)
        if not sentence.is_subject
        and len(sentence.text.split()) >= _FEWEST_WORDS
        and not _NOTICE_OF_A_FORGE.match(sentence.text)
    ][:_SENTENCES_OF_REASON]
    if not reasons:
        return None
    if reasons[-1].opens_paragraph or not reasons[-1].adjoins_previous:
        reasons = reasons[:1]
    why = " ".join(sentence.text for sentence in reasons)
    content = f"{subject.rstrip('. ')}. {why}"
    return Finding(Kind.DEAD_END, message[: reasons[-1].end], content, why)
