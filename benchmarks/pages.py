"""Time every page, fragment and write of a demo campaign of any size, over HTTP.

python -m benchmarks.pages --npcs 2000 --hirelings 200 --weeks 520 --only week
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .accounts import account_cases
from .combat import encounter_cases
from .installation import Installation
from .routes import Walk, addresses_in
from .timing import Case, Timing, print_table, running_floor, succeeded
from .variants import variant_cases

RUNS, RUN, SLOW_MS = 3, 10, 150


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


def time_in_turn(cases: Sequence[Case], floor: Callable[[], float]) -> list[Timing]:
    """In runs that take turns, each against a floor of its own."""
    floors: list[list[float]] = [[] for _ in cases]
    for _ in range(RUNS):
        for (_, _, request), taken in zip(cases, floors, strict=True):
            length = RUN if succeeded(request()) < SLOW_MS else 1  # this one warms up
            times = [succeeded(request()) for _ in range(length)]
            unit = floor()
            taken += [each / unit for each in times]
    return [Timing.of(each, cases[0][1]) for each in floors]


def time_campaigns(*installations: Installation, only: str = "") -> dict[str, list[Timing]]:
    with ExitStack() as servers:
        floor = servers.enter_context(running_floor())
        for installation in installations:
            servers.enter_context(installation.serving())
        cases = zip(*map(every_case, installations), strict=True)
        return {each[0][0]: time_in_turn(each, floor) for each in cases if only in each[0][0]}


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
