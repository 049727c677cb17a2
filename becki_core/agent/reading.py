"""What every reader of a folder works with."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeVar

from becki_core.agent.backfills import Stage, backfill_of, note_stage
from becki_core.agent.folders import Folder, Progress
from becki_core.client.api import Api
from becki_core.model.limits import FILE_BYTES
from becki_core.model.rules import Rules
from becki_core.model.sources import Source, screen_source

T = TypeVar("T")

TOO_LARGE = f"It is over the limit of {FILE_BYTES // 2**20} MiB."


class InterruptedReading(Exception):  # noqa: N818
    """The folder was removed or cancelled, or the rules changed, while it was being read."""


@dataclass
class Reading:
    api: Api
    folder: Folder
    rules: Rules
    # Stop after so many commits or notes, and leave the rest for later.
    newest: int | None = None
    # What is being read, how many are done, and how many there are.
    on_progress: Callable[[str, int, int], None] = lambda *_: None
    progress: Progress = field(init=False)

    def __post_init__(self) -> None:
        self.progress = Progress(self.api.home, self.folder.path)

    def sendable(self, source: Source) -> Source | None:
        """Less what the rules keep out, and screened."""
        admitted = self.rules.admit(source, self.folder.path)
        if admitted and admitted.digest and admitted.passages != source.passages:
            # Under other rules the same file is another version.
            kept = hashlib.sha256("".join(own.text for own in admitted.passages).encode())
            admitted = replace(admitted, digest=f"{admitted.digest}+{kept.hexdigest()[:8]}")
        screened = admitted and screen_source(admitted)
        return screened if screened and screened.passages else None

    def advance(self, what: str, done: int, total: int) -> None:
        """Call it between batches."""
        self.on_progress(what, done, total)
        note_stage(self.progress, Stage(what, done, total))
        now = self.progress.folder()
        is_ended = now is None or now.removed or backfill_of(self.progress).is_cancelled
        if is_ended or self.api.known_rules() != self.rules:
            raise InterruptedReading


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
