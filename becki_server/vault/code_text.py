"""What the indexes hold for a piece of code: its words, and a short text for its meaning.

Stored postings and vectors are made from these, so changing them means indexing again.
"""

import re
from collections import Counter
from collections.abc import Iterable

from becki_core.model.folding import fold
from becki_core.model.terms import MAX_TERM_LENGTH, index_terms, is_stop_term

# The tokenizer never makes a term that starts with one of these.
_NAMED, _IN_NAME = "=", "^"
TEST_TERM = "!test"
# About 60 tokens. A large repository has tens of thousands of functions to embed.
_MEANING_CHARACTERS = 300
_READ_CHARACTERS = 4_000
_LONGEST_WORD = 24
_WORD = re.compile(r"[^\W_]++")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_COMMENT = re.compile(r"(?://[/!]?|/\*++|\*++/?(?!\S)|#++(?![\[!\w])|--(?!\S)|<!--|\{#)")
_DOCSTRING = re.compile(r"[rRu]?(\"\"\"|''')")
_ATTRIBUTE = ("@", "#[")
_TEST_PATH = re.compile(
    r"(?i:(?:^|[/._-])(?:tests?|conftest|e2e|__mocks__)(?:[/._-]|$)|(?:^|/)spec/|[._]spec\.)"
    r"|[a-z]Tests?[./]"
)
_TAG = ("@", "```", ":param", ">>>")
# The words of the languages themselves, which say nothing about any one function.
_SYNTAX = frozenset(
    """
    async await bool boolean catch class cls const crate def dyn elif else err export extends false
    final fn func function impl int let mut new nil none null ok optional private protected pub
    public result return self static std str string struct true try typeof typing undefined unwrap
    usize var vec void
    """.split()  # noqa: SIM905
)


def code_terms(path: str, title: str | None, content: str) -> Counter[str]:
    """Its words; its name's words again, marked; and its name as a whole, in any spelling."""
    terms = index_terms(content) | Counter(index_terms(f"{path} {title or ''}").keys())
    if title:
        terms.update(in_name(index_terms(" ".join(plain_words(own_name(title))))))
        terms.update({name_term(own_name(title)), name_term(".".join(title.split(".")[-2:]))})
    if is_test(path, title):
        terms[TEST_TERM] = 1
    return terms


def is_test(path: str, title: str | None) -> bool:
    """Rust keeps its tests in the file that they test, in a module of their own."""
    return bool(_TEST_PATH.search(path) or {"test", "tests"} & set((title or "").split(".")[:-1]))


def name_term(name: str) -> str:
    """The same for `parse_args`, `parseArgs` and `parse args`."""
    return (_NAMED + "".join(_WORD.findall(fold(name)[0].casefold())))[:MAX_TERM_LENGTH]


def in_name(terms: Iterable[str]) -> list[str]:
    """The terms that find only code that has these words in its own name."""
    return [_IN_NAME + term for term in terms]


def own_name(title: str) -> str:
    """Without the class or the test suite around it."""
    last = title.rpartition(" > ")[2]
    return last if " " in last else last.rpartition(".")[2]


def code_meaning(
    path: str, title: str | None, content: str, size: int = _MEANING_CHARACTERS
) -> str:
    """Code as the models, which know only prose, can read it: name, summary, then its words."""
    file = path.rpartition("/")[2].partition(".")[0]
    heading = " ".join(dict.fromkeys(plain_words(f"{file} {title or ''}")))[-size // 2 :]
    summary, rest = _summary(content[:_READ_CHARACTERS].split("\n"))
    opening = f"{heading}: {summary[: size * 2 // 3]}".strip()
    said = {*plain_words(opening), *_SYNTAX}
    others = [
        word
        for word in dict.fromkeys(plain_words(rest))
        if word not in said and not is_stop_term(word) and 1 < len(word) <= _LONGEST_WORD
    ]
    whole = " ".join([opening, *others])
    return whole if len(whole) <= size else whole[:size].rsplit(" ", 1)[0]


def plain_words(code: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(_HUMP.sub(" ", code))]


def signature_line(lines: list[str]) -> int:
    """The first line that is neither a comment nor an attribute."""
    for number, line in enumerate(map(str.strip, lines)):
        if line and not (_COMMENT.match(line) or line.startswith(_ATTRIBUTE)):
            return number
    return 0


def _summary(lines: list[str]) -> tuple[str, str]:
    """The prose of the comment above it or of its docstring, and the code without that."""
    lines = [line.strip() for line in lines]
    head = signature_line(lines)
    comment = [line[mark.end() :] for line in lines[:head] if (mark := _COMMENT.match(line))]
    code = "\n".join(lines[head:])
    opening = _DOCSTRING.search(code)
    if opening and (not opening.start() or code[: opening.start()].endswith(":\n")):
        docstring, _, after = code[opening.end() :].partition(opening[1])
        comment, code = docstring.split("\n"), code[: opening.start()] + after
    prose = []
    for line in map(str.strip, comment):
        if line.startswith(_TAG):
            break
        prose.append(line.removesuffix("*/").replace("`", ""))
    return " ".join(" ".join(prose).split()), code
