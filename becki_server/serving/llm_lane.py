"""What waits on the LLM runs beside the queue, so that it never holds up embedding."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from becki_server.accounts.users import all_vaults
from becki_server.extraction.by_llm import LlmReader
from becki_server.review.passes import Reviewer
from becki_server.serving.rounds import attempt
from becki_server.vault.consulting import Consultant

_RETRY_SECONDS = 2
# For a pause that has ended, and a new day's calls.
_ROUND_SECONDS = 120


class LlmLane:
    """What is left to do is in Postgres. A job only says which vault to look at first."""

    def __init__(self, consultant: Consultant, reviewer: Reviewer) -> None:
        self._consultant, self._reviewer = consultant, reviewer
        self._reader = LlmReader(consultant)
        self._loop = asyncio.get_running_loop()
        self._called: set[int] = set()
        self._bell = asyncio.Event()

    def call(self, vault: int) -> None:
        self._loop.call_soon_threadsafe(self._called.add, vault)
        self._loop.call_soon_threadsafe(self._bell.set)

    def call_after(self, task: Callable[[int], None], vault: int) -> None:
        task(vault)
        self.call(vault)

    async def run(self, *, alone: bool) -> None:
        await attempt("llm", self._begin, alone)
        while True:
            self._called.update(await attempt("llm", self._vaults) or ())
            await self._serve(until=self._loop.time() + _ROUND_SECONDS)

    async def _serve(self, until: float) -> None:
        while (left := until - self._loop.time()) > 0:
            self._bell.clear()
            for vault in sorted(self._called):
                self._called.discard(vault)
                if await attempt("llm", self._take_turn, vault):
                    self._called.add(vault)
            if not self._called:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._bell.wait(), left)

    def _vaults(self) -> list[int]:
        with self._consultant.database.service() as connection:
            return all_vaults(connection)

    def _begin(self, alone: bool) -> None:
        for vault in self._vaults():
            self._consultant.end_pause(vault, alone=alone)
            self._reader.try_again(vault)

    def _take_turn(self, vault: int) -> bool:
        with self._consultant.turn(vault) as is_ours:
            if not is_ours:
                self._loop.call_soon_threadsafe(
                    self._loop.call_later, _RETRY_SECONDS, self.call, vault
                )
                return False
            self._reviewer.take_turn(vault)
            return self._reader.take_turn(vault)
