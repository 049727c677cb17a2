"""Every failure that a user is meant to read.

BeckiError                INTERNAL
├── InvalidInputError     INVALID_INPUT
├── TooLargeError         TOO_LARGE
├── SecretRefusedError    SECRET_REFUSED
├── NotFoundError         NOT_FOUND
├── ConflictError         CONFLICT
├── UnauthorizedError     UNAUTHORIZED
├── ForbiddenError        FORBIDDEN
├── QuotaExceededError    QUOTA_EXCEEDED
├── RateLimitedError      RATE_LIMITED
└── UnavailableError      UNAVAILABLE
"""

import json
from collections.abc import Mapping
from typing import Any


class BeckiError(Exception):
    """A failure with a stable code, its cause and the next step, each a whole sentence."""

    code = "INTERNAL"
    http_status = 500
    # Seconds after which the same request may succeed, if it may.
    retry_after: int | None = None

    def __init__(self, cause: str, next_step: str, row: Mapping[str, Any] | None = None) -> None:
        """`row` is what stands now, for a write that was made on an earlier version of it."""
        super().__init__(cause, next_step)
        self.cause = cause
        self.next_step = next_step
        self.row = row

    def __str__(self) -> str:
        return f"{self.code}: {self.cause} {self.next_step}"

    def for_agent(self) -> str:
        """The text of a tool's error, which is all that most clients show of one."""
        if self.row is None:
            return str(self)
        return f"{self}\n{json.dumps({'row': self.row}, ensure_ascii=False)}"

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "cause": self.cause,
            "next_step": self.next_step,
            "message": str(self),
            **({"row": self.row} if self.row else {}),
        }

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "BeckiError":
        known = {error.code: error for error in BeckiError.__subclasses__()}
        failure = known.get(fields["code"], BeckiError)
        return failure(fields["cause"], fields["next_step"], fields.get("row"))


class InvalidInputError(BeckiError):
    code = "INVALID_INPUT"
    http_status = 400


class TooLargeError(BeckiError):
    code = "TOO_LARGE"
    http_status = 413


class SecretRefusedError(BeckiError):
    code = "SECRET_REFUSED"
    http_status = 422


class NotFoundError(BeckiError):
    code = "NOT_FOUND"
    http_status = 404


class ConflictError(BeckiError):
    code = "CONFLICT"
    http_status = 409


class UnauthorizedError(BeckiError):
    code = "UNAUTHORIZED"
    http_status = 401


class ForbiddenError(BeckiError):
    code = "FORBIDDEN"
    http_status = 403


class QuotaExceededError(BeckiError):
    code = "QUOTA_EXCEEDED"
    http_status = 403


class RateLimitedError(BeckiError):
    code = "RATE_LIMITED"
    http_status = 429


class UnavailableError(BeckiError):
    code = "UNAVAILABLE"
    http_status = 503
    retry_after = 1


def unreadable(path: object, error: Exception) -> InvalidInputError:
    reason = getattr(error, "strerror", None) or error
    return InvalidInputError(f"{path} cannot be read: {reason}.", "Check its path and permissions.")


def where(error: BaseException) -> str:
    """An unforeseen one, without its message, which may hold the user's text."""
    import traceback
    from pathlib import Path

    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return type(error).__name__ + place
