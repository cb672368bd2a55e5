"""Every figure on the payroll, the desk and the reports is one that happens."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.rules.money import Wage
from loyalty.downtime.models import Report
from loyalty.downtime.reads.desk import read_desk
from loyalty.downtime.reads.payroll import read_payrolls
from loyalty.services.pay import pay_wages
from tests.table import Table, words


def report_of(table, character):
    return list(map(table.campaign.worded, Report.objects.get(character=character).lines))


def test_a_purse_lasts_until_the_payday_that_it_cannot_meet(table):
    table.hire(table.character(purse=8000), wage=Wage(10_000, 30), period=30)
    page = words(table.get("downtime:payroll"))
    assert "lasts 4 weeks" in page
    assert "cannot meet the payday of 31 January" in page
    table.advance(28)
    assert "runs short this week" in words(table.get("downtime:payroll"))


def test_one_hirelings_advance_hides_no_others_arrears(table):
    isolde = table.character(purse=350 + 1400 + 700)
    oda, wat = table.hire(isolde), table.hire(isolde, {"name": "Wat"})
    table.advance(choices={oda: "skip"})
    table.do(pay_wages, contract=table.fresh(wat), amount=1400, seen_debt=0)
    # Oda's arrears and her next week take the 7 gp that is left.
    page = words(table.get("downtime:payroll"))
    assert "Owed 3 gp 5 sp Paid ahead 14 gp Purse of 7 gp lasts 1 week" in page


def test_a_deep_purse_has_no_end_in_sight(table):
    table.hire(table.character(purse=10**9))
    assert "meets every payday in sight" in words(table.get("downtime:payroll"))


hirelings = st.lists(
    st.tuples(
        st.integers(0, 999),
        st.sampled_from([1, 7, 30]),
        st.sampled_from([1, 7, 14, 30]),
        st.sampled_from(["", "ahead", "unpaid", "deferring"]),
    ),
    min_size=1,
    max_size=3,
)


class TestHowLongAPurseLasts(TestCase):
    @settings(max_examples=25)
    @given(hirelings, st.integers(0, 30_000), st.sampled_from([7, 14, 35]), st.integers(1, 6))
    def test_it_is_first_short_on_the_day_shown(self, hirelings, purse, weeks, days):
        table = Table()
        isolde = table.character(purse=purse + 900 * len(hirelings))
        choices = {}
        for number, (amount, per, period, account) in enumerate(hirelings):
            terms = {"wage": Wage(amount, per), "period": period}
            hired = table.hire(
                isolde, {"name": str(number)}, deferring=account == "deferring", **terms
            )
            if account == "ahead":
                table.do(pay_wages, contract=table.fresh(hired), amount=900, seen_debt=0)
            if account == "unpaid" and period <= 7:
                choices[hired] = "skip"
        table.advance(weeks, choices)
        table.advance(days)
        [payroll] = read_payrolls(table.campaign)
        plan = read_desk(table.campaign, (payroll.short_on or 3000) - table.campaign.day).plan
        short = [
            day for each in plan.settlements for day, move in each.moves.items() if move.starved
        ]
        assert min(short, default=None) == payroll.short_on


@pytest.mark.parametrize(("days", "left"), [(7, "89 gp 5 sp"), (14, "86 gp")])
def test_what_is_left_in_the_purse_counts_bonuses_and_advertisements(table, days, left):
    isolde = table.character(purse=10_000)
    table.open("downtime:order", table.hire(isolde).pk).send(bonus="5 gp")
    table.open("downtime:wanted", isolde.pk).send(role="guide")
    table.post("downtime:rule", matter=f"advert-{isolde.pk}", mode="yes", cost="2 gp")
    page = words(table.get("downtime:week", days=days))
    assert f"7 gp for bonuses and advertisements · {left} left in the purse" in page
    table.advance(days)
    assert table.campaign.format_money(table.purse(isolde).balance) == left


def test_a_purse_that_only_advertises_is_on_the_desk(table):
    isolde = table.character(purse=500)
    table.open("downtime:wanted", isolde.pk).send(role="guide")
    table.post("downtime:rule", matter=f"advert-{isolde.pk}", mode="yes", cost="2 gp")
    assert "3 gp left in the purse" in words(table.get("downtime:week"))


def test_a_report_tells_the_characters_own_wages_from_the_partys(table):
    isolde, corvin = table.character(), table.character(name="Corvin")
    table.hire(isolde)
    table.hire(isolde, {"name": "Cook"}, wage=Wage(10), party=True)
    table.advance()
    shared = "Wages paid by the party: 1 hireling, 7 sp."
    assert report_of(table, isolde)[:2] == ["Wages paid: 1 hireling, 3 gp 5 sp.", shared]
    assert [line for line in report_of(table, corvin) if line.startswith("Wages")] == [shared]
    assert report_of(table, None)[0] == "Wages paid: 2 hirelings, 4 gp 2 sp."


def test_a_report_has_the_characters_own_advertisements(table):
    isolde, corvin = table.character(), table.character(name="Corvin", purse=100)
    for party, cost in (("", "1 gp"), ("on", "4 gp")):
        assert table.open("loyalty:advertise").send(employer=isolde.pk, cost=cost, party=party)
    for character in (isolde, corvin):
        table.open("downtime:wanted", character.pk).send(role="guide", means="letters")
        table.post("downtime:rule", matter=f"advert-{character.pk}", mode="yes", cost="2 gp")
    table.advance()
    assert report_of(table, isolde) == [
        "Isolde advertised for “porter” by word of mouth: 1 gp.",
        "The party advertised for “porter” by word of mouth: 4 gp.",
        "Isolde advertised for “guide” by letters: 2 gp.",
    ]
    assert report_of(table, corvin) == [
        "The party advertised for “porter” by word of mouth: 4 gp.",
        "Corvin’s advertisement for “guide” by letters was not placed.",
    ]


def test_a_report_counts_a_mid_week_payday_as_it_was_corrected(table):
    isolde = table.character()
    oda = table.hire(isolde, period=1)
    table.advance(1)
    [payday] = table.events(oda, kind="payday")
    assert table.open("loyalty:correct", payday.pk).type(paid="2 sp").send()
    table.advance(6)
    assert report_of(table, isolde)[0] == "Wages paid: 1 hireling, 3 gp 5 sp."


def test_the_chart_puts_what_is_spent_by_hand_in_the_week_that_has_begun(table):
    oda = table.hire(table.character(purse=10_000))
    table.post("loyalty:bonus", oda.pk, amount="1 gp")
    table.advance()
    table.post("loyalty:bonus", oda.pk, amount="20 gp")
    table.advance()
    table.post("loyalty:bonus", oda.pk, amount="5 gp")
    [payroll] = read_payrolls(table.campaign)
    assert [(bar.week, bar.spent) for bar in payroll.bars] == [(1, 450), (2, 2350), (3, 500)]


def test_a_report_names_who_placed_an_advertisement_and_not_their_heir(table):
    isolde, corvin = table.character(), table.character(name="Corvin")
    assert table.open("loyalty:advertise").send(employer=isolde.pk, cost="5 gp", days=20)
    assert table.open("loyalty:heir", isolde.pk).send(heir=corvin.pk, relative="")
    assert table.open("loyalty:settle-estate", isolde.pk).send()
    table.advance()
    assert "Isolde advertised for “porter” by word of mouth: 5 gp." in report_of(table, None)
    assert not Report.objects.filter(character=corvin).exists()


def test_like_lines_merge_in_a_long_report_though_each_moved_the_standing(table):
    isolde = table.character(purse=0)
    oda = table.hire(isolde)
    table.open("downtime:order", oda.pk).send(bonus="2 gp")
    respect = table.scores(oda)["respect"]
    table.advance(7 * 14)
    [line] = [line for line in report_of(table, None) if line.startswith("Oda —")]
    assert "Bonus of 2 gp not given; Not paid: 3 gp 5 sp, 14 times (14 shifts, the last " in line
    assert line.endswith(f"{respect + 13:+} → {respect + 14:+}, toward Isolde).")
    assert "shift" not in str(report_of(table, isolde))


def test_a_report_counts_the_lines_that_it_has_no_room_for(table):
    isolde = table.character()
    oda = table.hire(isolde)
    table.advance()
    for coins in range(1, 16):
        table.post("loyalty:bonus", oda.pk, amount=f"{coins} gp")
    table.advance()
    for reader in (None, isolde):
        line = Report.objects.get(character=reader, day=14).lines[1]
        assert (line.count("Bonus"), line.rpartition("; ")[2]) == (12, "and 3 more.")
