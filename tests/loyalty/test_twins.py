"""A corrected campaign equals its twin, in which the same thing was typed right."""

import random
from dataclasses import dataclass, field

import pytest

from campaign.core.chance import seeded
from campaign.core.models import Purse
from campaign.house_rules.presets import PRESETS
from campaign.transfer.verify import mismatches
from loyalty.models import Contract, Event
from loyalty.standing import rules_of, scores_of
from tests.factories import CORVIN, ISOLDE
from tests.table import Table
from tests.tabs import Tab

PERIODS = (1, 7, 14, 30)
START, STEPS = 70, 12


@dataclass
class Step:
    """One form, sent about one hireling. Amounts are numbers of the smallest coin."""

    form: str
    who: str = "Oda"
    typed: dict = field(default_factory=dict)
    mistyped: dict = field(default_factory=dict)


class Play:
    def __init__(self, preset, purses):
        self.table = Table(preset)
        self.campaign = self.table.campaign
        self.employers = {
            "Isolde": self.table.character(purses, **ISOLDE),
            "Corvin": self.table.character(purses, **CORVIN),
        }
        self.send("edit-purse", self.table.purse().pk, balance=purses)
        self.table.advance(START)

    def worded(self, name, value):
        if value == "":
            return value
        if name in ("wage", "normal_wage"):
            return f"{self.campaign.format_money(value[0])} a {value[1]}"
        if name in ("amount", "paid", "arrears", "balance", "added"):
            return self.campaign.format_money(value)
        if name in ("hired", "paid_through"):
            return self.campaign.calendar.format(value)
        return self.employers[value].pk if name == "employer" else value

    def send(self, route, *keys, query=None, **typed):
        tab = self.table.open(route, *keys, **query or {})
        went_through = tab.type(**{k: self.worded(k, v) for k, v in typed.items()}).send()
        self.campaign.refresh_from_db()
        return went_through

    def contract(self, name):
        theirs = Contract.objects.filter(campaign=self.campaign, bond__npc__name=name)
        return theirs.latest("spell")

    def take(self, step, typed):
        """Whether it went through."""
        if step.form == "hire":
            return self.send("loyalty:hire", name=step.who, **typed)
        contract = self.contract(step.who)
        if step.form == "advance":
            return self.advance(contract, **typed)
        if step.form == "purse":
            return self.send("edit-purse", contract.purse_id, **typed)
        if step.form in ("station", "treat", "pay-all"):
            return self.send(f"loyalty:{step.form}", query={"who": contract.bond.npc_id}, **typed)
        return self.send(f"loyalty:{step.form}", contract.pk, **typed)

    def advance(self, contract, days, choice):
        """`choice` is the desk's action, or the amount of a part payment."""
        table = self.table
        if choice and contract.ended is None:
            part = (
                {"action": "part", "amount": self.campaign.format_money(choice)}
                if isinstance(choice, int)
                else {}
            )
            table.post("downtime:choose", subject=contract.pk, **part or {"action": choice})
        desk, commit = (f"{table.url(f'downtime:{to}')}?days={days}" for to in ("week", "commit"))
        assert Tab(table.client, desk, commit).send()
        self.campaign.refresh_from_db()
        return True

    def books(self):
        contracts = Contract.objects.filter(campaign=self.campaign).with_people()
        return {
            **{
                str(purse): (purse.balance, purse.spent)
                for purse in Purse.objects.filter(campaign=self.campaign)
            },
            **{
                (str(each), str(each.bond.character)): (
                    each.debt,
                    each.accrual.until(self.campaign.day, each.daily_cost),
                    (each.wage, each.headcount, each.hired),
                    scores_of(self.campaign, each.bond),
                )
                for each in contracts
            },
        }

    def coins(self):
        """Held or spent. Only the GM's typing adds to these or takes from them."""
        return sum(
            each.balance + each.spent for each in Purse.objects.filter(campaign=self.campaign)
        )


