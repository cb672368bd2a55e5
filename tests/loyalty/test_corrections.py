import re

import pytest

from campaign.core.models import Roll
from campaign.core.rules.money import Wage
from campaign.transfer.verify import mismatches
from loyalty.models import Applicant, Contract, EventKind
from loyalty.services.contracts import change_terms, station
from loyalty.services.terms import ContractTerms, Opening
from tests.factories import CORVIN, ODA, PELL
from tests.table import words


@pytest.fixture
def isolde(table):
    yield table.character(purse=10_000)
    assert list(mismatches(table.campaign)) == []


@pytest.fixture
def oda(table, isolde):
    return table.hire(isolde)


def correction(table, contract, kind, place=0):
    shown = [each for each in table.events(contract, kind=kind) if each.title]
    return table.open("loyalty:correct", shown[place].pk)


def correct(table, contract, kind, place=0, **truth):
    tab = correction(table, contract, kind, place).type(**truth)
    assert tab.send(), tab.words
    table.campaign.refresh_from_db()


def account(table, contract):
    """The purse's balance, and then what is owed, deferred and missed."""
    fresh = table.fresh(contract)
    return fresh.purse.balance, *fresh.debt


def transfer(table, contract, employer, **typed):
    assert table.open("loyalty:transfer", contract.pk).type(employer=employer.pk, **typed).send()
    return Contract.objects.serving().get(bond__npc=contract.bond.npc_id)


# Payments


@pytest.mark.parametrize("opening", [Opening(), Opening(arrears=1260)])
def test_paydays_from_a_mistyped_advance_are_paid_from_the_purse(table, isolde, opening):
    oda = table.hire(isolde, wage=Wage(30), opening=opening)
    table.post("loyalty:pay", oda.pk, amount="21 gp", seen_debt=opening.arrears)
    table.advance(21)
    correct(table, oda, EventKind.PAYMENT, paid="2 gp 1 sp")
    assert account(table, oda) == (10_000 - 630 - opening.arrears, 0, 0, 0)
    assert table.scores(oda)["respect"] == 3  # the worked example's +2, less its generous wage


def test_a_voided_payday_is_missed_and_refunded(table, oda):
    table.advance(28)
    correct(table, oda, EventKind.PAYDAY, 3, paid="0")
    assert account(table, oda) == (10_000 - 3 * 350, 350, 0, 1)
    assert table.scores(oda)["respect"] == 3


@pytest.mark.parametrize(
    ("changed_hands", "after"), [([], (8600, 0, 0, 0)), (["on"], (8950, 350, 0, 1))]
)
def test_the_next_payday_meets_a_voided_one(table, oda, changed_hands, after):
    table.advance(28)
    correct(table, oda, EventKind.PAYDAY, paid="0", changed_hands=changed_hands)
    assert account(table, oda) == after


@pytest.mark.parametrize(
    ("truth", "debt"), [({"paid": "35 sp"}, (0, 0, 0)), ({"agreed": "on"}, (350, 350, 0))]
)
def test_a_missed_payday_was_really_paid_or_deferred(table, oda, truth, debt):
    table.advance(choices={oda: "skip"})
    table.advance(choices={oda: 350})
    correct(table, oda, EventKind.PAYDAY, **truth)
    assert table.fresh(oda).debt == debt


def test_voiding_the_payment_of_arrears_brings_the_count_back(table, oda):
    for _ in range(2):
        table.advance(choices={oda: "skip"})
    table.post("loyalty:pay", oda.pk, amount="7 gp", seen_debt=700)
    correct(table, oda, EventKind.PAYMENT, paid="0")
    assert account(table, oda) == (10_000, 700, 0, 2)


def test_nobody_can_have_been_paid_more_than_the_purse_held(table, oda):
    table.advance()
    tab = correction(table, oda, EventKind.PAYDAY).type(paid="500 gp")
    assert "holds 96 gp 5 sp" in tab.words
    assert not tab.send()


