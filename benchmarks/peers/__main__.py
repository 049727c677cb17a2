"""Becki beside mem0 and basic-memory, on LoCoMo's questions and with one embedding model.

DATA is LoCoMo's locomo10.json, or a folder of N.turns.jsonl and N.questions.jsonl. The peers are
installed under BECKI_CACHE. Each run adds to the results, so one product can be run again alone.
"""

import argparse
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from becki_core.model.errors import BeckiError, InvalidInputError, UnavailableError
from becki_server.language.models import Models
from benchmarks.peers.basic_memory import BasicMemory
from benchmarks.peers.becki import Becki
from benchmarks.peers.endpoint import serving
from benchmarks.peers.environments import PEERS
from benchmarks.peers.kept_vectors import KeptVectors
from benchmarks.peers.locomo import Conversation, Question, made_up_entries, read_conversations
from benchmarks.peers.measuring import at_scale, on_conversations
from benchmarks.peers.mem0 import Mem0
from benchmarks.peers.product import Model
from benchmarks.peers.results import add_result, read_results, tables
from tests.rig.places import CACHE

PRODUCTS = {"becki": Becki, "mem0": Mem0, "basic-memory": BasicMemory}
# basic-memory would take too long to load.
AT_SCALE = ("becki", "mem0")
PARTS = ("recall", "scale")
QUESTIONS_AT_SCALE = 50


def parse() -> argparse.Namespace:
    def positive(text: str) -> int:
        if not text.isdecimal() or not int(text):
            raise argparse.ArgumentTypeError("give a whole number above 0")
        return int(text)

    parser = argparse.ArgumentParser("python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("--products", nargs="*", choices=PRODUCTS, default=PRODUCTS, help="none: only report")
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--conversations", nargs="+", metavar="N", help="default: all")
    add("--questions", type=positive, help="a sample of so many from each conversation")
    add("--writes", type=positive, default=50, help="timed, in each part (%(default)s)")
    add("--entries", type=positive, default=10_000, help="stored, at scale (%(default)s)")
    add("--results", type=Path, default=PEERS / "results.json", help="default: %(default)s")
    add("--plot", type=Path, help="an .svg or .png to draw, of evidence found against time")
    return parser.parse_args()


def sample(questions: Sequence[Question], most: int | None) -> list[Question]:
    return random.Random(0).sample(questions, min(most or len(questions), len(questions)))


def choose(conversations: list[Conversation], given: argparse.Namespace) -> list[Conversation]:
    known = {own.name: own for own in conversations}
    if unknown := set(given.conversations or ()) - set(known):
        raise InvalidInputError(
            f"There is no conversation {min(unknown)}.", f"Choose among {', '.join(known)}."
        )
    chosen = (known[name] for name in dict.fromkeys(given.conversations or known))
    return [own._replace(questions=sample(own.questions, given.questions)) for own in chosen]


def measure(given: argparse.Namespace) -> None:
    everything = read_conversations(given.data)
    conversations = choose(everything, given)
    asked = [question for own in conversations for question in own.questions]
    # Each store gets one more write, to warm it up.
    written, stored = given.writes + len(conversations), given.entries * ("scale" in given.parts)
    texts = made_up_entries(everything, stored + written)
    entries, texts = texts[:stored], texts[stored:]
    models = Models(CACHE)
    models.start()
    if not models.wait():
        raise UnavailableError("The models did not load.", str(models.problem))
    embedder = KeptVectors(models.embedder, PEERS / f"{models.embedder.name}.vectors")
    with serving(embedder) as url:
        model = Model(embedder, len(embedder.embed_query("")), url)
        for name in given.products if "recall" in given.parts else ():
            figures = on_conversations(PRODUCTS[name], model, conversations, texts)
            add_result(given.results, "recall", name, figures)
        for name in (own for own in AT_SCALE if entries and own in given.products):
            questions = sample(asked, QUESTIONS_AT_SCALE)
            figures = at_scale(PRODUCTS[name], model, entries, questions, texts[: given.writes + 1])
            add_result(given.results, "scale", name, figures)


def main() -> None:
    given = parse()
    try:
        read_results(given.results)
        if given.products:
            measure(given)
        results = read_results(given.results)
        print(tables(results))
        if given.plot:
            from benchmarks.peers.plot import draw

            draw(results["recall"], given.plot)
    except BeckiError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
