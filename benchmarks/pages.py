"""Time the pages and fragments of a demo campaign of any size, over HTTP.

python -m benchmarks.pages --npcs 2000 --hirelings 200 --weeks 520
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .combat import encounter_pages
from .installation import Installation
from .loyalty import loyalty_pages, time_weeks
from .npcs import npc_pages
from .timing import Timing, measure_floor, print_table, succeeded

WARM_UP, ROUNDS = 5, 60


@contextmanager
def demo(**options: object) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        installation.output("demo", *(f"--{name}={value}" for name, value in options.items()))
        yield installation


def time_campaign(installation: Installation) -> dict[str, Timing]:
    floor, timings = measure_floor(), {}
    with installation.serving():
        gm, player = installation.sign_in("demo-gm"), installation.sign_in("demo-player")
        for cases in (loyalty_pages, npc_pages, encounter_pages):
            for name, target, request in cases(gm, player):
                times = [succeeded(request()) for _ in range(WARM_UP + ROUNDS)]
                timings[name] = Timing.of(times[WARM_UP:], floor, target)
        for name, times in time_weeks(gm, rounds=10).items():
            timings[name] = Timing.of(times, floor, 400)
    print(f"Floor: {floor:.2f} ms\n")
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="d20")
    for name, default in (("npcs", 200), ("hirelings", 20), ("weeks", 52), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    with demo(**vars(parser.parse_args())) as installation:
        timings = time_campaign(installation)
    rows: list[list[object]] = [[name, each.target or "", each] for name, each in timings.items()]
    print_table(["Floors", "Target", "Median / p95"], rows)


if __name__ == "__main__":
    main()
