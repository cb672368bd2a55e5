"""Every table in docs/speed.md. It takes about ten minutes on an idle machine."""

from . import data
from .crawl import time_links
from .loyalty import REST, TASK, WEEK, time_weeks
from .pages import demo, time_campaign
from .server import time_server
from .timing import Timing, find, measure_floor, print_table

SIZES = {
    "Small": {"npcs": 200, "hirelings": 20, "weeks": 52},
    "Old": {"npcs": 2000, "hirelings": 20, "weeks": 520},
    "Large": {"npcs": 2000, "hirelings": 200, "weeks": 520},
}


def time_sizes() -> None:
    timings = {}
    for name, size in SIZES.items():
        with demo(**size) as installation:
            timings[name] = time_campaign(installation)
            if name != "Old":
                time_links(installation)
    rows: list[list[object]] = []
    for case, small in timings["Small"].items():
        if case.startswith("Week"):  # it has a table of its own
            continue
        ageing = timings["Old"][case].median / small.median
        rows.append([case, small.target or "", small, timings["Large"][case], f"{ageing:.2f}"])
    print_table(["", "Target", "Small", "Large", "Ageing"], rows)


def time_great_weeks() -> None:
    rows: list[list[object]] = []
    for year in (1, 5):
        with demo(npcs=500, hirelings=500, weeks=52 * year - 26) as installation:
            floor = measure_floor()
            with installation.serving():
                gm = installation.sign_in("demo-gm")
                for name, order in (("rest", REST), ("tasks", TASK)):
                    weeks = time_weeks(gm, 10, order).values()
                    rolled = 500 - int(find(r"(\d+) routine order", gm.send(WEEK)))
                    timings = (Timing.of(each, floor, 400) for each in weeks)
                    rows.append([f"Year {year}, {name}", rolled, 400, *timings])
    print_table(["", "Orders rolled", "Target", "Commit", "Undo"], rows)


if __name__ == "__main__":
    time_sizes()
    time_great_weeks()
    with demo(**SIZES["Small"]) as sample:
        time_server(sample)
    data.main()
