"""The same searches and writes for every product, one call at a time."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np
import psutil

from benchmarks.peers.locomo import Conversation, Question
from benchmarks.peers.product import Model, Product
from tests.rig.places import reachable_folder

Figures = dict[str, Any]

_RESTING_SHARE_OF_A_CORE = 0.1
_LONGEST_REST_SECONDS = 60


@dataclass
class Timings:
    seconds: list[float] = field(default_factory=list)
    processor_seconds: float = 0

    @contextmanager
    def counting(self, processes: Sequence[psutil.Process]) -> Iterator[list[float]]:
        """Processor time includes the work that a product leaves until after its reply."""
        _let_rest(processes)
        # This process runs the peers' model.
        before = _spent(processes) + time.process_time()
        yield self.seconds
        _let_rest(processes)
        self.processor_seconds += _spent(processes) + time.process_time() - before

    def figures(self) -> Figures:
        median, slow = np.percentile(self.seconds, [50, 95])
        each = self.processor_seconds / len(self.seconds)
        seconds = {"median_ms": median, "p95_ms": slow, "processor_ms": each}
        return {name: round(1000 * float(own), 1) for name, own in seconds.items()} | {
            "calls": len(self.seconds)
        }


class Trial:
    """One product's figures, gathered over one store or several."""

    def __init__(self) -> None:
        self.found: list[tuple[Question, list[str | None]]] = []
        self._searches, self._writes = Timings(), Timings()
        self._memory: list[int | None] = []

    def run(self, product: Product, questions: Sequence[Question], texts: Sequence[str]) -> None:
        """One search and the first write are not timed, so that the product is warm."""
        product.search("What was said first, by Ada in Paris?")
        processes = product.processes()
        with self._searches.counting(processes) as seconds:
            for question in questions:
                refs, took = product.search(question.text)
                self.found.append((question, refs))
                seconds.append(took)
        product.write(texts[0])
        with self._writes.counting(processes) as seconds:
            seconds += map(product.write, texts[1:])
        self._memory.append(_proportional_size(product.processes()))

    def figures(self) -> Figures:
        most = None if None in self._memory else round(max(self._memory) / 1e6)
        return {"search": self._searches.figures(), "write": self._writes.figures(), "pss_mb": most}


def on_conversations(
    kind: type[Product], model: Model, conversations: Sequence[Conversation], texts: Sequence[str]
) -> Figures:
    """Each conversation has a store of its own."""
    trial = Trial()
    for place, conversation in enumerate(conversations):
        with _fresh(kind, model, f"conversation {conversation.name}") as product:
            with model.embedder.loading():
                product.load_turns(conversation.turns)
            trial.run(product, conversation.questions, texts[place :: len(conversations)])
            facts = product.facts()
    shares = {
        f"first_{cut}": round(fmean(evidence_share(*own, cut) for own in trial.found), 3)
        for cut in (5, 10)
    }
    return facts | {"conversations": [own.name for own in conversations]} | shares | trial.figures()


def at_scale(
    kind: type[Product],
    model: Model,
    entries: Sequence[str],
    questions: Sequence[Question],
    texts: Sequence[str],
) -> Figures:
    trial = Trial()
    with _fresh(kind, model, f"{len(entries):,} entries") as product:
        with model.embedder.loading():
            product.load_entries(entries)
        trial.run(product, questions, texts)
    return {"entries": len(entries)} | trial.figures()


def evidence_share(question: Question, refs: Sequence[str | None], cut: int) -> float:
    return len(question.evidence.intersection(refs[:cut])) / len(question.evidence)


@contextmanager
def _fresh(kind: type[Product], model: Model, label: str) -> Iterator[Product]:
    began = time.monotonic()
    with reachable_folder() as folder, closing(kind(folder, model)) as product:
        yield product
    print(f"{kind.__name__}, {label}: {time.monotonic() - began:.0f} s", file=sys.stderr)


def _let_rest(processes: Sequence[psutil.Process]) -> None:
    step, deadline = 0.3, time.monotonic() + _LONGEST_REST_SECONDS
    while time.monotonic() < deadline:
        before = _spent(processes)
        time.sleep(step)
        if _spent(processes) - before < _RESTING_SHARE_OF_A_CORE * step:
            return


def _spent(processes: Sequence[psutil.Process]) -> float:
    spent = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            spent += sum(process.cpu_times()[:2])
    return spent


def _proportional_size(processes: Sequence[psutil.Process]) -> int | None:
    """Only Linux knows it."""
    size = 0
    for process in processes:
        try:
            size += process.memory_full_info().pss
        except (AttributeError, psutil.AccessDenied):
            return None
        except psutil.NoSuchProcess:
            continue
    return size
