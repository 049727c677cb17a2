"""List the stems of everyday words, by which a capitalised word is known to be no name.

Usage: python -m training.list_everyday_words

They are the words that the examples beside this script have in lower case, more often than with a
capital in the middle of a sentence.
"""

import re
import textwrap
from collections import Counter
from pathlib import Path

from becki_core.model.english import stem
from becki_server.language.names.lexicon import EVERYDAY_FILE

FOLDERS = ("sentences", "meeting_turns", "review_pairs")
_LOWER = re.compile(r"(?<= )[a-z]{3,}+(?=[ ,;:?!]|\.(?!\w))")
_CAPITALISED = re.compile(r"(?<=[a-z] )[A-Z][a-z]{2,}+\b")


def main() -> None:
    here = Path(__file__).parent
    files = (file for folder in FOLDERS for file in (here / folder).glob("*.txt"))
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    lower = Counter(map(stem, _LOWER.findall(text)))
    capitalised = Counter(stem(word.lower()) for word in _CAPITALISED.findall(text))
    listed = " ".join(sorted(lower - capitalised))
    EVERYDAY_FILE.write_text(textwrap.fill(listed, 100) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
