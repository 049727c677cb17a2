"""Fitting sources into requests."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from becki_core.model.sources import Passage, Source

# JSON may take six bytes for a character, and a request holds 4 MiB.
_REQUEST_CHARACTERS = 400_000
_AROUND_A_SOURCE = 1_000
_AROUND_A_PASSAGE = 200


def in_requests(sources: Iterable[Source]) -> Iterator[list[Source]]:
    """Screened sources in batches that each fit a request. A large one travels in parts."""
    batch: list[Source] = []
    size = 0
    for part in (part for source in sources for part in _parts(source)):
        lists = (*part.paths, *part.names, *part.absorbs)
        part_size = _AROUND_A_SOURCE + sum(map(len, lists)) + sum(map(_size, part.passages))
        if batch and (size + part_size > _REQUEST_CHARACTERS or part.first_position):
            yield batch
            batch, size = [], 0
        batch.append(part)
        size += part_size
    if batch:
        yield batch


def _parts(source: Source) -> Iterator[Source]:
    start = size = 0
    for end, passage in enumerate(source.passages):
        size += _size(passage)
        if size > _REQUEST_CHARACTERS and end > start:
            yield _part(source, start, end, complete=False)
            start, size = end, _size(passage)
    yield _part(source, start, len(source.passages), complete=source.complete)


def _part(source: Source, start: int, end: int, *, complete: bool) -> Source:
    position = source.first_position + start
    return replace(
        source, passages=source.passages[start:end], first_position=position, complete=complete
    )


def _size(passage: Passage) -> int:
    texts = (passage.text, passage.ref, passage.title, *passage.tags, *passage.links)
    return _AROUND_A_PASSAGE + sum(map(len, filter(None, texts)))