# Wages


@pytest.mark.parametrize("mistyped", [300, 3, 0])
def test_three_weeks_at_a_mistyped_wage(table, isolde, mistyped):
    oda = table.hire(isolde, wage=Wage(mistyped))
    table.advance(21)
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert account(table, oda) == (9370, 0, 0, 0)
    history = words(table.get("loyalty:hireling", oda.bond.npc_id, topic="pay"))
    assert history.count("Paid: 2 gp 1 sp") == 3


def test_the_preview_shows_purse_debt_and_standing_and_changes_nothing(table, isolde):
    oda = table.hire(isolde, wage=Wage(300))
    table.advance(21)
    before = table.snapshot()
    tab = correction(table, oda, EventKind.WAGE).type(wage="3 sp a day")
    assert "Isolde’s purse 37 gp → 93 gp 7 sp Oda , with Isolde Pay paid up, as now" in tab.words
    assert re.search(r"Respect [\w ]+ \+0 → [\w ]+ \+3 ", tab.words)
    assert "paid up → paid 56 gp 7 sp ahead" in tab.type(changed_hands="on").words
    assert table.snapshot() == before


@pytest.mark.parametrize(
    ("mistyped", "after"), [(300, (3700, -5670, 0, 0)), (3, (9937, 567, 567, 0))]
)
def test_coins_that_really_changed_hands_stay_paid(table, isolde, mistyped, after):
    oda = table.hire(isolde, wage=Wage(mistyped))
    table.advance(21)
    correct(table, oda, EventKind.WAGE, wage="3 sp a day", changed_hands="on")
    assert account(table, oda) == after


def test_what_the_purse_cannot_meet_is_owed_and_not_missed(table, isolde):
    oda = table.hire(isolde, wage=Wage(60))
    table.advance(21)
    correct(table, oda, EventKind.WAGE, wage="6 gp a day")
    assert account(table, oda) == (0, 2600, 2600, 0)


def test_a_refund_meets_the_paydays_that_the_mistake_starved(table, isolde):
    oda, pell = table.hire(isolde, wage=Wage(3000)), table.hire(isolde, PELL, wage=Wage(10))
    table.advance(21)
    assert account(table, pell) == (0, 210, 0, 3)
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert account(table, oda) == account(table, pell) == (10_000 - 630 - 210, 0, 0, 0)
    assert "Oda" not in table.events(pell)[-1].told


def test_a_purse_that_was_short_anyway_still_missed_its_paydays(table, isolde):
    pell, oda = table.hire(isolde, PELL, wage=Wage(1000)), table.hire(isolde, wage=Wage(40))
    table.advance(14)
    table.post("edit-purse", pell.purse_id, added="500 gp")
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert account(table, pell) == (50_000, 14_000 + 420 - 10_000, 0, 1)


@pytest.mark.parametrize(("typed", "balance"), [("balance", 5000), ("added", 9370 + 5000)])
def test_a_balance_typed_since_stands(table, isolde, typed, balance):
    oda = table.hire(isolde, wage=Wage(300))
    table.advance(21)
    assert table.open("edit-purse", oda.purse_id).type(**{typed: "50 gp"}).send()
    table.advance()
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert account(table, oda) == (balance - 210, 0, 0, 0)


def test_a_corrected_wage_stops_at_the_next_change_and_skips_leave(table, isolde, oda):
    for whereabouts in ("leave", "present"):
        table.advance(3)
        table.do(station, contracts=[table.fresh(oda)], whereabouts=whereabouts)
    table.advance(2)
    table.do(change_terms, contract=table.fresh(oda), terms=ContractTerms(wage=Wage(90)))
    table.advance(13)
    correct(table, oda, EventKind.WAGE, wage="4 sp a day")
    assert account(table, oda) == (10_000 - 5 * 40 - 13 * 90, 0, 0, 0)
    assert table.fresh(oda).wage == Wage(90)


