"""Finds the decisions, dead ends, commitments and open loops in a commit message.

Wording alone shortlists sentences, so that most commits cost no embedding. Meaning then decides.
"""

import re
from collections.abc import Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.english import is_english
from becki_server.extraction.finding import Finding
from becki_server.extraction.prose import Sentence, commit_sentences, is_revert
from becki_server.extraction.reverts import find_reverted
from becki_server.extraction.sentence_features import bare_sentence, sentence_features
from becki_server.extraction.sentence_heads import Chances, fitted_heads
from becki_server.extraction.wording import word_finding
from becki_server.language.embedder import Embedder

_SHORTLIST_CHANCE = 0.1
_SHORTLIST_LENGTH = 6
_EMBEDDED_CHARACTERS = 300
_NEEDED_CHANCE = 0.6
_NEEDED_BY_WORDING_ALONE = 0.75

_FEWEST_WORDS = 3
_MUSING = re.compile(r"\A(?:maybe|perhaps|what if|how about|i wonder)\b|\?\W*\Z", re.IGNORECASE)


def find_in_commit(message: str, embedder: Embedder) -> list[Finding]:
    """At most one finding of each kind, in the message's order. No two quotes overlap."""
    sentences = commit_sentences(message)
    carriers = _carriers(_likely_kinds(sentences, embedder, in_revert=is_revert(message)))
    taken = set(carriers)
    findings = []
    for index, kind in sorted(carriers.items()):
        finding, quoted = word_finding(kind, message, sentences, index, taken)
        findings.append(finding)
        taken.update(quoted)
    if reverted := find_reverted(message):
        end = len(reverted.quote)
        later = (own for own in findings if message.find(own.quote, end) >= 0)
        return [reverted, *(own for own in later if own.kind != Kind.DEAD_END)]
    return findings


def _likely_kinds(
    sentences: Sequence[Sentence], embedder: Embedder, *, in_revert: bool
) -> dict[int, Chances]:
    """For each sentence's index, the kinds that it is likely enough to be."""
    heads = fitted_heads()
    features = {
        index: sentence_features(sentence.text, in_revert=in_revert)
        for index, sentence in enumerate(sentences)
        if _is_statement(sentence.text)
    }
    chances = {index: heads.by_wording(features[index]) for index in features}
    needed = _NEEDED_BY_WORDING_ALONE
    if embedder.name == heads.embedder_name:
        shortlist = _shortlist(chances)
        texts = [bare_sentence(sentences[index].text)[:_EMBEDDED_CHARACTERS] for index in shortlist]
        vectors = list(embedder.embed_passages(texts)) if texts else []
        chances = {
            index: heads.by_meaning(features[index], vector)
            for index, vector in zip(shortlist, vectors, strict=True)
        }
        needed = _NEEDED_CHANCE
    return {
        index: {kind: chance for kind, chance in by_kind.items() if chance >= needed}
        for index, by_kind in chances.items()
    }


def _is_statement(sentence: str) -> bool:
    text = bare_sentence(sentence)
    return len(text.split()) >= _FEWEST_WORDS and not _MUSING.search(text) and is_english(text)


def _shortlist(chances: dict[int, Chances]) -> list[int]:
    best = {index: max(by_kind.values()) for index, by_kind in chances.items()}
    ranked = sorted(best, key=lambda index: -best[index])
    return [index for index in ranked[:_SHORTLIST_LENGTH] if best[index] >= _SHORTLIST_CHANCE]


def _carriers(likely: dict[int, Chances]) -> dict[int, Kind]:
    """Pair sentences with kinds, likeliest first, using each of either once."""
    pairs = [(index, kind) for index in likely for kind in likely[index]]
    carriers: dict[int, Kind] = {}
    for index, kind in sorted(pairs, key=lambda pair: -likely[pair[0]][pair[1]]):
        if index not in carriers and kind not in carriers.values():
            carriers[index] = kind
    return carriers
