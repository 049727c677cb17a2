"""What notes call each other, and their tags: the forms in which both sides compare them."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

from becki_core.model.limits import LABELS_PER_ROW

NOTE_SUFFIXES = (".md", ".markdown", ".mdx")
CODE_SPAN = re.compile(r"```[^`]++```|``(?:[^`\n]|`(?!`))++``|`[^`\n]++`")
LINK = re.compile(
    r"""
      \[\[(?P<wiki>[^\[\]\n]++)\]\]
    | \[(?P<label>[^\[\]]*+)\]
      \(\ ?(?P<target><[^<>\[\n]*+>|(?:[^\s()\[]|\([^\s()\[]*+\))*+)(?:\ ["'][^\[\n)]*+)?\ ?\)
    | ^\ {0,3}\[(?!\^)[^\[\]\n]++\]:\ ++(?P<defined>\S++)(?=\ *+(?:["'(]|$))
    """,
    re.VERBOSE | re.MULTILINE,
)

_CODE_OR_LINK = re.compile(f"(?P<code>{CODE_SPAN.pattern})|{LINK.pattern}", LINK.flags)
# A wikilink may end in anything else: "Node.js" and "Version 1.2" are notes.
_ATTACHMENT = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|svg|webp|avif|heic|tiff?|mp[34]|wav|m4a|og[gv]|flac|3gp|webm|mov|mkv"
    r"|pdf|epub|docx?|xlsx?|pptx?|csv|txt|json|html?|zip|canvas|base|excalidraw|drawio)\Z"
)
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*+:|//")
_TAG = re.compile(r"(?<!\S)#([^\s!-,.:-@\[-^`{-~\u2000-\u206f\u3001-\u303f！，：；？（）]++)")
_COLOUR = re.compile(r"(?=[a-f]*\d)[0-9a-f]{6}")
_RECORD_NUMBER = re.compile(
    r"(?:adr[ _#-]{0,2})?(?!\d{4}[-_.]\d\d[-_.]\d\d)(\d{1,5})(?![^\W_])", re.IGNORECASE
)


def link_name(name: str) -> str:
    folded = _fold(name).strip()
    return posixpath.splitext(folded)[0] if folded.endswith(NOTE_SUFFIXES) else folded


def is_attachment(name: str) -> bool:
    return _ATTACHMENT.search(name) is not None


def path_names(path: str) -> list[str]:
    """From the whole path down to the file's stem."""
    parts = link_name(path).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def record_number(name: str) -> int | None:
    """The number that a decision record's file name or title opens with."""
    match = _RECORD_NUMBER.match(name)
    return int(match[1]) if match else None


def number_name(path: str, number: int) -> str:
    """The decision record of that number beside `path`. No link's name holds a '#'."""
    return posixpath.join(_fold(posixpath.dirname(path)), f"#{number}")


def linked_names(path: str, prose: str) -> list[str]:
    """The notes that prose in the note at `path` links to."""
    names = (_linked_name(path, link) for link in LINK.finditer(CODE_SPAN.sub("", prose)))
    return list(dict.fromkeys(filter(None, names)))


def linked_path(path: str, target: str) -> str | None:
    """Where a Markdown link leads, unless it leaves the tree or stays in the note."""
    target = target.strip("<>").partition("#")[0].partition("?")[0]
    if not target or _SCHEME.match(target):
        return None
    return _resolve(path, unquote(target))


def with_labels(prose: str) -> str:
    """The prose with each link's label in the place of the link."""

    def label(link: re.Match[str]) -> str:
        return link["code"] or link["label"] or (link["wiki"] or "").rpartition("|")[2]

    return _CODE_OR_LINK.sub(label, prose)


def tags_in(prose: str) -> list[str]:
    found = _TAG.findall(LINK.sub("_", CODE_SPAN.sub("_", prose))) if "#" in prose else []
    return tag_names(tag for tag in found if not _COLOUR.fullmatch(tag.lower()))


def tag_names(tags: Iterable[str]) -> list[str]:
    """Each tag, and those that it is nested in."""
    names: dict[str, None] = {}
    for tag in tags:
        parts = _fold(tag).strip("#/ ").split("/", 8)
        if any(character not in "0123456789-_/" for character in "".join(parts)):
            names |= {"/".join(parts[:end]): None for end in range(len(parts), 0, -1)}
    return list(names)[:LABELS_PER_ROW]


def _linked_name(path: str, link: re.Match[str]) -> str | None:
    if link["wiki"]:
        # In a table, the bar before a label is escaped.
        target = link["wiki"].partition("|")[0].removesuffix("\\").partition("#")[0].strip()
        name = link_name((_resolve(path, target) or "") if target[:1] in "./" else target)
        return None if not target or is_attachment(name) else name
    linked = linked_path(path, link["target"] or link["defined"] or "")
    if not linked or posixpath.splitext(linked)[1].lower() not in ("", *NOTE_SUFFIXES):
        return None
    return None if is_attachment(name := link_name(linked)) else name


def _resolve(path: str, target: str) -> str | None:
    resolved = posixpath.normpath(posixpath.join(posixpath.dirname(path), target)).lstrip("/")
    return None if resolved.partition("/")[0] in ("", ".", "..") else resolved


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFC", text).casefold())