@pytest.mark.parametrize("mistyped", [500, 5])
def test_a_write_off_takes_all_that_was_really_owed(table, isolde, mistyped):
    oda = table.hire(isolde, wage=Wage(mistyped))
    table.advance(choices={oda: "skip"})
    assert table.open("loyalty:write-off", oda.pk).send()
    correct(table, oda, EventKind.WAGE, wage="5 sp a day")
    assert account(table, oda) == (10_000, 0, 0, 1)


def test_what_the_gm_chose_to_pay_stays(table, isolde):
    oda = table.hire(isolde, wage=Wage(100))
    for choice in (350, 350, "skip"):
        table.advance(choices={oda: choice})
    correct(table, oda, EventKind.WAGE, wage="5 sp a day")
    assert account(table, oda) == (9300, 350, 0, 1)


@pytest.mark.parametrize(
    ("terms", "after"),
    [
        ({"wage": Wage(500), "opening": Opening(paid_through=42)}, (10_000, -1400, 0, 0)),
        ({"wage": Wage(10), "deferring": True}, (10_000, 700, 700, 0)),
    ],
)
def test_a_wage_corrected_twice_reaches_advances_and_deferrals(table, isolde, terms, after):
    oda = table.hire(isolde, **terms)
    table.advance(14)
    for wage in ("9 sp a day", "5 sp a day"):
        correct(table, oda, EventKind.WAGE, wage=wage)
    assert account(table, oda) == after


def test_correcting_a_long_history_takes_no_query_for_each_line(
    table, isolde, django_assert_max_num_queries
):
    oda = table.hire(isolde, wage=Wage(3), period=1)
    table.advance(400)
    tab = correction(table, oda, EventKind.WAGE)
    with django_assert_max_num_queries(45):
        assert tab.send(wage=["2 cp a day"])
    assert account(table, oda) == (10_000 - 800, 0, 0, 0)


def test_coins_that_changed_hands_stay_paid_through_a_later_correction(table, isolde):
    oda = table.hire(isolde, wage=Wage(300))
    table.advance(35)
    correct(table, oda, EventKind.WAGE, wage="3 sp a day", changed_hands="on")
    correct(table, oda, EventKind.WAGE, role="Cook")
    assert account(table, oda) == (0, 1050 - 10_000, 0, 0)


def test_a_payday_deferred_for_want_of_coin_is_ordinary_once_it_is_met(table, oda):
    table.advance()
    for wage in ("50 gp a day", "5 sp a day"):
        correct(table, oda, EventKind.WAGE, wage=wage)
    correct(table, oda, EventKind.PAYDAY, paid="0")
    assert account(table, oda) == (10_000, 350, 0, 1)


def test_a_payday_is_reworded_when_the_advance_that_met_it_is_voided(table, oda):
    table.post("loyalty:pay", oda.pk, amount="35 sp", seen_debt=0)
    table.advance(choices={oda: "skip"})
    correct(table, oda, EventKind.PAYMENT, paid="0")
    assert account(table, oda) == (10_000, 350, 0, 1)
    assert table.events(oda, kind=EventKind.PAYDAY)[0].title == "Not paid"


def test_a_voided_bonus_takes_its_good_treatment_with_it(table, oda):
    assert table.open("loyalty:bonus", oda.pk).type(amount="50 gp").send()
    correct(table, oda, EventKind.BONUS, paid="0")
    assert (table.fresh(oda).bond.lines, account(table, oda)) == ({}, (10_000, 0, 0, 0))


def test_a_purses_part_payment_is_shared_by_the_right_wages(table, isolde):
    oda, pell = table.hire(isolde, wage=Wage(300)), table.hire(isolde, PELL, wage=Wage(30))
    table.advance(choices={oda.purse: 500})
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert account(table, oda) == account(table, pell) == (10_000 - 420, 0, 0, 0)


