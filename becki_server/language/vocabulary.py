"""Cuts text into a built model's tokens."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from becki_server.language.catalogue import PIECES_FILE, TOKENIZER_FILE


class Vocabulary(NamedTuple):
    encode: Callable[[str], list[int]]
    start: int
    separator: int


def load_vocabulary(folder: Path) -> Vocabulary:
    pieces = folder / PIECES_FILE
    return _xlm_roberta(pieces) if pieces.exists() else _bert(folder / TOKENIZER_FILE)


def _bert(path: Path) -> Vocabulary:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    # Some files ask for both.
    tokenizer.no_padding()
    tokenizer.no_truncation()
    start, separator = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
    assert start is not None
    assert separator is not None
    return Vocabulary(
        lambda text: tokenizer.encode(text, add_special_tokens=False).ids, start, separator
    )


def _xlm_roberta(path: Path) -> Vocabulary:
    """`tokenizers` would take 300 MB to hold its quarter of a million pieces."""
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_proto=path.read_bytes())
    # The model's ids are one above the file's, and its first four are these.
    start, _padding, separator, unknown = range(4)
    return Vocabulary(
        lambda text: [own + 1 if own else unknown for own in pieces.encode(text)], start, separator
    )
