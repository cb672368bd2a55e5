import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.rules.money import Wage
from loyalty.downtime.reads.desk import read_desk
from loyalty.models import Event, EventKind
from loyalty.services.pay import pay_wages
from tests.table import Table, words


def commit(table, digest=None, days=7, **data):
    digest = digest or read_desk(table.campaign, days).digest
    return table.post("downtime:commit", query=f"?days={days}", plan=digest, **data)


def owed(table, *contracts):
    return [table.fresh(contract).owed for contract in contracts]


def test_the_preview_changes_nothing_and_undo_restores_everything(table):
    table.hire(table.character(purse=200))
    before = table.snapshot()
    assert "The purse is 1 gp 5 sp short. Oda will miss a payday" in words(
        table.get("downtime:week")
    )
    assert table.snapshot() == before
    commit(table)
    assert table.campaign.day == 7
    table.undo()
    assert table.snapshot() == before


@pytest.mark.parametrize("second_press", [1, 2])
def test_neither_a_double_click_nor_a_second_tab_advances_twice(table, second_press):
    isolde = table.character()
    table.hire(isolde)
    digest = read_desk(table.campaign, 7).digest
    commit(table, digest, press=1)
    commit(table, digest, press=second_press)
    assert (table.campaign.day, table.purse(isolde).spent) == (7, 350)


def test_a_change_since_the_preview_shows_the_new_one(table):
    isolde = table.character()
    digest = read_desk(table.campaign, 7).digest
    table.hire(isolde)
    assert "3 gp 5 sp will be paid" in words(commit(table, digest))
    assert table.campaign.day == 0


def test_a_short_purse_pays_the_longest_serving_and_wages_before_arrears(table):
    isolde = table.character(purse=350 + 800)
    first, second = table.hire(isolde, {"name": "A"}), table.hire(isolde, {"name": "B"})
    table.advance(choices={first: "skip"})
    table.advance()
    assert owed(table, first, second) == [250, 0]
    assert [table.fresh(each).missed for each in (first, second)] == [1, 0]
    assert table.purse(isolde).balance == 0


def test_an_employers_part_payment_is_shared_and_a_hirelings_own_choice_wins(table):
    isolde = table.character()
    staff = [
        table.hire(isolde, {"name": name}, wage=Wage(wage))
        for name, wage in (("A", 10), ("B", 30), ("C", 50))
    ]
    for subject, action, amount in ((table.purse(isolde), "part", "45 sp"), (staff[2], "pay", "")):
        table.post("downtime:choose", subject=subject.pk, action=action, amount=amount)
    commit(table)
    # C takes 35 sp of the total, and the others share 10 sp.
    assert owed(table, *staff) == [70 - 25, 210 - 75, 0]


def test_choices_last_for_their_week_and_return_with_its_undo(table):
    oda = table.hire(table.character())
    table.advance(choices={oda: "skip"})
    assert read_desk(table.campaign, 7).plan.paid == 700
    table.undo()
    assert read_desk(table.campaign, 7).plan.paid == 0


def test_the_partys_purse_pays_the_partys_hirelings(table):
    isolde = table.character(purse=1000)
    table.hire(isolde, party=True)
    table.advance()
    assert (table.purse(isolde).balance, table.purse().spent) == (1000, 350)


def test_treatment_fades_only_when_switched_on_and_a_saved_life_never(table):
    oda = table.hire(table.character())
    for shift in (("risked", "set", 3), ("saved",), ("kind", "set", 3)):
        table.treat(oda, *shift)
    table.advance(7)
    assert table.fresh(oda).bond.lines == {"risked": 3, "saved": -4, "kind": 3}
    table.post("loyalty:house-rules", fade_weeks=2)
    table.advance(7)
    assert table.fresh(oda).bond.lines == {"risked": 2, "saved": -4, "kind": 2}
    table.advance(7)
    table.treat(oda, "kind")
    table.advance(7)
    assert table.fresh(oda).bond.lines == {"saved": -4, "kind": 3}


def test_a_new_level_reaches_the_chart_on_its_own_day(table):
    isolde = table.character(name="Isolde", level=6)
    oda = table.hire(isolde)
    table.post("edit-character", isolde.pk, name="Isolde", level=7)
    table.advance()
    [point] = table.events(oda, kind=EventKind.STANDING)
    assert (point.day, point.shift) == (0, "Fear save +6 → +5")


def test_too_many_days_are_refused(table):
    assert "from 1 to 3,660 days" in words(table.get("downtime:week", days=4000))


staff = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from([1, 7, 30]), st.sampled_from([1, 7, 14, 30])),
    min_size=1,
    max_size=3,
)


class TestAdvancing(TestCase):
    @settings(max_examples=15)
    @given(staff, st.none() | st.integers(0, 20_000), st.integers(1, 900))
    def test_four_weeks_at_once_are_four_single_weeks(self, staff, purse, advance):
        def play(steps):
            table = Table(house_rules={"fade_weeks": 1})
            isolde = table.character(purse=purse if purse is None else purse + advance)
            for number, (amount, days, period) in enumerate(staff):
                hired = table.hire(
                    isolde, {"name": str(number)}, wage=Wage(amount, days), period=period
                )
                table.treat(hired, "poor", "set", 3)
            table.do(pay_wages, contract=table.fresh(hired), amount=advance, seen_debt=0)
            for days in steps:
                table.advance(days)
            events = Event.objects.filter(campaign=table.campaign).order_by(
                "bond__npc__name", "sequence"
            )
            history = list(events.values_list("day", "title", "billed", "paid", "scores"))
            assert table.purse(isolde).spent == sum(event.paid for event in events)
            return history, table.purse(isolde).balance

        assert play([28]) == play([7] * 4) == play([3, 9, 16])
