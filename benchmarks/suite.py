"""Every table in docs/speed.md and docs/timings.md. It takes up to half an hour."""

from . import weeks
from .commands import copy_of, time_commands, time_imports
from .installation import Installation
from .pages import demo, time_campaigns
from .server import time_servers
from .timing import print_table

SMALL = {"npcs": 200, "hirelings": 20, "weeks": 52}
LARGE = {"npcs": 2000, "hirelings": 200, "weeks": 520}
MOST_AGEING = 1.3


def time_requests(small: Installation, large: Installation, old: Installation) -> None:
    timings = time_campaigns(small, large, old)
    rows: list[list[object]] = []
    for name, (young, great, aged) in timings.items():
        ageing = round(aged.median / young.median, 2)
        mark = "**" * (ageing > MOST_AGEING)
        rows.append([name, young.target or "", young, great, f"{mark}{ageing:.2f}{mark}"])
    print_table(["", "Target", "Small", "Large", "Ageing"], rows)


def main() -> None:
    time_imports()  # first, since a child's peak of memory starts from its parent's size
    with demo(**SMALL) as small, demo(**LARGE) as large, demo(**LARGE | {"hirelings": 20}) as old:
        time_commands(small, large)
        with copy_of(small) as young, copy_of(large) as great:
            time_servers(Small=young, Large=great)
        time_requests(small, large, old)
    weeks.main()


if __name__ == "__main__":
    main()
