"""Floors: multiples of the empty request that floor.py times, so that figures suit any machine."""

import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from .installation import Answer

HOME = "/c/demo/"
KEY = r"[0-9a-f-]{36}"
# A name, its target in floors, and one request.
Case = tuple[str, float | None, Callable[[], Answer]]


class Timing(NamedTuple):
    target: float | None
    median: float
    p95: float

    @classmethod
    def of(cls, milliseconds: list[float], floor: float, target: float | None) -> "Timing":
        p95 = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
        return cls(target, statistics.median(milliseconds) / floor, p95 / floor)

    def __str__(self) -> str:
        text = f"{self.median:.1f} / {self.p95:.1f}"
        return f"**{text}**" if self.target and round(self.median, 1) > self.target else text


def measure_floor() -> float:
    return float(subprocess.check_output([sys.executable, Path(__file__).with_name("floor.py")]))


def succeeded(answer: Answer) -> float:
    if answer.status not in (200, 204, 302):
        causes = re.findall(r"(?:failure|invalid-feedback).*", answer.text)
        raise RuntimeError(f"Status {answer.status}: {causes or answer.text[:400]}")
    return answer.milliseconds


def find(pattern: str, answer: Answer) -> str:
    if not (found := re.search(pattern, answer.text, re.DOTALL)):
        raise RuntimeError(
            f"{pattern} is not in this answer ({answer.status}): {answer.text[:400]}"
        )
    return found[1]


def print_table(heads: list[str], rows: list[list[object]]) -> None:
    lines: list[Sequence[object]] = [heads, ["---"] + ["--:"] * (len(heads) - 1), *rows]
    for row in lines:
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
