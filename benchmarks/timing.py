"""Floors: multiples of the empty request that floor.py times, so that figures suit any machine."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from campaign.harness.answers import Answer, succeeded
from campaign.harness.installation import await_server, free_port

from .floor import time_request


def milliseconds(answer: Answer) -> float:
    """Every request's time is read through this, so that no refusal counts as a quick success."""
    return succeeded(answer).milliseconds


class Case(NamedTuple):
    name: str
    target: float | None  # in floors
    request: Callable[[], Answer]

    def run(self) -> float:
        return milliseconds(self.request())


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
        return bold(text) if self.target and round(self.median, 1) > self.target else text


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


def bold(text: str) -> str:
    """How a table marks a figure that misses its target."""
    return f"**{text}**"


def print_table(heads: list[str], rows: list[list[object]]) -> None:
    lines: list[Sequence[object]] = [heads, ["---"] + ["--:"] * (len(heads) - 1), *rows]
    for row in lines:
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
