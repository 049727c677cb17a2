"""Cuts text into a built model's tokens."""

import base64
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from becki_server.language.catalogue import PIECES_FILE, TOKENIZER_FILE


class Vocabulary(NamedTuple):
    encode: Callable[[str], list[int]]
    start: int
    separator: int


def build_vocabulary(tokenizer: Path, folder: Path) -> None:
    """A unigram vocabulary is rewritten for SentencePiece, which needs far less memory for it."""
    given = json.loads(tokenizer.read_text(encoding="utf-8"))
    if given["model"].get("type") != "Unigram":
        shutil.copyfile(tokenizer, folder / TOKENIZER_FILE)
        return
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    model, kinds = ModelProto(), ModelProto.SentencePiece
    special = {token["id"]: kinds.CONTROL for token in given["added_tokens"]}
    special[given["model"]["unk_id"]] = kinds.UNKNOWN
    for number, (piece, score) in enumerate(given["model"]["vocab"]):
        model.pieces.add(piece=piece, score=score, type=special.get(number, kinds.NORMAL))
    start, _text, separator = given["post_processor"]["single"]
    model.trainer_spec.bos_piece = start["SpecialToken"]["id"]
    model.trainer_spec.eos_piece = separator["SpecialToken"]["id"]
    steps = given["normalizer"].get("normalizers", [given["normalizer"]])
    (folding,) = (step["precompiled_charsmap"] for step in steps if step["type"] == "Precompiled")
    model.normalizer_spec.precompiled_charsmap = base64.b64decode(folding)
    (folder / PIECES_FILE).write_bytes(model.SerializeToString())


def load_vocabulary(folder: Path) -> Vocabulary:
    pieces = folder / PIECES_FILE
    return _from_pieces(pieces) if pieces.exists() else _from_tokenizer(folder / TOKENIZER_FILE)


def _from_tokenizer(path: Path) -> Vocabulary:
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


def _from_pieces(path: Path) -> Vocabulary:
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_proto=path.read_bytes())
    return Vocabulary(pieces.encode, pieces.bos_id(), pieces.eos_id())
