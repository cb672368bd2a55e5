"""The cases of hirelings, checks and the week."""

import re
from collections.abc import Iterator

from .installation import Answer, Form, Visitor
from .timing import HOME, KEY, Case, find, succeeded

WEEK = f"{HOME}week/"
# A task is rolled for by those who may refuse it. Nobody refuses a rest.
TASK, REST = {"task": "stand guard"}, {"duty": "rest"}


def loyalty_pages(gm: Visitor, player: Visitor) -> Iterator[Case]:
    def page(name: str, path: str, target: float = 10, visitor: Visitor = gm) -> Case:
        return name, target, lambda: visitor.send(HOME + path)

    oda = find(rf'name="who" value="({KEY})"', gm.send(f"{HOME}retinue/?q=oda"))
    report = find(rf"reports/({KEY})/", gm.send(f"{WEEK}reports/"))
    yield page("Home", "", 20)
    yield page("Roster", "retinue/", 20)
    yield page("Roster, by risk", "retinue/?sort=risk", 20)
    yield page("Hireling", f"retinue/{oda}/")
    yield page("Recruits", "retinue/recruiting/")
    yield page("Desk", "week/")
    yield page("Orders", "week/orders/")
    yield page("Report", f"week/reports/{report}/")
    yield page("Payroll", "week/payroll/")
    yield page("Journal", "journal/")
    yield page("Party", "party/")
    yield page("Settings", "settings/")
    yield page("Player’s retinue", "", visitor=player)
    yield page("Player’s hireling", f"retinue/{oda}/", visitor=player)
    yield page("Player’s orders", "week/", visitor=player)
    yield "Hire form", 10, lambda: gm.htmx(f"{HOME}retinue/hire/")
    yield "Treatment form", 10, lambda: gm.htmx(f"{HOME}retinue/treat/?who={oda}")
    digest = find(r'"X-Digest": "(\w+)"', player.send(HOME))
    yield "Idle poll", 2.5, lambda: player.htmx(HOME, HX_Target="poller", X_Digest=digest)

    order, asked = f"{HOME}checks/obedience/", {"who": oda, "task": "hard", "dialog": "1"}
    yield "Check: open", 7, lambda: gm.htmx(f"{order}?who={oda}", HX_Target="dialog-body")
    yield "Check: odds", 7, lambda: gm.htmx(order, asked, HX_Target="forecast")
    yield "Check: roll", 7, lambda: roll(gm, oda)
    yield "Check: morale", 7, lambda: roll(gm, oda, "morale")


def roll(gm: Visitor, npc: str, kind: str = "obedience") -> Answer:
    """From a panel that has just been opened, as at the table. Only the roll is timed."""
    url = f"{HOME}checks/{kind}/"
    token = find(r'name="token" value="(\d+)"', gm.htmx(f"{url}?who={npc}"))
    return gm.htmx(f"{url}roll/", {"who": npc, "token": token})


def order_everyone(gm: Visitor, order: Form) -> None:
    for number in range(1, 1000):
        page = gm.send(f"{WEEK}orders/?page={number}")
        for contract in re.findall(rf"orders/({KEY})/", page.text):
            succeeded(gm.htmx(f"{WEEK}orders/{contract}/", order))
        if "Next →" not in page.text:
            return


def time_weeks(gm: Visitor, rounds: int, order: Form = TASK) -> dict[str, list[float]]:
    """With that order for every hireling."""
    order_everyone(gm, order)
    commits, undos = [], []
    for _ in range(rounds):
        plan = find(r'name="plan" value="(\w+)"', gm.send(WEEK))
        commits.append(succeeded(gm.htmx(f"{WEEK}commit/", {"plan": plan})))
        entry = find(rf"journal/({KEY})/undo/", gm.send(f"{HOME}journal/"))
        undos.append(succeeded(gm.htmx(f"{HOME}journal/{entry}/undo/", {})))
    return {"Week: commit": commits, "Week: undo": undos}
