"""What happens to a secret once it is found."""

import re
from collections.abc import Mapping

from becki_core.model.errors import BeckiError, SecretRefusedError
from becki_core.model.secrets.scanner import Finding, find_secrets

_MAX_PASSES = 8
_MAX_FIELD_LENGTH = 80
_CREDENTIAL_FIELD = re.compile(r"password|secret|api.?key|token|authorization", re.IGNORECASE)


def blank_secrets(text: str) -> str:
    """The text with each secret replaced by `[secret removed: KIND]`. Idempotent.

    Raises BeckiError if the text could not be screened.
    """
    # Taking one secret out can expose another that was joined to it.
    for _ in range(_MAX_PASSES):
        findings = _scan(text)
        if not findings:
            return text
        pieces = []
        position = 0
        for finding in findings:
            pieces += [text[position : finding.start], finding.marker]
            position = finding.end
        text = "".join(pieces) + text[position:]
    raise _unscreened()


def blank_long_secrets(lines: list[str]) -> list[str]:
    """The same lines less any private key, for a text that is cut before it is screened."""
    text, pieces, position = "\n".join(lines), [], 0
    for finding in _scan(text) if "PRIVATE KEY" in text else []:
        breaks = "\n" * text.count("\n", finding.start, finding.end)
        pieces += [text[position : finding.start], finding.marker, breaks]
        position = finding.end
    return "".join([*pieces, text[position:]]).split("\n")


def refuse_secrets(arguments: Mapping[str, object]) -> None:
    """Raises SecretRefusedError if any key or value, however nested, holds a secret.

    Raises BeckiError if the arguments could not be screened.
    """
    pending: list[tuple[str, object]] = [("", arguments)]
    while pending:
        field, value = pending.pop()
        field = field[:_MAX_FIELD_LENGTH]
        if isinstance(value, str):
            _refuse(value, f"The field `{field}`")
        elif isinstance(value, Mapping):
            for key, item in reversed(list(value.items())):
                # A key is screened before any message can repeat it.
                _refuse(str(key), f"A key in `{field}`" if field else "The name of a field")
                path = f"{field}.{key}" if field else str(key)
                if isinstance(item, str) and _CREDENTIAL_FIELD.search(str(key)):
                    item = f"{key}: {item}"
                pending.append((path, item))
        elif isinstance(value, list | tuple | set | frozenset):
            pending += reversed([(f"{field}[{n}]", item) for n, item in enumerate(value)])


def _refuse(text: str, place: str) -> None:
    if findings := _scan(text):
        raise SecretRefusedError(
            f"{place} holds what looks like a secret ({findings[0].kind}), so nothing was stored.",
            "Store it again without the value, saying where the secret is kept.",
        )


def _scan(text: str) -> list[Finding]:
    try:
        return find_secrets(text)
    except Exception as error:
        # Only its type is passed on: the error itself may quote the text.
        reason = type(error).__name__
    raise _unscreened(reason)


def _unscreened(reason: str = "too many secrets run together") -> BeckiError:
    return BeckiError(
        f"The secret screen failed ({reason}), so nothing was stored.",
        "Try again with less text, and reinstall Becki if that fails too.",
    )
