"""Says which kind, if any, each sentence is.

Wording alone shortlists sentences, so that most texts cost no embedding. Meaning then decides.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from becki_core.model.kinds import Kind
from becki_server.extraction.written.features import Features, bare_sentence
from becki_server.extraction.written.heads import Chances, fitted_heads
from becki_server.language.embedder import Embedder

# The share of the needed chance that wording must reach for a sentence to be embedded.
_SHORTLIST_SHARE = 0.35
_EMBEDDED_CHARACTERS = 300
_MORE_BY_WORDING_ALONE = 0.05
_FEWEST_WORDS = 3
_MUSING = re.compile(
    r"\A(?:maybe|perhaps|what if|how about|i wonder|suppose|imagine)\b"
    r"|\A(?!open question:).*\?\W*\Z",
    re.IGNORECASE,
)


class Candidate(NamedTuple):
    number: int
    text: str
    features: Features
    # The kinds that it may be, each with the chance that it must reach.
    needed: Mapping[Kind, float]
    owner: str | None = None


class Verdict(NamedTuple):
    number: int
    kind: Kind
    chance: float
    owner: str | None


def is_statement(sentence: str) -> bool:
    text = bare_sentence(sentence)
    return len(text.split()) >= _FEWEST_WORDS and not _MUSING.match(text)


def embedded_text(sentence: str) -> str:
    return bare_sentence(sentence)[:_EMBEDDED_CHARACTERS]


def judge(candidates: Iterable[Candidate], embedder: Embedder, most: int) -> list[Verdict]:
    """Likeliest first, for at most `most` sentences. A sentence may be of several kinds."""
    heads = fitted_heads()
    scored = [(each, heads.by_wording(each.features)) for each in candidates]
    scored = sorted(scored, key=lambda pair: -_share(*pair))[:most]
    margin = _MORE_BY_WORDING_ALONE
    if embedder.name == heads.embedder_name:
        shortlist = [each for each, chances in scored if _share(each, chances) >= _SHORTLIST_SHARE]
        texts = [embedded_text(each.text) for each in shortlist]
        vectors = list(embedder.embed_passages(texts)) if texts else []
        scored = [
            (each, heads.by_meaning(each.features, vector))
            for each, vector in zip(shortlist, vectors, strict=True)
        ]
        margin = 0
    verdicts = [
        Verdict(each.number, kind, chances[kind], each.owner)
        for each, chances in scored
        for kind, needed in each.needed.items()
        if chances[kind] >= needed + margin
    ]
    return sorted(verdicts, key=lambda verdict: -verdict.chance)


def _share(candidate: Candidate, chances: Chances) -> float:
    return max(chances[kind] / needed for kind, needed in candidate.needed.items())
