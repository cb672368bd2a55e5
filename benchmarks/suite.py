"""Every table in docs/speed.md and docs/timings.md. It takes about 35 minutes."""

import argparse

from campaign.harness.installation import Installation

from . import corrections, weeks
from .commands import check_commands, copy_of, time_commands, time_imports
from .pages import check_requests, demo, time_campaigns
from .server import check_server, time_servers
from .timing import bold, print_table

SMALL = {"npcs": 200, "hirelings": 20, "weeks": 52}
LARGE = {"npcs": 2000, "hirelings": 200, "weeks": 520}
MOST_AGEING = 1.3
CHECKS = (
    check_commands,
    check_server,
    check_requests,
    weeks.check_weeks,
    corrections.check_corrections,
)


def time_requests(small: Installation, large: Installation, old: Installation) -> None:
    timings = time_campaigns(small, large, old)
    rows: list[list[object]] = []
    for name, (young, great, aged) in timings.items():
        ageing = round(aged.median / young.median, 2)
        shown = bold(f"{ageing:.2f}") if ageing > MOST_AGEING else f"{ageing:.2f}"
        rows.append([name, young.target or "", young, great, shown])
    print_table(["", "Target", "Small", "Large", "Ageing"], rows)


def time_everything() -> None:
    time_imports()  # first, since a child's peak of memory starts from its parent's size
    with demo(**SMALL) as small, demo(**LARGE) as large, demo(**LARGE | {"hirelings": 20}) as old:
        time_commands(small, large)
        with copy_of(small) as young, copy_of(large) as great:
            time_servers(Small=young, Large=great)
        time_requests(small, large, old)
    weeks.main()
    corrections.main()


def check_everything() -> None:
    with demo(weeks=4) as original:
        for check in CHECKS:
            with copy_of(original) as installation:
                for name in check(installation):
                    print(name, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check",
        action="store_true",
        help="run each case once in a small campaign and print its name, but time nothing",
    )
    if parser.parse_args().check:
        check_everything()
    else:
        time_everything()


if __name__ == "__main__":
    main()
