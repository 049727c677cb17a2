"""Finds the decisions, dead ends, commitments and open loops in a commit message."""

import re
from collections.abc import Iterator, Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.written.commit_features import commit_features
from becki_server.extraction.written.cues import cues_in
from becki_server.extraction.written.declarations import promise_candidate
from becki_server.extraction.written.features import meant_words
from becki_server.extraction.written.judging import Candidate, Verdict, is_statement, judge
from becki_server.extraction.written.needed_chances import needed_chances
from becki_server.extraction.written.prose import Sentence, commit_sentences
from becki_server.extraction.written.reverts import find_reverted, reverts_no_failure
from becki_server.extraction.written.wording import word_finding
from becki_server.language.embedder import Embedder
from becki_server.language.english import english_among

_MOST_SENTENCES = 6
# "Switch to the new runner" names nothing.
_TO_NO_NAME = re.compile(r"\bto (?:the|an?) [a-z]")
_NAMES_A_CHOICE = frozenset(
    "decided chose over instead favour from_to replace withdraw scope policy".split()  # noqa: SIM905
)


def find_in_commit(message: str, embedder: Embedder) -> list[Finding]:
    """At most one finding of each kind, in the message's order. Quotes may share the subject."""
    sentences = commit_sentences(message)
    reverted = find_reverted(message, sentences)
    carriers: dict[int, Verdict] = {}
    kinds = {Kind.DEAD_END} if reverted or reverts_no_failure(message, sentences) else set()
    candidates = _candidates(message, sentences, embedder)
    for verdict in judge(candidates, embedder, _MOST_SENTENCES):
        if verdict.number not in carriers and verdict.kind not in kinds:
            carriers[verdict.number] = verdict
            kinds.add(verdict.kind)
    worded = (word_finding(message, sentences, carriers[own], carriers) for own in sorted(carriers))
    return [finding for finding in (reverted, *worded) if finding and _says_enough(finding)]


def _says_enough(finding: Finding) -> bool:
    """A subject with neither a reason nor an alternative records a change, and no decision."""
    is_bare = finding.kind == Kind.DECISION and not finding.why and "\n" not in finding.quote
    if not is_bare:
        return True
    cues = set(cues_in(meant_words(finding.quote)))
    return bool(cues & _NAMES_A_CHOICE) or (
        "switch" in cues and not _TO_NO_NAME.search(finding.quote)
    )


def _candidates(
    message: str, sentences: Sequence[Sentence], embedder: Embedder
) -> Iterator[Candidate]:
    is_english = english_among(message)
    features = commit_features(message, sentences)
    for number, sentence in enumerate(sentences):
        needed = needed_chances(sentences, number, features[number])
        if needed and is_statement(sentence.text) and is_english(sentence.text):
            promised = promise_candidate(number, sentence.text, embedder)
            yield promised or Candidate(number, sentence.text, features[number], needed)