def a_story(chance, period, scale):
    unit, days = chance.choice([("day", 1), ("week", 7), ("month", 30)])
    rates, heads = iter(chance.sample(range(3, 60), 30)), iter(chance.sample(range(2, 30), 20))

    def wage():
        return next(rates) * days + chance.randrange(days), unit

    def hiring(who):
        typed = {"employer": "Isolde", "wage": wage(), "normal_wage": (30, "day"), "period": period}
        rare = {
            "party": "on",
            "deferring": "on",
            "hired": chance.randrange(20),
            "paid_through": chance.randrange(50, 90),
            "arrears": chance.randrange(900),
            "missed": chance.randrange(3),
            scale: chance.randrange(4, 11),
        }
        return Step("hire", who, typed | {k: v for k, v in rare.items() if chance.random() < 0.2})

    def any_step():
        who = chance.choice(["Oda", "Oda", "Pell"])
        choice = chance.choice([None, None, "skip", "defer", chance.randrange(1, 400)])
        advance = Step("advance", who, {"days": chance.choice([3, 7, 7, 16]), "choice": choice})
        move = {
            "employer": chance.choice(["Isolde", "Corvin"]),
            "party": chance.choice([["on"], []]),
            "advance": chance.choice(["back", ""]),
        }
        return chance.choice(
            [
                *[advance] * 9,
                Step("pay", who, {"amount": chance.randrange(1, 900)}),
                Step("bonus", who, {"amount": chance.randrange(1, 900)}),
                Step("terms", who, {"wage": wage(), "period": period}),
                Step("terms", who, {"headcount": next(heads)}),
                Step("station", who, {"whereabouts": chance.choice(["leave", "present"])}),
                Step("treat", who, {"treatment": chance.choice(["good", "poor", "saved"])}),
                Step(
                    "purse",
                    who,
                    {chance.choice(["balance", "added"]): chance.randrange(9**5, 9**6)},
                ),
                *[Step("transfer", who, move)] * 2,
                Step("write-off", who),
                Step("pay-all", who),
                Step("end", who, {"settle": chance.choice([["on"], []])}),
            ]
        )

    wrong_at_hiring = {
        "wage": (chance.choice([0, 1, 900, 9000]) * days, unit),
        "normal_wage": (10, "day"),
        "headcount": 200,
        "hired": 30,
        "paid_through": chance.choice([35, 99]),
        "arrears": 9000,
        "missed": 7,
        scale: 3,
    }
    other_period = chance.choice([each for each in PERIODS if each != period])
    hired = hiring("Oda")
    hired.typed = dict.fromkeys(wrong_at_hiring, "") | hired.typed
    mistake = chance.choice(
        [
            *[hired] * 5,
            Step(
                "terms",
                typed={"wage": wage(), "period": period},
                mistyped={"wage": wrong_at_hiring["wage"]},
            ),
            Step("terms", typed={"headcount": next(heads)}, mistyped={"headcount": 200}),
            Step("terms", typed={"share": 10, "period": period}, mistyped={"period": other_period}),
            Step("pay", typed={"amount": 210}, mistyped={"amount": chance.choice([2, 21_000])}),
            Step("bonus", typed={"amount": 210}, mistyped={"amount": chance.choice([2, 29_000])}),
            Step("treat", typed={"treatment": "good"}, mistyped={"treatment": "risked"}),
        ]
    )
    story = [*chance.sample([hired, hiring("Pell")], 2), *(any_step() for _ in range(STEPS))]
    if mistake is hired:
        names = {chance.choice(["wage", "headcount"]), *chance.sample(list(wrong_at_hiring), 2)}
        hired.mistyped = {name: wrong_at_hiring[name] for name in chance.sample(sorted(names), 2)}
    else:
        story.insert(chance.randrange(2, 5), mistake)
    if "period" in mistake.mistyped:
        # What the GM would have chosen for other paydays, or retyped, is anyone's guess.
        story = [step for step in story if step is mistake or step.form != "terms"]
        for step in story:
            step.typed = step.typed | ({"choice": None} if step.form == "advance" else {})
    return story, mistake


def play_with_the_mistake(play, story, mistake):
    """Returns the steps as they went through, and the mistaken event."""
    taken, event = [], None
    for step in story:
        if step.form == "transfer":  # the choice is offered only to someone who is paid ahead
            tab = play.table.open("loyalty:transfer", play.contract(step.who).pk)
            step.typed = step.typed | ({} if "advance" in tab.fields else {"advance": ""})
        if play.take(step, step.typed | step.mistyped):
            taken.append(step)
            if step is mistake:
                made = Event.objects.filter(entry=play.table.entries()[0]).order_by("sequence")
                event = next(each for each in made if each.is_correctable)
    return taken, event


def check_twins(preset, period, seed):
    """Whether they could be compared: the twin must not have run short."""
    chance = random.Random(f"{preset} {period} {seed}")
    wrong, twin = Play(preset, 30_000), Play(preset, 30_000)
    story, mistake = a_story(chance, period, rules_of(wrong.campaign).scales[0].key)
    with seeded(seed):
        taken, event = play_with_the_mistake(wrong, story, mistake)
    if not event:
        return False
    with seeded(seed):
        # With nothing owed, a write-off or a payment of arrears is refused, and that is the same.
        refused = {step.form for step in taken if not twin.take(step, step.typed)}
    is_alike = refused <= {"write-off", "pay-all"}
    right = {"paid" if k == "amount" else k: mistake.typed[k] for k in mistake.mistyped}
    if mistake.form == "hire":
        right["period"] = period  # or it would follow the wage
    coins, before = wrong.coins(), wrong.table.snapshot()
    if not wrong.send("loyalty:correct", event.pk, **right):
        assert wrong.table.snapshot() == before
        return False
    assert list(mismatches(wrong.campaign)) == []
    if not any("balance" in step.typed for step in taken):
        assert wrong.coins() == coins
    ran_short = Event.objects.filter(campaign=twin.campaign, starved=True).exists()
    if is_alike and not ran_short:
        assert wrong.books() == twin.books(), (seed, taken)
    books, hiring = (
        wrong.books(),
        Event.objects.filter(campaign=wrong.campaign, hiring__isnull=False)[0],
    )
    assert wrong.send("loyalty:correct", hiring.pk, role="Cook")
    assert wrong.books() == books, "A correction of nothing that counts has moved something."
    for _ in range(2):
        wrong.table.undo()
    assert wrong.table.snapshot() == before
    return is_alike and not ran_short


@pytest.mark.parametrize("period", PERIODS)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_corrected_campaign_equals_its_twin(db, preset, period):
    compared = (seed for seed in range(20) if check_twins(preset, period, seed))
    assert len(list(zip(range(2), compared, strict=False))) == 2
