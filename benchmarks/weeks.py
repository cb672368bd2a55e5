"""A week for 500 hirelings with their orders, in the first year and in the fifth.

python -m benchmarks.weeks
"""

import re
from collections.abc import Sequence

from .installation import Form, Installation, Visitor
from .pages import demo
from .timing import HOME, KEY, Timing, find, measure_floor, print_table, succeeded

WEEK = f"{HOME}week/"
ROUNDS, TARGET = 15, 400
# Nobody refuses a rest. After these wrongs, everyone may refuse a task, and rolls.
REST, TASK = {"duty": "rest"}, {"task": "stand guard"}
WRONGS = {"poor": "4", "risked": "6", "denied": "4", "kind": "3", "ethical": "4"}


def order_everyone(gm: Visitor, order: Form) -> None:
    for number in range(1, 1000):
        page = gm.send(f"{WEEK}orders/?page={number}")
        for contract in re.findall(rf"orders/({KEY})/", page.text):
            succeeded(gm.htmx(f"{WEEK}orders/{contract}/", order))
        if "Next →" not in page.text:
            return


def wrong_everyone(gm: Visitor) -> None:
    for treatment, size in WRONGS.items():
        wrong = {"treatment": treatment, "size": size, "how": "set"}
        succeeded(gm.htmx(f"{HOME}retinue/treat/", wrong))


def one_week(gm: Visitor) -> tuple[float, float, float]:
    """The desk, the commit and the undo."""
    desk = gm.send(WEEK)
    commit = gm.htmx(f"{WEEK}commit/", {"plan": find(r'name="plan" value="(\w+)"', desk)})
    undo = gm.htmx(find(rf"({HOME}journal/{KEY}/undo/)", gm.send(f"{HOME}journal/")), {})
    return succeeded(desk), succeeded(commit), succeeded(undo)


def time_weeks(years: Sequence[Installation]) -> None:
    floor, rows = measure_floor(), list[list[object]]()
    gms = [installation.sign_in("demo-gm") for installation in years]
    for name, order in (("rest", REST), ("a task", TASK)):
        for gm in gms:
            order_everyone(gm, order)
            if order is TASK:
                wrong_everyone(gm)
        rounds = [[one_week(gm) for gm in gms] for _ in range(ROUNDS)]
        for year, gm, weeks in zip((1, 5), gms, zip(*rounds, strict=True), strict=True):
            routine = re.findall(r"(\d+) routine order", gm.send(WEEK).text)
            timings = (Timing.of(list(each), floor, TARGET) for each in zip(*weeks, strict=True))
            rows.append([name.capitalize(), year, 500 - sum(map(int, routine)), *timings])
    print_table(["Everyone’s order", "Year", "Rolled", "Desk", "Commit", "Undo"], rows)


def main() -> None:
    with (
        demo(npcs=500, hirelings=500, weeks=26) as first,
        demo(npcs=500, hirelings=500, weeks=4 * 52 + 26) as fifth,
        first.serving(),
        fifth.serving(),
    ):
        time_weeks([first, fifth])


if __name__ == "__main__":
    main()
