"""A week for 500 hirelings with their orders, in the first year, the fifth and the tenth.

python -m benchmarks.weeks
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack

from campaign.harness.answers import Answer, find, succeeded
from campaign.harness.installation import Installation
from campaign.harness.patterns import HOME, KEY, PLAN, UNDO
from campaign.harness.visitor import Form, Visitor

from .pages import demo
from .timing import Timing, milliseconds, print_table, running_floor

WEEK = f"{HOME}week/"
JOURNAL = f"{HOME}journal/"
YEARS = (1, 5, 10)
ROUNDS, TARGET = 25, 400
# Nobody refuses a rest. After these wrongs, everyone may refuse a task, and rolls.
REST, TASK = {"duty": "rest"}, {"task": "stand guard"}
WRONGS = {"poor": "4", "risked": "6", "denied": "4", "weaker": "6", "kind": "3", "ethical": "4"}
ORDERS = {"Rest": REST, "A task": TASK}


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


def commit(gm: Visitor, desk: Answer) -> Answer:
    return gm.htmx(f"{WEEK}commit/", {"plan": find(PLAN, desk)})


def prepare_week(gm: Visitor, order: Form) -> None:
    if order is TASK:
        wrong_everyone(gm)
        succeeded(commit(gm, gm.send(WEEK)))
    order_everyone(gm, order)


def play_week(gm: Visitor) -> list[float]:
    """The desk, the commit and the undo, in milliseconds. The undo is pressed in the journal."""
    desk = gm.send(WEEK)
    committed = succeeded(commit(gm, desk))  # or the undo would take some earlier entry
    undone = gm.press(find(UNDO, gm.send(JOURNAL)), {}, on=JOURNAL)
    return [milliseconds(each) for each in (desk, committed, undone)]


def one_week(gm: Visitor, floor: Callable[[], float]) -> list[float]:
    """The same, in floors."""
    before = floor()
    times = play_week(gm)
    unit = (before + floor()) / 2
    return [each / unit for each in times]


def check_weeks(installation: Installation) -> Iterator[str]:
    with installation.serving():
        gm = installation.sign_in("demo-gm")
        for name, order in ORDERS.items():
            prepare_week(gm, order)
            play_week(gm)
            yield f"A week: {name}"


def time_weeks(campaigns: Sequence[Installation], floor: Callable[[], float]) -> None:
    rows: list[list[object]] = []
    gms = [installation.sign_in("demo-gm") for installation in campaigns]
    for name, order in ORDERS.items():
        for gm in gms:
            prepare_week(gm, order)
        rounds = [[one_week(gm, floor) for gm in gms] for _ in range(ROUNDS)]
        for year, gm, weeks in zip(YEARS, gms, zip(*rounds, strict=True), strict=True):
            routine = re.findall(r"(\d+) routine order", gm.send(WEEK).text)
            timings = map(Timing.of, zip(*weeks, strict=True), (None, TARGET, TARGET))
            rows.append([name, year, 500 - sum(map(int, routine)), *timings])
    print_table(["Everyone’s order", "Year", "Rolled", "Desk", "Commit", "Undo"], rows)


def main() -> None:
    with ExitStack() as stack:
        campaigns = [
            stack.enter_context(demo(npcs=500, hirelings=500, weeks=52 * year - 26))
            for year in YEARS
        ]
        for campaign in campaigns:
            stack.enter_context(campaign.serving())
        time_weeks(campaigns, stack.enter_context(running_floor()))


if __name__ == "__main__":
    main()
