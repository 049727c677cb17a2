"""What stays behind a forget: keyed hashes, so that no re-sync brings the text back."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import func, select, update

from becki_core.model.errors import TooLargeError
from becki_core.model.kinds import SourceKind
from becki_core.model.text import normalise
from becki_server.database.transactions import VaultTransaction
from becki_server.language.sentences import sentence_spans
from becki_server.vault.ledger import VaultWrite, keyed_hash
from becki_server.vault.tables import tombstone_keys, tombstones

FORGOTTEN = "[forgotten]"
_SHORT_BYTES = 24
_BOX = re.compile(r"\A(?:(?:\+|\d+[.)]) )?\[.?\] | ✅.*")
# Each sentence that comes in is hashed under every key.
_MOST_IMPORTED_KEYS = 64

# What is hashed: its sort, its scope and its text.
_Subject = tuple[str, str, str]


def lineage_of(source: Any) -> str:
    """What a source, stored or not, keeps when it is edited, amended or rebased."""
    if stored := getattr(source, "lineage", None):
        return str(stored)
    is_commit = source.kind == SourceKind.COMMIT
    own = (source.author_email, int(source.occurred_at.timestamp())) if is_commit else source.ref
    return hashlib.sha256(f"{source.kind} {own}".encode()).hexdigest()[:32]


class Tombstones:
    """Buries under the vault's own key, and honours the keys of imported vaults too."""

    def __init__(self, transaction: VaultTransaction, since: datetime | None = None) -> None:
        """With `since`, it knows only what was forgotten from then on."""
        self._recent = [tombstones.c.at >= since] if since else []
        self._transaction = transaction
        self._keys: set[bytes] = set(transaction.execute(select(tombstone_keys.c.key)).scalars())

    @property
    def is_empty(self) -> bool:
        return not self._keys

    def bury_sentences(self, write: VaultWrite, texts: Iterable[str], source_lineage: str) -> None:
        self._bury(
            write,
            (said for text in texts for *_, own in _spans(text, source_lineage) for said in own),
        )

    def bury_refs(self, write: VaultWrite, kind: str, refs: Iterable[str]) -> None:
        self._bury(write, (("source", kind, ref) for ref in refs))

    def buried_refs(self, kind: str, refs: Iterable[str]) -> set[str]:
        buried = self._buried((("source", kind, ref) for ref in refs), self._keys)
        return {ref for _, _, ref in buried}

    def bury_item(self, write: VaultWrite, sentences: Iterable[str], source_lineage: str) -> None:
        """These stay in their source, and nothing new is inferred from them."""
        self._bury(write, (("item", source_lineage, own) for own in sentences))

    def holds_item(self, sentences: Iterable[str], source_lineage: str) -> bool:
        return bool(self.buried_items(sentences, source_lineage))

    def buried_items(self, sentences: Iterable[str], source_lineage: str) -> set[str]:
        buried = self._buried((("item", source_lineage, own) for own in sentences), self._keys)
        return {sentence for _, _, sentence in buried}

    def blank(self, text: str, source_lineage: str, kind: str) -> str:
        """The text with a mark in the place of each forgotten sentence."""
        return self._blank(text, source_lineage, self._keys, has_subject=kind == SourceKind.COMMIT)

    def holds_any_of(self, quote: str, source_lineage: str) -> bool:
        subjects = (said for *_, own in _spans(quote, source_lineage) for said in own)
        return bool(self._buried(subjects, self._keys))

    def was_forgotten_here(self, write: VaultWrite, stated: str) -> bool:
        """Imported hashes do not count: in their own vault the user may have stated it again."""
        return is_all_forgotten(self._blank(stated, "", self._keys & {write.hash_key}))

    def add_keys(self, write: VaultWrite, keys: set[bytes]) -> None:
        if len((self._keys | keys) - {write.hash_key}) > _MOST_IMPORTED_KEYS:
            raise TooLargeError(
                f"A vault can hold what {_MOST_IMPORTED_KEYS} other vaults forgot, and no more.",
                "Import into another vault.",
            )
        write.insert_many(tombstone_keys, [{"key": key} for key in keys - self._keys])
        self._keys |= keys

    def add_hashes(self, write: VaultWrite, hashes: set[bytes]) -> None:
        write.insert_many(tombstones, [{"hash": own} for own in hashes - self._known(hashes)])

    def _blank(
        self, text: str, source_lineage: str, keys: set[bytes], *, has_subject: bool = False
    ) -> str:
        if not keys:
            return text
        # A subject is spared elsewhere, or a later commit with the same one would vanish.
        sentences = [
            (start, end, own[:1] if has_subject and not place else own)
            for place, (start, end, own) in enumerate(_spans(text, source_lineage))
        ]
        buried = self._buried((said for *_, own in sentences for said in own), keys)
        for start, end, own in reversed(sentences):
            if buried.intersection(own):
                text = text[:start] + FORGOTTEN + text[end:]
        return text

    def _buried(self, subjects: Iterable[_Subject], keys: set[bytes]) -> set[_Subject]:
        by_hash = {keyed_hash(key, *subject): subject for subject in subjects for key in keys}
        return {by_hash[own] for own in self._known(by_hash)} if by_hash else set()

    def _known(self, hashes: Iterable[bytes]) -> set[bytes]:
        known = select(tombstones.c.hash).where(tombstones.c.hash == func.any(list(hashes)))
        return set(self._transaction.execute(known.where(*self._recent)).scalars())

    def _bury(self, write: VaultWrite, subjects: Iterable[_Subject]) -> None:
        if hashes := {keyed_hash(write.hash_key, *subject) for subject in subjects}:
            self.add_keys(write, {write.hash_key})
            again = tombstones.c.hash == func.any(list(hashes))
            write.execute(update(tombstones).where(again).values(at=func.now()))
            self.add_hashes(write, hashes)


def is_all_forgotten(text: str) -> bool:
    return not text.replace(FORGOTTEN, "").strip()


def _spans(text: str, source_lineage: str) -> Iterator[tuple[int, int, list[_Subject]]]:
    """A sentence is held against its own source, and against all unless it is a common one."""
    for start, end in sentence_spans(text):
        sentence = _bare(text[start:end])
        if sentence and sentence != FORGOTTEN:
            is_common = len(sentence.encode()) < _SHORT_BYTES or _is_trailer(sentence)
            scopes = [source_lineage] if is_common else [source_lineage, ""]
            yield start, end, [("sentence", scope, sentence) for scope in scopes]


def _bare(sentence: str) -> str:
    """Without its bullet or box, so that ticking a forgotten task does not bring it back."""
    return _BOX.sub("", normalise(sentence).lstrip("-*•># "))


def _is_trailer(sentence: str) -> bool:
    return sentence.partition(":")[0].endswith("-by")