def test_a_wage_that_kept_its_amount_in_longer_weeks_is_still_the_same_mistake(table, isolde):
    oda = table.hire(isolde, wage=Wage(2000, 7))
    table.advance()
    assert table.open("calendar").type(week_length=10, wages_follow="on").send()
    table.advance(23)
    correct(table, oda, EventKind.WAGE, wage="2 gp every 7 days")
    assert account(table, oda) == (10_000 - 200 - 460, 0, 0, 0)
    assert table.fresh(oda).wage == Wage(200, 10)


def test_a_headcount_mistyped_during_leave_can_be_corrected(table, oda):
    table.do(station, contracts=[table.fresh(oda)], whereabouts="leave")
    assert table.open("loyalty:terms", oda.pk).type(headcount=10).send()
    table.do(station, contracts=[table.fresh(oda)], whereabouts="present")
    table.advance(14)
    correct(table, oda, EventKind.WAGE, 1, headcount=3)
    assert account(table, oda) == (10_000 - 3 * 700, 0, 0, 0)


# Paydays


def test_a_weekly_wage_that_was_monthly_has_missed_no_payday_in_four_weeks(table, isolde):
    oda = table.hire(isolde, wage=Wage(1000, 7))
    table.post("edit-purse", oda.purse_id, balance="0")
    table.advance(28)
    correct(table, oda, EventKind.WAGE, wage="10 gp a month")
    assert account(table, oda) == (0, 0, 0, 0)
    table.advance(2)
    assert account(table, oda) == (0, 1000, 0, 1)


def test_a_monthly_wage_that_was_daily_has_been_paid_each_week(table, oda):
    assert table.open("loyalty:terms", oda.pk).type(wage="6 sp a month").send()
    table.advance(23)
    correct(table, oda, EventKind.WAGE, 1, wage="6 sp a day")
    assert (*account(table, oda), table.fresh(oda).period) == (10_000 - 1260, 0, 0, 0, 7)
    assert [each.day for each in table.events(oda, kind=EventKind.PAYDAY)] == [7, 14, 21]


def test_pay_that_was_deferred_by_agreement_was_not_missed(table, oda):
    table.advance(28, {oda: "skip"})
    correct(table, oda, EventKind.WAGE, deferring="on")
    assert account(table, oda) == (10_000, 1400, 1400, 0)


# Anything typed at hiring


@pytest.mark.parametrize(
    ("mistyped", "truth", "after"),
    [
        ({"opening": Opening(arrears=3500)}, {"arrears": "7 gp"}, (10_000, 700, 0, 2)),
        ({}, {"arrears": "7 gp"}, (10_000, 700, 0, 2)),
        ({"opening": Opening(arrears=700)}, {"arrears": ""}, (10_000, 0, 0, 0)),
        ({"opening": Opening(arrears=700)}, {"missed": 1}, (10_000, 700, 0, 1)),
        (
            {"opening": Opening(arrears=700), "wage": Wage(5)},
            {"wage": "5 sp a day"},
            (10_000, 700, 0, 2),
        ),
        ({"opening": Opening(arrears=700, missed=5)}, {"wage": "1 gp a day"}, (10_000, 700, 0, 5)),
        ({}, {"paid_through": "3 weeks ago"}, (10_000, 1050, 0, 3)),
    ],
)
def test_an_opening_account_can_be_corrected(table, isolde, mistyped, truth, after):
    oda = table.hire(isolde, **mistyped)
    correct(table, oda, EventKind.WAGE, **truth)
    assert account(table, oda) == after


def test_the_headcount_the_hire_date_and_other_terms_can_be_corrected(table, isolde):
    band = table.hire(isolde, headcount=20)
    table.advance(8)
    correct(table, band, EventKind.WAGE, headcount=2, hired="22 days ago", role="Porters", share=25)
    band = table.fresh(band)
    assert account(table, band) == (10_000 - 700, 0, 0, 0)
    assert (band.headcount, band.hired, band.role, band.share) == (2, -14, "Porters", 25)


