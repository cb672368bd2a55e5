"""Time every page, fragment and write of a demo campaign of any size, over HTTP.

python -m benchmarks.pages --npcs 2000 --hirelings 200 --weeks 520 --only week
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from campaign.harness.installation import Installation
from campaign.harness.walk import Walk, addresses_in

from .accounts import account_cases
from .combat import encounter_cases
from .routes import route_cases
from .timing import Case, Timing, print_table, running_floor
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
    yield from route_cases(walk)
    yield from variant_cases(walk)
    yield from encounter_cases(gm, player)
    yield from account_cases(installation, gm)


def check_requests(installation: Installation) -> Iterator[str]:
    with installation.serving():
        for case in every_case(installation):
            try:
                case.run()
            except Exception as error:
                error.add_note(f"The case was: {case.name}")
                raise
            yield case.name


def time_in_turn(cases: Sequence[Case], floor: Callable[[], float]) -> list[Timing]:
    """In runs that take turns, each against a floor of its own."""
    floors: list[list[float]] = [[] for _ in cases]
    for _ in range(RUNS):
        for case, taken in zip(cases, floors, strict=True):
            length = RUN if case.run() < SLOW_MS else 1  # this one warms up
            times = [case.run() for _ in range(length)]
            unit = floor()
            taken += [each / unit for each in times]
    return [Timing.of(each, cases[0].target) for each in floors]


def time_campaigns(*installations: Installation, only: str = "") -> dict[str, list[Timing]]:
    with ExitStack() as servers:
        floor = servers.enter_context(running_floor())
        for installation in installations:
            servers.enter_context(installation.serving())
        cases = zip(*map(every_case, installations), strict=True)
        return {each[0].name: time_in_turn(each, floor) for each in cases if only in each[0].name}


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
