"""A page quotes what it cites, so forgetting a row must reach into the pages that cite it."""

import re
from collections.abc import Sequence

from sqlalchemy import func, or_, select, update

from becki_server.language.sentences import sentence_spans
from becki_server.vault.entries import change_row
from becki_server.vault.indexes import reindex
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pages.linking import index_links, is_page
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.tables import earlier_wordings, links, rows
from becki_server.vault.tombstones import FORGOTTEN
from becki_server.vault.wordings import earlier_versions, keep_wording

# A shorter word that stands alone, such as "Yes", would be found where nobody quoted it.
_SHORTEST_BYTES = 10
_WORD = re.compile(r"[^\W_]+")
# Between two words a page may wrap its line, or add emphasis or a link.
_GAP = r"[\W_]+"


def blank_quotes(write: VaultWrite, going: Sequence[StoredRow], said: Sequence[str] = ()) -> None:
    """In every version of the pages that cite these rows, or once did. `said` is what of them
    goes, if not all."""
    ids, old = [row.id for row in going], earlier_wordings.c
    citing = select(links.c.row).where(links.c.target == func.any(ids))
    cited_once = select(old.row).where(
        old.cites.is_not(None), old.cites.op("&&")([row.public_id for row in going])
    )
    is_citing = or_(rows.c.id.in_(citing), rows.c.id.in_(cited_once))
    pages = [page for page in find_rows(write, is_page, is_citing) if page.id not in ids]
    if not pages:
        return
    versions = [own for row in going for own in (row, *earlier_versions(write, row))]
    texts = said or [text for own in versions for text in (own.content, own.why, own.quote) if text]
    sentences = _sentences(texts)
    for page in pages:
        _blank_page(write, page, sentences)


def _blank_page(write: VaultWrite, page: StoredRow, sentences: Sequence[list[str]]) -> None:
    if (left := _left_of(page, sentences)) != {"content": page.content, "why": page.why}:
        # A new version, or whoever holds the last one could write the words back.
        keep_wording(write, page)
        change_row(write, page, version=page.version + 1, **left)
        blanked = load_rows(write, [page.id])
        reindex(write, blanked)
        index_links(write, blanked)
    for old in earlier_versions(write, page):
        if (left := _left_of(old, sentences)) != {"content": old.content, "why": old.why}:
            own = (earlier_wordings.c.row == page.id, earlier_wordings.c.version == old.version)
            write.execute(update(earlier_wordings).where(*own).values(left))


def _sentences(texts: Sequence[str]) -> list[list[str]]:
    """Each as its words, the longest first."""
    found = {text[start:end] for text in texts for start, end in sentence_spans(text)}
    worded = (_WORD.findall(own) for own in sorted(found - {FORGOTTEN}, key=len, reverse=True))
    return [own for own in worded if len(own) > 1 or len("".join(own).encode()) >= _SHORTEST_BYTES]


def _left_of(page: StoredRow, sentences: Sequence[list[str]]) -> dict[str, str | None]:
    return {
        "content": _blank(page.content, sentences),
        "why": page.why and _blank(page.why, sentences),
    }


def _blank(text: str, sentences: Sequence[list[str]]) -> str:
    plain = " ".join(_WORD.findall(text)).casefold()
    for words in sentences:
        if " ".join(words).casefold() in plain:
            quoted = rf"(?<![a-z0-9]){_GAP.join(map(re.escape, words))}(?![a-z0-9])"
            text = re.sub(quoted, FORGOTTEN, text, flags=re.IGNORECASE)
    return text
