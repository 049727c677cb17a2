"""The screen that a call's arguments pass, on the user's machine and again on the server."""

import json
from typing import Any

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError
from becki_core.model.secrets import blank_secrets, refuse_secrets
from becki_core.model.text import clean_json


def screen_arguments(arguments: dict[str, Any]) -> dict[str, Any]:
    """A secret refuses the call. In a query it is only blanked, since a query is never stored."""
    try:
        cleaned: dict[str, Any] = clean_json(arguments)
    except RecursionError:
        raise InvalidInputError(
            "The arguments are nested too deeply.", "Give each as text, a number or a list."
        ) from None
    # Before the screen, which would read all of it.
    if (
        len(json.dumps(cleaned, ensure_ascii=False, separators=(",", ":"), default=str))
        > limits.REQUEST_BYTES
    ):
        raise limits.request_too_large()
    if isinstance(cleaned.get("query"), str):
        cleaned["query"] = blank_secrets(cleaned["query"])
    refuse_secrets(cleaned)
    return cleaned
