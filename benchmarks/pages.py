"""Time every page, fragment and write of a demo campaign of any size, over HTTP.

python -m benchmarks.pages --npcs 2000 --hirelings 200 --weeks 520 --only week
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .accounts import account_cases
from .combat import encounter_cases
from .installation import Answer, Installation
from .routes import Walk, addresses_in
from .timing import Case, Timing, measure_floor, print_table, succeeded
from .variants import variant_cases

RUNS, RUN, SLOW_MS = 3, 10, 150
CASES_A_FLOOR = 40


@contextmanager
def demo(**options: object) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        installation.output("demo", *(f"--{name}={value}" for name, value in options.items()))
        yield installation


def every_case(installation: Installation) -> Iterator[Case]:
    """Of an installation that is being served."""
    gm, player = installation.sign_in("demo-gm"), installation.sign_in("demo-player")
    walk = Walk(addresses_in(installation), gm, player)
    yield from walk.cases()
    yield from variant_cases(walk)
    yield from encounter_cases(gm, player)
    yield from account_cases(installation, gm)


def time_in_turn(requests: Sequence[Callable[[], Answer]]) -> list[list[float]]:
    """In runs that take turns, so that a slow spell of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in requests]
    for _ in range(RUNS):
        for request, taken in zip(requests, times, strict=True):
            warm_up = succeeded(request())
            taken += [succeeded(request()) for _ in range(RUN if warm_up < SLOW_MS else 1)]
    return times


def time_campaigns(*installations: Installation, only: str = "") -> dict[str, list[Timing]]:
    floors, times = [measure_floor()], {}
    with ExitStack() as servers:
        for installation in installations:
            servers.enter_context(installation.serving())
        for alike in zip(*map(every_case, installations), strict=True):
            name, target, _ = alike[0]
            if only in name:
                times[name] = target, time_in_turn([request for _, _, request in alike])
                if len(times) % CASES_A_FLOOR == 0:
                    floors.append(measure_floor())
    floor = statistics.median(floors)
    print(f"A floor was {floor:.2f} ms.\n")
    return {
        name: [Timing.of(each, floor, target) for each in of_each]
        for name, (target, of_each) in times.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the cases with this in their name")
    for name, default in (("npcs", 200), ("hirelings", 20), ("weeks", 52), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = vars(parser.parse_args())
    only = options.pop("only")
    with demo(**options) as installation:
        timings = time_campaigns(installation, only=only)
    rows: list[list[object]] = [[name, t.target or "", t] for name, [t] in timings.items()]
    print_table(["Floors", "Target", "Median / p95"], rows)


if __name__ == "__main__":
    main()
