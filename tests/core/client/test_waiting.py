"""Waiting ends when work stands still, and not when it is merely slow."""

from types import SimpleNamespace

import pytest

from becki_core.client import waiting
from becki_core.model.errors import UnavailableError


def status(pending=0, state="ready", cursor=0, **work):
    return {
        "models": {"state": state},
        "work": {"pending": pending, "pending_code": 0, **work},
        "cursors": {"personal": cursor},
    }


@pytest.fixture
def wait(monkeypatch):
    """Through these replies, a minute apart."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    clock.sleep = lambda _: setattr(clock, "now", clock.now + 60)
    monkeypatch.setattr(waiting, "time", clock)
    return lambda replies: waiting.until_idle(
        SimpleNamespace(status=iter([*replies, status()]).__next__), lambda _: None
    )


@pytest.mark.parametrize(
    "replies",
    [
        [status(100 - minute // 4) for minute in range(100)],
        [status(1, cursor=minute, moving=1) for minute in range(100)],
        [status(5, "downloading")] * 50 + [status(5, "loading")] * 50 + [status(5)] * 4,
    ],
)
def test_slow_work_is_waited_for(wait, replies):
    assert wait(replies) == status()


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        ([status(1, moving=1)] * 10, "move to another vault has made no progress for 5 minutes"),
        ([status(1 + minute, cursor=minute) for minute in range(10)], "work has made no progress"),
        ([status(state="downloading")] * 70, "for 60 minutes"),
    ],
)
def test_work_that_stands_still_ends_the_wait(wait, replies, said):
    with pytest.raises(UnavailableError, match=said):
        wait(replies)
