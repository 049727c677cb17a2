"""Deleting a whole vault can deadlock with a job that works on it without the vault's lock."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from becki_core.model.errors import UnavailableError

P = ParamSpec("P")
T = TypeVar("T")

_DEADLOCK = "40P01"
_RETRIES = 4


def again_after_deadlock(act: Callable[P, T]) -> Callable[P, T]:
    """For what opens its own transactions, and does no harm when it is repeated."""

    @wraps(act)
    def persistent(*arguments: P.args, **named: P.kwargs) -> T:
        for _ in range(_RETRIES):
            try:
                return act(*arguments, **named)
            except UnavailableError as error:
                if getattr(getattr(error.__cause__, "orig", None), "sqlstate", None) != _DEADLOCK:
                    raise
        return act(*arguments, **named)

    return persistent
