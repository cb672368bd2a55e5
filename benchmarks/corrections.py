"""A long advance with a hireling who is paid daily, and then a correction of their wage.

python -m benchmarks.corrections
"""

from collections.abc import Callable, Iterator
from functools import partial

from campaign.harness.answers import Answer, find, succeeded
from campaign.harness.forms import untouched
from campaign.harness.installation import Installation
from campaign.harness.patterns import HOME, KEY, PLAN, TICK_BOX, UNDO
from campaign.harness.visitor import Form, Visitor

from .pages import demo
from .timing import Timing, milliseconds, print_table, running_floor
from .weeks import JOURNAL, WEEK

WEEKS, ROUNDS = (52, 520), 5
ROSTER = f"{HOME}retinue/"


def send(gm: Visitor, url: str, typed: Form, **headers: str) -> Answer:
    return gm.htmx(url, {**untouched(gm.htmx(url).text, url), **typed}, **headers)


def advance(gm: Visitor, weeks: int) -> Answer:
    query = f"?days={7 * weeks}"
    return gm.htmx(f"{WEEK}commit/{query}", {"plan": find(PLAN, gm.send(WEEK + query))})


def play(gm: Visitor, weeks: int, url: str) -> Iterator[float]:
    """The advance, the correction's preview and the correction, in milliseconds. All is undone."""
    yield milliseconds(advance(gm, weeks))
    correct = partial(send, gm, url, {"wage": "3 sp a day"})
    yield milliseconds(correct(HX_Target="preview"))
    yield milliseconds(correct())
    for _ in range(2):
        succeeded(gm.htmx(find(UNDO, gm.send(JOURNAL)), {}))


def hire(gm: Visitor) -> str:
    """Returns the address at which to correct it."""
    succeeded(send(gm, f"{ROSTER}hire/", {"name": "Dayman", "wage": "3 gp a day", "period": "1"}))
    page = gm.send(f"{ROSTER}{find(TICK_BOX, gm.send(f'{ROSTER}?q=dayman'))}/")
    return find(rf"({HOME}history/{KEY}/correct/)", page)


def check_corrections(installation: Installation) -> Iterator[str]:
    with installation.serving():
        gm = installation.sign_in("demo-gm")
        list(play(gm, 2, hire(gm)))
        yield "Correcting a wage"


def time_corrections(gm: Visitor, floor: Callable[[], float]) -> None:
    rows: list[list[object]] = []
    url = hire(gm)
    for weeks in WEEKS:
        rounds = [[each / floor() for each in play(gm, weeks, url)] for _ in range(ROUNDS)]
        rows.append([weeks, *(Timing.of(each, None) for each in zip(*rounds, strict=True))])
    print_table(["Weeks", "The advance", "Previewing the correction", "Making it"], rows)
    print(f"A floor was {floor():.2f} ms.\n")


def main() -> None:
    with demo(weeks=4) as campaign, campaign.serving(), running_floor() as floor:
        time_corrections(campaign.sign_in("demo-gm"), floor)


if __name__ == "__main__":
    main()
