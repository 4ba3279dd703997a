import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dtviz.session.cache import Cache


def weigh(_result):
    return 10


def test_identical_work_is_done_once():
    cache, made, together = Cache(25), [], threading.Barrier(8)

    def ask(_visitor):
        together.wait()
        cache.get("same", lambda: made.append(sum(range(10**6))), weigh)

    with ThreadPoolExecutor(8) as visitors:
        list(visitors.map(ask, range(8)))
    assert len(made) == 1


def test_the_least_recently_used_result_is_forgotten():
    cache = Cache(25)
    for key in ("kept", "forgotten", "kept", "newest"):
        cache.get(key, lambda: "first", weigh)
    assert cache.weight == 20
    assert [cache.get(key, lambda: "again", weigh) for key in ("kept", "forgotten")] == ["first", "again"]


def test_long_work_does_not_hold_up_other_visitors():
    cache, started, answered = Cache(25), threading.Event(), threading.Event()

    def wait_for_the_other():
        started.set()
        return answered.wait(30)

    with ThreadPoolExecutor(1) as visitor:
        overtaken = visitor.submit(cache.get, "long", wait_for_the_other, weigh)
        started.wait()
        cache.get("short", answered.set, weigh)
        assert overtaken.result()


def test_failed_work_is_tried_again():
    cache = Cache(25)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0, weigh)
    assert cache.get("key", lambda: "made", weigh) == "made"
