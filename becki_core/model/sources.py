"""Evidence on its way from a reader to the vault."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from becki_core.model.kinds import SourceKind
from becki_core.model.limits import LABELS_PER_ROW, NAME_CHARACTERS
from becki_core.model.own_output import strip_own_output
from becki_core.model.secrets import blank_secrets
from becki_core.model.text import clean_text

PASSAGE_CHARACTERS = 8_000


@dataclass(frozen=True)
class Passage:
    text: str
    # Where it lies in its source: `path#heading`, `path:first-last`, or a turn's own name.
    ref: str | None = None
    # A section's headings, or a function's qualified name.
    title: str | None = None
    tags: list[str] = field(default_factory=list)
    # What it points at: one of another note's `names`, or a commit's hash.
    links: list[str] = field(default_factory=list)
    # A turn's.
    speaker: str | None = None
    occurred_at: datetime | None = None
    # How long it took to say.
    seconds: float | None = None


@dataclass(frozen=True)
class Source:
    """A source, or one part of a source that is too large for a request."""

    kind: SourceKind
    # What it is known by within its project: a commit's full hash, or a file's path.
    ref: str
    occurred_at: datetime
    passages: list[Passage]
    title: str | None = None
    author: str | None = None
    author_email: str | None = None
    paths: list[str] = field(default_factory=list)
    # When this version of it was made. Of two versions that know nothing of each other, the later
    # one stands.
    modified_at: datetime | None = None

    # A commit's. One that shares an alias with a stored commit is that commit, rewritten.
    aliases: list[str] = field(default_factory=list)
    # The hashes of commits that were squashed into it.
    absorbs: list[str] = field(default_factory=list)
    # While it is not merged.
    branch: str | None = None

    # A file's. The notes folder that `ref` lies in; none for a repository's tracked file.
    folder: str | None = None
    digest: str | None = None
    # The digest that the sender last had of it, or `DELETED`.
    base: str | None = None
    # Its path before it was moved.
    former_ref: str | None = None
    # What links call it.
    names: list[str] = field(default_factory=list)

    # A conversation that the agent took in unasked, whose turns are kept only for a time.
    followed: bool = False

    # Parts are sent in order. These say where this one starts, and whether it is the last.
    first_position: int = 0
    complete: bool = True


DELETED = "deleted"


def screen_source(source: Source) -> Source:
    """The source as it may be kept: clean, without secrets or Becki's own words, within limits."""
    is_code = source.kind == SourceKind.CODE
    return replace(
        source,
        passages=[piece for passage in source.passages for piece in _screen(passage, is_code)],
        ref=screen_name(source.ref),
        title=source.title and screen_name(strip_own_output(source.title)),
        author=source.author and screen_name(source.author),
        author_email=source.author_email and screen_name(source.author_email).casefold(),
        paths=_screen_names(source.paths),
        aliases=_screen_names(source.aliases),
        absorbs=_screen_names(source.absorbs),
        branch=source.branch and screen_name(source.branch),
        folder=source.folder and screen_name(source.folder),
        digest=source.digest and screen_name(source.digest),
        former_ref=source.former_ref and screen_name(source.former_ref),
        names=_screen_names(source.names),
    )


def screen_name(text: str) -> str:
    return blank_secrets(clean_text(text)).strip()[:NAME_CHARACTERS]


def _screen_names(names: list[str]) -> list[str]:
    return list(filter(None, dict.fromkeys(map(screen_name, names[:LABELS_PER_ROW]))))


def _screen(passage: Passage, is_code: bool) -> list[Passage]:
    text = clean_text(passage.text)
    labelled = replace(
        passage,
        ref=passage.ref and screen_name(passage.ref),
        title=passage.title and screen_name(passage.title),
        tags=_screen_names(passage.tags),
        links=_screen_names(passage.links),
        speaker=passage.speaker and screen_name(passage.speaker),
    )
    # Cut only after the screen, or a secret could hide across a cut.
    pieces = _cut(blank_secrets(text if is_code else strip_own_output(text)))
    # Code keeps the indent of its first line.
    trimmed = (piece.rstrip().lstrip("\n" if is_code else None) for piece in pieces)
    return [replace(labelled, text=piece) for piece in trimmed if piece]


def _cut(text: str) -> list[str]:
    pieces, start = [], 0
    while len(text) - start > PASSAGE_CHARACTERS:
        limit = start + PASSAGE_CHARACTERS
        breaks = (text.rfind(gap, limit - 2_000, limit) for gap in ("\n\n", ". ", "\n", " "))
        end = next((found + 1 for found in breaks if found > 0), limit)
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]
