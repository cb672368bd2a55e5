"""Floors: multiples of the empty request that floor.py times, so that figures suit any machine."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from .floor import time_request
from .installation import Answer, await_server, free_port

HOME = "/c/demo/"
KEY = r"[0-9a-f-]{36}"
# What a page holds for the next request to send.
DIGEST = r'data-digest="(\w+)"'
PLAN = r'name="plan" value="(\w+)"'
UNDO = rf"({HOME}journal/{KEY}/undo/)"
# A name, its target in floors, and one request.
Case = tuple[str, float | None, Callable[[], Answer]]


class Timing(NamedTuple):
    target: float | None
    median: float
    p95: float

    @classmethod
    def of(cls, floors: Sequence[float], target: float | None) -> "Timing":
        p95 = statistics.quantiles(floors, n=20, method="inclusive")[-1]
        return cls(target, statistics.median(floors), p95)

    def __str__(self) -> str:
        places = 1 if self.median < 100 else 0
        text = f"{self.median:,.{places}f} / {self.p95:,.{places}f}"
        return f"**{text}**" if self.target and round(self.median, 1) > self.target else text


@contextmanager
def running_floor() -> Iterator[Callable[[], float]]:
    """floor.py's server, kept up so that a floor can be taken beside each measurement. A shared
    machine has slow spells of some seconds, which one floor for the whole run would miss."""
    with tempfile.TemporaryDirectory() as folder:
        options: Any = {
            "cwd": Path(__file__).parent,
            "env": os.environ | {"FLOOR_DB": f"{folder}/db"},
        }
        script = "import floor; floor.make_app(); print(floor.sign_in(), end='')"
        cookie = subprocess.check_output([sys.executable, "-B", "-c", script], text=True, **options)
        port = free_port()
        serve = f"-B -m granian --interface wsgi --factory --blocking-threads 1 --port {port}"
        command = [sys.executable, *serve.split(), "floor:make_app"]

        def take() -> float:
            # So short a run is still warming up: its lower quartile is a long run's median.
            return statistics.quantiles(time_request(port, cookie) for _ in range(40))[0]

        with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
            try:
                await_server(take)
                yield take
            finally:
                server.terminate()


def succeeded(answer: Answer) -> float:
    if answer.status not in (200, 204, 302):
        causes = re.findall(r'(?:role="alert">|invalid-feedback).*', answer.text)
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
