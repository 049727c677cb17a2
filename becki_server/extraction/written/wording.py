"""Words a finding from the sentence that carries it and the others that it needs to read alone."""

import re
from collections.abc import Collection, Sequence
from operator import attrgetter

from becki_core.model.kinds import Kind
from becki_core.model.note_names import with_labels
from becki_server.extraction.finding import Finding
from becki_server.extraction.written.grounds import grounds_for
from becki_server.extraction.written.judging import Verdict
from becki_server.extraction.written.prose import Sentence, without_issue_numbers
from becki_server.extraction.written.reasons import GIVES_REASON, claim_and_reason, with_full_stop
from becki_server.vault.tombstones import FORGOTTEN

_LEANS_BACK = re.compile(
    r"(?:(?:for now|unfortunately|however),? )?"
    r"(?:this(?! (?:commit|patch|pr|change)\b)|that|it(?! is| was decided|['’]s)|these|those|they"
    r"|instead(?! of)|so|but|therefore|hence|thus|however)\b"
    r"|(?:\S+ ){1,7}(?:it|this|that|them|these|those|so|there)"
    r"(?:[,.]|\Z| (?:in|for|by|once|when|after|later|until|up|out|soon|but|and|is|properly)\b)"
    r"|will \w+ (?:by|in|on|once|when|after|later|tomorrow|next)\b",
    re.IGNORECASE,
)
# In a commit, only a sentence of such a form, with nothing that points elsewhere, names its topic.
_SELF_CONTAINED = re.compile(
    r"(?:(?:we|i)(?:['’]ve| have)? (?:decided|chose|tried)|tried|(?:todo|fixme):"
    r"|(?:\w+ ){1,2}will .{10,200} by)(?!\w)",
    re.IGNORECASE,
)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:it|this|that|these|those|them|here|there|also|other|both"
    r"|same|just|only|one|instead(?! of))\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r",? (?:because|since|but|as) ")
_BARE_ATTEMPT = re.compile(r"(?:(?:we|i) )?(?:\w+ )?tried [^,;:]{1,80}\Z", re.IGNORECASE)
_HAS_OUTCOME = re.compile(r" (?:but|and|because|without) ")
_CLUTTER = re.compile(r"\*\*| \[\^?\d\d?\](?=[ .,]|\Z)")
_CHANGE_TYPE = re.compile(
    r"\A(?:fix|feat|chore|refactor|perf|style)(?:\((?P<area>[^()]{1,40})\))?!?: (?=\S)"
)
_WORDS_THAT_NAME_A_TOPIC = 6
_QUOTE_CHARACTERS = 2_500


def word_finding(
    text: str, sentences: Sequence[Sentence], verdict: Verdict, taken: Collection[int]
) -> Finding | None:
    """`taken` numbers the sentences that carry findings. None if it cannot read alone."""
    number, kind = verdict.number, verdict.kind
    sentence = sentences[number]
    lead = _lead(sentences, number)
    if lead is None:
        return None
    claim, why = claim_and_reason(kind, _plain(sentence.text))
    rest = [] if number + 1 in taken else list(sentences[number + 1 : number + 2])
    ending: list[Sentence] = []
    reason: list[Sentence] = []
    if rest and _leads_into(sentence, rest[0]):
        ending = rest
    elif rest and kind == Kind.DEAD_END and tells_outcome(sentence.text, rest[0]):
        ending = reason = rest
    elif why is None and rest and kind in (Kind.DECISION, Kind.DEAD_END) and _explains(rest[0]):
        reason = rest
    elif why is None and _takes_grounds(sentences, sentence, kind):
        reason = [each for each in _grounds(sentences, number, taken) if each not in lead]
    quote = quote_of(text, sorted([*lead, sentence, *ending, *reason], key=attrgetter("start")))
    if quote is None:
        return None
    opening = joined(lead)
    content = " ".join(filter(None, (opening and with_full_stop(opening), claim, joined(ending))))
    return Finding(kind, quote, content, joined(reason) or why, verdict.owner)


def tells_outcome(attempt: str, following: Sentence) -> bool:
    is_bare = _BARE_ATTEMPT.match(attempt) and not _HAS_OUTCOME.search(attempt)
    return bool(is_bare) and _runs_on(following)


def joined(sentences: Sequence[Sentence]) -> str:
    texts = [text for sentence in sentences if (text := _plain(sentence.text)).strip(".")]
    return " ".join([*map(with_full_stop, texts[:-1]), *texts[-1:]])


def quote_of(text: str, sentences: Sequence[Sentence]) -> str | None:
    """From the first to the last, unless that is long or spans something forgotten."""
    quote = text[sentences[0].start : sentences[-1].end]
    return None if len(quote) > _QUOTE_CHARACTERS or FORGOTTEN in quote else quote


def _lead(sentences: Sequence[Sentence], number: int) -> list[Sentence] | None:
    """The sentences to put first: a commit's subject, and the one that a pronoun points to."""
    sentence = sentences[number]
    subject = [each for each in sentences[:number] if each.is_subject]
    if sentence.is_subject:
        return subject
    leans = _LEANS_BACK.match(sentence.text) is not None
    has_previous = number > len(subject) and sentence.adjoins_previous and not sentence.is_bullet
    previous = [sentences[number - 1]] if leans and has_previous else []
    claim = _CLAUSE_END.split(sentence.text, maxsplit=1)[0]
    stands_alone = _SELF_CONTAINED.match(sentence.text) and not _POINTS_ELSEWHERE.search(claim)
    if subject and not stands_alone:
        return subject + previous
    is_adrift = leans and not previous and not stands_alone
    return None if is_adrift and len(claim.split()) < _WORDS_THAT_NAME_A_TOPIC else previous


def _takes_grounds(sentences: Sequence[Sentence], sentence: Sentence, kind: Kind) -> bool:
    if sentence.is_subject:
        return kind != Kind.COMMITMENT
    is_commit = sentences[0].is_subject
    return is_commit and kind == Kind.DECISION


def _leads_into(sentence: Sentence, following: Sentence) -> bool:
    return sentence.text.endswith(":") and (following.adjoins_previous or following.is_bullet)


def _runs_on(following: Sentence) -> bool:
    return following.adjoins_previous and not following.is_bullet and not following.opens_paragraph


def _explains(following: Sentence) -> bool:
    is_near = _runs_on(following) or following.is_subject
    return is_near and GIVES_REASON.match(following.text) is not None


def _grounds(sentences: Sequence[Sentence], number: int, taken: Collection[int]) -> list[Sentence]:
    """The sentence that explains `number`, after the one that its pronoun points to."""
    own = grounds_for(sentences, number)
    if own is None or own in taken:
        return []
    sentence, previous = sentences[own], sentences[own - 1]
    has_topic = own - 1 > number and _runs_on(sentence) and not previous.is_subject
    return [previous, sentence] if has_topic and _LEANS_BACK.match(sentence.text) else [sentence]


def _plain(text: str) -> str:
    text = _CLUTTER.sub("", without_issue_numbers(with_labels(text)))
    return _CHANGE_TYPE.sub(lambda label: f"{label['area']}: " if label["area"] else "", text)