def test_an_opening_standing_stays_as_given_until_it_is_corrected(table, isolde):
    oda = table.hire(isolde, wage=Wage(500), opening=Opening(scores={"respect": 9}))
    table.treat(oda, "saved")
    correct(table, oda, EventKind.WAGE, wage="3 sp a day", arrears="2 gp")
    assert table.scores(oda)["respect"] == 9 - 4
    correct(table, oda, EventKind.WAGE, respect=6)
    assert table.scores(oda)["respect"] == 6 - 4
    assert table.events(oda)[-1].told == ""
    correct(table, oda, EventKind.WAGE, respect="")
    assert table.scores(oda)["respect"] == 3 + 1 - 4


def test_an_opening_standing_is_corrected_on_the_sheet_as_it_was_filled_in(table, isolde):
    oda = table.hire(isolde, {"name": "Oda"}, wage=Wage(30))
    assert table.open("loyalty:traits", oda.bond.npc_id).type(**ODA).send()
    for typed, respect in ((9, 9), ("", 3)):
        correct(table, oda, EventKind.WAGE, respect=typed)
        assert table.scores(oda)["respect"] == respect


def test_an_opening_standing_holds_through_a_correction_under_other_rules(table, isolde):
    oda = table.hire(isolde, wage=Wage(300), opening=Opening(scores={"respect": 9}))
    assert table.open("rules").type(loyalty_rules="retainer").send()
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert table.open("rules").type(loyalty_rules="fear-respect").send()
    assert table.scores(oda)["respect"] == 9


def test_an_opening_loyalty_is_the_one_given_however_much_pay_was_missed(table, isolde):
    assert table.open("rules").type(loyalty_rules="retainer").send()
    oda = table.hire(isolde, opening=Opening(paid_through=-70, scores={"retainer": 7}))
    assert table.scores(oda) == {"retainer": 7}


def test_a_term_of_service_can_be_corrected_to_a_day_now_past(table, isolde):
    oda = table.hire(isolde, until=100)
    table.advance(21)
    correct(table, oda, EventKind.WAGE, until="a week ago")
    assert table.fresh(oda).until == 14


def test_the_loyalty_dice_of_a_hiring_can_be_corrected(table, isolde):
    table.post("rules", loyalty_rules="score", morale_rules="2d6", sheet="d20")
    oda = table.hire(isolde, opening=Opening(loyalty_dice=[1, 1, 1]))
    before = table.scores(oda)["loyalty"]
    correct(table, oda, EventKind.WAGE, loyalty_dice="4 2 6")
    assert table.scores(oda)["loyalty"] == before + 9


# Transfers and estates


def test_a_corrected_wage_follows_a_transfer(table, isolde):
    corvin = table.character(purse=10_000, **CORVIN)
    oda = table.hire(isolde, wage=Wage(300))
    table.advance(10)
    moved = transfer(table, oda, corvin)
    table.advance(11)
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert account(table, oda) == (10_000 - 300, 0, 0, 0)
    assert account(table, moved) == (10_000 - 330, 0, 0, 0)
    assert table.fresh(moved).wage == Wage(30)
    assert "by Corvin, for 3 sp a day" in table.campaign.worded(table.events(moved)[0].told)


@pytest.mark.parametrize("settle", [["on"], []])
@pytest.mark.parametrize("changed_hands", [["on"], []])
def test_a_voided_payday_is_never_billed_to_the_next_purse(
    table, isolde, oda, settle, changed_hands
):
    table.advance()
    transfer(table, oda, isolde, party="on", settle=settle)
    table.advance()
    correct(table, oda, EventKind.PAYDAY, paid="0", changed_hands=changed_hands)
    assert (table.purse(isolde).spent, table.purse().spent, table.fresh(oda).owed) == (350, 350, 0)


