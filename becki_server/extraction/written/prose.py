"""The sentences that a text's author wrote, without code and what tools and templates added."""

import re
from dataclasses import dataclass, replace

from becki_server.extraction.written.features import bare_sentence
from becki_server.language.sentences import BULLET, sentence_spans

_TEXT_CHARACTERS = 12_000
_SENTENCE_CHARACTERS = 600

_MARKUP = r"""
      ^[ \t]*+(?P<fence>```|~~~)(?s:.*?)(?:(?P=fence)|\Z)
    | <!--(?s:.*?)(?:-->|\Z)
    | <details>(?s:.*?)(?:</details>|\Z)
    # Indented code, and its continuation.
    | (?:(?<=\n\n)|(?<=\n\r\n)|(?<=:\n)|(?<=:\r\n))
      (?:\ {4}|\t)[ \t]*+(?![-*+]\ |\d+[.)]\ ).*(?:\n(?:\ {4}|\t).*)*
    # Check boxes, with the lines that they run on to.
    | ^[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]++\[.\](?!\().*(?:\n[ \t]++(?![-*+]\ |\d+[.)]\ )\S.*)*
    # Quotations, tables, headings, comments, shell lines and footnotes' addresses.
    | ^[ \t]*+(?:[>|]|\#++(?!\w)|\$\ |//|/\*|\[\^?\w{1,30}\]:?\ https?:).*
    | ~~[^~\n]{1,600}~~
    | \[forgotten\]
"""
_NOT_PROSE = re.compile(_MARKUP, re.MULTILINE | re.VERBOSE)
_NOT_PROSE_IN_COMMIT = re.compile(
    _MARKUP
    + r"""
    # What follows these is another project's changelog, or a patch.
    | ^(?:(?:Bumps|Updates)\ (?:\[|`|the\ \S+\ group\b|\S+\ from\ v?\d)
         |Updates\ the\ requirements\ on\b|This\ PR\ contains\ the\ following\ updates
         |updated-dependencies:|diff\ --git\ )(?s:.*)
    | \AMerge(?:d)?\ (?:pull\ request|(?:remote-tracking\ )?branch|tag|commit|in|\S+\ into)\b.*
    | ^Conflicts:(?:\r?\n[ \t].*)*
    | ^[ \t]*+(?i:[a-z]++(?:-[a-z]++)*-(?:by|to|id|on|with|also|url)|cc):\ .*
    | ^[ \t]*+(?i:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see|bug|issue|link):?
      \ (?:https?://|\#|[A-Z]+-\d)\S*+[ \t\r]*+$
    | ^\W{0,4}(?:Generated\ with\ |cherry\ picked\ from\ commit\ |git-svn-id:).*
    """,
    re.MULTILINE | re.VERBOSE,
)
_SECRET_PLACEHOLDER = re.compile(r"\[secret removed:[^\]]{0,80}\]")
_BULLET = re.compile(rf"\A{BULLET}\s+")
_PULL_REQUEST = re.compile(r"\(#\d++\)")
_ISSUE_NUMBERS = re.compile(
    r" ?[(\[](?:(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see):? )?"
    r"#\d++(?:,? #\d++){0,9}[)\]](?!\()",
    re.IGNORECASE,
)
_REVERT_NOTICE = re.compile(
    r"This reverts commit \w+(?:, reversing changes made to \w+)?\.?", re.IGNORECASE
)
_REVERT = re.compile(
    r"\A(?:\S+: )?(?:partial(?:ly)? )?(?:revert|undo|back(?:ed)? out|roll(?:ed)? ?back)"
    r"|^This (?:partially )?reverts\b",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    text: str
    """On one line, without its bullet."""
    is_subject: bool
    is_bullet: bool
    adjoins_previous: bool
    """Whether one quote may hold both this sentence and the one before."""
    opens_paragraph: bool
    is_squashed: bool = False
    """Whether it tells of one step of a squashed branch, which a later step may have undone."""


def is_revert(message: str) -> bool:
    return _REVERT.search(message[:_TEXT_CHARACTERS]) is not None


def commit_sentences(message: str) -> list[Sentence]:
    """Without those that repeat the subject, as a squashed branch's list of commits does."""
    subject = message.partition("\n")[0]
    sentences = _sentences(message, _NOT_PROSE_IN_COMMIT, subject_end=len(subject))
    starred = [each for each in sentences if each.is_bullet and message[each.start] == "*"]
    steps = [each.start for each in starred if each.opens_paragraph]
    is_squash = len(steps) > 1 and _PULL_REQUEST.search(subject) is not None
    gist = _gist(subject[:_SENTENCE_CHARACTERS])
    kept: list[Sentence] = []
    in_side_step = follows_gap = False
    for sentence in sentences:
        repeats = not sentence.is_subject and _gist(sentence.text) == gist
        is_step = is_squash and sentence.start in steps
        if is_step:
            # The prose under the first step tells of the whole change.
            in_side_step = not repeats and sentence.start != steps[0]
        if not repeats:
            adjoins = sentence.adjoins_previous and not follows_gap
            is_squashed = is_step or in_side_step
            kept.append(replace(sentence, adjoins_previous=adjoins, is_squashed=is_squashed))
        follows_gap = repeats
    return kept


def markdown_sentences(text: str) -> list[Sentence]:
    return _sentences(text, _NOT_PROSE, subject_end=0)


def _gist(text: str) -> str:
    return bare_sentence(without_issue_numbers(text)).rstrip(".").casefold()


def without_issue_numbers(text: str) -> str:
    return _ISSUE_NUMBERS.sub("", text)


def _sentences(text: str, not_prose: re.Pattern[str], subject_end: int) -> list[Sentence]:
    # Blanking keeps every offset, and line breaks keep sentences from joining across a gap.
    prose = not_prose.sub(lambda match: "\n" * len(match[0]), text[:_TEXT_CHARACTERS])
    spans = sentence_spans(prose)
    if len(text) > _TEXT_CHARACTERS:
        spans = spans[:-1]
    sentences: list[Sentence] = []
    previous_end: int | None = None
    for start, end in spans:
        line = " ".join(_SECRET_PLACEHOLDER.sub("", prose[start:end]).split())
        if _REVERT_NOTICE.fullmatch(line):
            continue
        if not line or len(line) > _SENTENCE_CHARACTERS:
            previous_end = None
            continue
        gap = slice(previous_end or start, start)
        sentences.append(
            Sentence(
                start,
                end,
                text=_BULLET.sub("", line),
                is_subject=start < subject_end,
                is_bullet=_BULLET.match(line) is not None,
                adjoins_previous=previous_end is not None and prose[gap] == text[gap],
                opens_paragraph=previous_end is None or prose[gap].count("\n") > 1,
            )
        )
        previous_end = end
    return sentences
