"""One line of the results: a ratio, and the target that it is held to."""

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    top: float
    bottom: float | None = None
    at_least: float = 0
    at_most: float = inf

    @property
    def value(self) -> float:
        return self.top / (self.bottom or 1)

    @property
    def is_met(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        times = f"{self.top * 1000:,.1f} / {self.bottom * 1000:,.1f} ms" if self.bottom else ""
        target = f"at least {self.at_least}" if self.at_least else f"at most {self.at_most}"
        verdict = "" if target == f"at most {inf}" else target
        missed = "" if self.is_met else ": MISSED"
        return f"{self.work:62}{self.value:9,.2f}  {times:22}{verdict}{missed}"


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started
