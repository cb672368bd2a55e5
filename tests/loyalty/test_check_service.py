"""A check needs no form: its definition goes to `perform`."""

import pytest

from campaign.core.rules.refusal import Refusal
from campaign.core.services.checks import perform
from loyalty.cast import Cast
from loyalty.checks.obedience import Obedience, Retry
from loyalty.downtime.week import draft_ruling
from loyalty.models import Contract
from loyalty.reads.roster import read_roster
from loyalty.rules.orders import Task


def make(table, contract, kind, *faces, **inputs):
    with table.entry() as entry:
        cast = Cast(table.campaign, [contract.bond.npc_id])
        dice = [[[face] for face in faces]]
        [result] = perform(entry, kind(cast=cast, **inputs), cast.pairs(), real_dice=dice)
    return result.roll


def test_the_service_and_the_panel_make_the_same_roll(table):
    oda = table.hire(table.character())
    direct = make(table, oda, Obedience, 4, 15, task=Task("hard", "risky"))
    table.undo()
    table.roll("obedience", oda, 4, 15, task="hard", danger="risky")
    by_panel = table.events(oda, kind="check")[0].roll
    direct_totals, panel_totals = ([s["total"] for s in r.sides] for r in (direct, by_panel))
    assert (direct.outcome, direct_totals) == (by_panel.outcome, panel_totals)


def test_the_service_itself_allows_only_one_retry(table):
    oda = table.hire(table.character())
    make(table, oda, Obedience, 1, 20)
    make(table, oda, Retry, 1, 20)
    with pytest.raises(Refusal, match="tried again once"):
        make(table, oda, Retry, 20, 1)


def test_a_desk_ruling_from_other_rules_gives_way_to_the_usual_roll(table):
    oda = table.hire(table.character())
    table.open("downtime:order", oda.pk).send(task="buy rope")
    ruling = {"mode": "hostile", "level": "hard"}
    draft_ruling(table.campaign, matter=f"order-{oda.pk}", ruling=ruling)
    table.open("rules").send(loyalty_rules="score")
    table.advance()
    [check] = table.events(oda, kind="check")
    assert (check.roll.method, check.roll.outcome in ("obeys", "refuses")) == ("rolled", True)


def test_dice_typed_on_the_desk_do_not_outlast_their_rules(table):
    oda = table.hire(table.character())
    table.open("downtime:order", oda.pk).send(task="buy rope")
    table.post("downtime:rule", matter=f"order-{oda.pk}", mode="yes", dice="3 5")
    table.open("rules").send(loyalty_rules="score")
    table.advance()
    assert table.events(oda, kind="check")[0].roll.method == "rolled"


@pytest.mark.parametrize("rare_pay", [1, 4])
def test_the_roster_counts_rare_pay_as_the_hirelings_page_does(table, rare_pay):
    plain = table.scores(table.hire(isolde := table.character()))
    rare = table.hire(isolde, rare_pay=rare_pay)
    [row] = read_roster(table.campaign, Contract.objects.filter(pk=rare.pk), [isolde])
    assert row.gauges[0].value == table.scores(rare)["respect"] == plain["respect"] - rare_pay
