"""Every table in docs/speed.md and docs/timings.md. It takes about twenty minutes."""

from . import data, weeks
from .pages import demo, time_campaigns
from .server import time_server
from .timing import print_table

SMALL = {"npcs": 200, "hirelings": 20, "weeks": 52}
LARGE = {"npcs": 2000, "hirelings": 200, "weeks": 520}
MOST_AGEING = 1.3


def time_sizes() -> None:
    with demo(**SMALL) as small, demo(**LARGE) as large, demo(**LARGE | {"hirelings": 20}) as old:
        timings = time_campaigns(small, large, old)
    rows: list[list[object]] = []
    for name, (young, great, aged) in timings.items():
        ageing = round(aged.median / young.median, 2)
        mark = "**" * (ageing > MOST_AGEING)
        rows.append([name, young.target or "", young, great, f"{mark}{ageing:.2f}{mark}"])
    print_table(["", "Target", "Small", "Large", "Ageing"], rows)


if __name__ == "__main__":
    time_sizes()
    weeks.main()
    with demo(**SMALL) as sample:
        time_server(sample)
    data.main()
