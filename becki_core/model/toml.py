"""Parsing TOML that anyone may have written."""

import re
import tomllib
from typing import Any

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The parser's time and memory grow with the square of a key's parts.
_ENDLESS_KEY = re.compile(
    rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{64}}", re.MULTILINE
)


def parse_toml(text: str) -> dict[str, Any]:
    """The ValueError for a faulty text quotes none of it."""
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"\(at (line \d+)", str(error))
        raise ValueError(f"its TOML has a fault on {line[1] if line else 'its end'}") from None
    except ValueError:
        raise ValueError("it has a number that is too long") from None