def test_a_refund_to_the_dead_goes_to_their_heir(table, isolde, oda):
    heir = table.character(purse=0, name="Corvin")
    table.post("loyalty:bonus", oda.pk, amount="5 gp")
    table.post("loyalty:heir", isolde.pk, heir=heir.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    inherited = table.purse(heir).balance
    correct(table, oda, EventKind.BONUS, paid="0")
    assert (table.purse(isolde).balance, table.purse(heir).balance) == (0, inherited + 500)


def test_the_heir_hires_at_the_right_wage_and_gives_back_the_refund(table, isolde):
    heir, oda = table.character(purse=0, name="Corvin"), table.hire(isolde, wage=Wage(300))
    table.advance(21)
    table.post("loyalty:heir", isolde.pk, heir=heir.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    correct(table, oda, EventKind.WAGE, wage="3 sp a day")
    assert Applicant.objects.get().wage == Wage(30)
    assert table.open("loyalty:return", isolde.pk).send()
    assert (table.purse(isolde).balance, table.purse(heir).balance) == (
        8100,
        0,
    )  # 3330 + 5670, taxed


def test_an_heirs_purse_is_counted_once_for_all_that_draw_on_it(table, isolde):
    heir, oda = table.character(purse=0, name="Corvin"), table.hire(isolde, wage=Wage(10))
    table.advance()
    moved = transfer(table, oda, heir)
    table.post("loyalty:heir", isolde.pk, heir=heir.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    table.advance()
    held = table.purse(heir).balance
    correct(table, oda, EventKind.WAGE, wage="10 gp a day")
    assert table.purse(heir).balance == 0
    assert table.fresh(oda).owed + table.fresh(moved).owed == 14 * 990 - held


def test_a_dead_characters_payday_can_be_corrected(table, isolde, oda):
    heir = table.character(purse=0, name="Corvin")
    table.advance()
    table.post("loyalty:heir", isolde.pk, heir=heir.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    inherited = table.purse(heir).balance
    correct(table, oda, EventKind.PAYDAY, paid="5 gp")
    assert (table.purse(isolde).spent, table.purse(heir).balance) == (500, inherited - 150)


# Treatment


def test_no_treatment_is_undone_from_under_a_correction_that_counted_it(table, oda):
    for _ in range(2):
        table.treat(oda, "saved")
    second = table.entries()[0]
    correct(table, oda, EventKind.TREATMENT, void="on")
    table.undo(second, along_with=[table.entries()[0]])
    assert table.fresh(oda).bond.lines == {"saved": -4}
    correct(table, oda, EventKind.TREATMENT, void="on")
    assert table.fresh(oda).bond.lines == {}


def test_a_voided_treatment_replays_its_line_and_leaves_rolls_alone(table, oda):
    table.treat(oda, "poor", "step", 4)
    table.treat(oda, "good", "step", 2)
    table.roll("obedience", oda, 20, 1)
    rolled = list(Roll.objects.values())
    table.advance(70)
    correct(table, oda, EventKind.TREATMENT, void="on")
    assert table.fresh(oda).bond.lines == {"conduct": -2}
    assert list(Roll.objects.values()) == rolled
    history = table.get("loyalty:hireling", oda.bond.npc_id, topic="treatment")
    assert history.text.count('class="struck"') == 1


def test_a_corrected_treatment_has_faded_as_it_would_have(table, oda):
    table.post("loyalty:house-rules", fade_weeks=1)
    table.treat(oda, "poor")
    table.advance(23)
    assert not correction(table, oda, EventKind.TREATMENT).send()
    correct(table, oda, EventKind.TREATMENT, size=4)
    assert table.fresh(oda).bond.lines == {"conduct": 1}


def test_a_treatment_can_be_amended_to_another(table, oda):
    table.treat(oda, "risked")
    correct(table, oda, EventKind.TREATMENT, treatment="saved")
    assert table.fresh(oda).bond.lines == {"saved": -4}
