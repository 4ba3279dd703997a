"""How long work says how far it is. Whoever listens may show that, or raise to end the work.

Any loop that can take a second goes through `each`, or calls `report`. With no listener, both do nothing.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Runner = Callable[[Sequence[Callable[[], T]]], list[T]]


@dataclass
class _Meter:
    receive: Callable[[str, float], None]
    label: str
    # The part of the whole that the innermost loop's present turn stands for.
    low: float = 0.0
    high: float = 1.0


_METER = ContextVar[_Meter | None]("meter", default=None)


@contextmanager
def listening(receive: Callable[[str, float], None], label: str = "") -> Iterator[None]:
    """`receive` gets the name of the job, and the share of it that is done."""
    token = _METER.set(_Meter(receive, label))
    try:
        yield
    finally:
        _METER.reset(token)


@contextmanager
def job(label: str) -> Iterator[None]:
    """A piece of work whose share counts from 0. Only its success reports 1."""
    meter = _METER.get()
    if meter is None:
        yield
        return
    with listening(meter.receive, label):
        yield
    meter.receive(label, 1.0)


def is_heard() -> bool:
    return _METER.get() is not None


def finish() -> None:
    """Take the bar down, as before a result is printed."""
    if meter := _METER.get():
        meter.receive(meter.label, 1.0)


def report(share: float = 0.0) -> None:
    """The share of the present turn that is done."""
    if meter := _METER.get():
        meter.receive(meter.label, min(0.999, meter.low + share * (meter.high - meter.low)))


def relay(label: str, share: float) -> None:
    """Pass on what another process has reported."""
    if meter := _METER.get():
        meter.receive(label, share)


def each(items: Collection[T]) -> Iterator[T]:
    """The items, each as an equal part of the present turn."""
    meter = _METER.get()
    if meter is None:
        yield from items
        return
    low, high = meter.low, meter.high
    for at, item in enumerate(items):
        meter.low, meter.high = (low + (high - low) * edge / len(items) for edge in (at, at + 1))
        report()
        yield item
    meter.low, meter.high = low, high


def in_turn(jobs: Sequence[Callable[[], T]]) -> list[T]:
    """The jobs' results, each job as an equal part of the present turn."""
    return [one() for one in each(jobs)]


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """A stage that takes the present turn from one share to another."""
    meter = _METER.get() or _Meter(lambda *_: None, "")
    low, high = meter.low, meter.high
    meter.low, meter.high = (low + (high - low) * edge for edge in (start, end))
    try:
        report()
        yield
    finally:
        meter.low, meter.high = low, high
