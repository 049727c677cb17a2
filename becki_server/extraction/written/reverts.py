"""A revert that says why is a dead end, whatever its wording. So is one of a dependency."""

import re
from collections.abc import Sequence

from becki_core.model.guard.dependencies import DEPENDENCY_TAG
from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.written.prose import Sentence, commit_sentences, is_revert
from becki_server.extraction.written.wording import joined, quote_of
from becki_server.language.english import is_english

# Further down, git's notice tells of one step among those that were squashed into this commit.
_NOTICE = re.compile(
    r'Revert "|.*+\s++This reverts commit [0-9a-f]{7}'
    r"|(?i:(?:\S++ )?revert)(?s:.{0,2000}?)\nThis reverts commit [0-9a-f]{7}"
)
# Undoing a revert takes the change up again.
_REAPPLIED = re.compile(r'\A(?:Revert "Revert "(?!Revert ")|Reapply "(?!Revert "))')
_NO_REASON = re.compile(
    r"(?:this )?(?:\w+ )?reverts (?:commits? |most of commit )?[^\s,]+(?: \S+){0,3}\Z"
    r"|original \w+ description|(?:see|fixes|closes|refs?|/?cc|reason for revert:? <)\b|\S+\Z"
    r"|.{0,200}[:,]\Z|reverts? \S+\Z",
    re.IGNORECASE,
)
# Nothing failed: the change was a slip, or has served its turn.
_NO_FAILURE = re.compile(
    r"\b(?:accident\w*|by mistake|wrong branch|(?:not|\w+n't) mean|too (?:early|soon)|premature\w*"
    r"|no longer (?:need|necessary|required|relevant)\w*|(?:need|necessary)\w*(?: \w+)? any ?more"
    r"|now that|(?:has|have) (?:now )?been (?:fixed|resolved|released)|(?:is|are) (?:now )?fixed"
    r"|was (?:only |just )?(?:a )?temporar\w+|already (?:released|merged|fixed|done))\b",
    re.IGNORECASE,
)
_SENTENCES_OF_REASON = 2
_SUBJECT_CHARACTERS = 500


def reverts_no_failure(message: str, sentences: Sequence[Sentence]) -> bool:
    body = (sentence.text for sentence in sentences if not sentence.is_subject)
    return is_revert(message) and _NO_FAILURE.search(next(body, "")) is not None


def find_reverted(message: str, sentences: Sequence[Sentence]) -> Finding | None:
    if not _NOTICE.match(message) or _REAPPLIED.match(message):
        return None
    subject = [sentence for sentence in sentences if sentence.is_subject]
    reasons = [
        sentence
        for sentence in sentences
        if not sentence.is_subject and not _NO_REASON.match(sentence.text)
    ][:_SENTENCES_OF_REASON]
    if not subject or not reasons:
        return None
    if reasons[-1].opens_paragraph or not reasons[-1].adjoins_previous:
        reasons = reasons[:1]
    why, quote = joined(reasons), quote_of(message, [*subject, *reasons])
    if quote is None or _NO_FAILURE.search(why) or not is_english(why):
        return None
    return Finding(Kind.DEAD_END, quote, joined([*subject, *reasons]), why)


def find_reverted_dependency(
    message: str, tags: Sequence[str], found: Sequence[Finding]
) -> list[Finding]:
    """Even with no reason: whoever adds it again should know that it was tried."""
    if not any(tag.startswith(DEPENDENCY_TAG) for tag in tags) or _REAPPLIED.match(message):
        return []
    is_told = any(own.kind == Kind.DEAD_END for own in found)
    if is_told or reverts_no_failure(message, commit_sentences(message)):
        return []
    subject = message.partition("\n")[0][:_SUBJECT_CHARACTERS]
    return [Finding(Kind.DEAD_END, subject, subject, None)]
