"""Settings mean what was typed, and say beforehand what they will do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.models import Campaign
from campaign.core.rules.money import COINAGES, Wage
from campaign.transfer.verify import mismatches
from loyalty.models import Applicant
from loyalty.services.terms import ContractTerms
from tests.data.steps import exported, imported
from tests.factories import PELL
from tests.table import Table, signed_in, words

CROWNS = {"coins": "coin", "coin_name": "crowns", "rate": "1 gp = 1 crown"}


def save(table, route, /, *keys, **typed):
    """Returns what the preview said."""
    tab = table.open(route, *keys).type(**typed)
    preview = tab.words
    assert tab.send(), tab.words
    table.campaign.refresh_from_db()
    return preview


def assert_refused(table, route, typed, cause):
    """Both as it is typed, and when it is sent."""
    tab = table.open(route).type(**typed)
    assert cause in tab.words
    assert not tab.send()
    assert tab.words.count(cause) == 1


def applicant(table, employer, **terms):
    npc, asks = table.npc("Wat"), ContractTerms(**terms).stored()
    with table.entry() as entry:
        entry.add(Applicant(npc=npc, character=employer, asks=asks, reason="Needs work"))
        entry.say("service", "Wat applies.")


# Coins


def test_a_normal_wage_is_read_in_the_coins_chosen_with_it(table):
    preview = save(table, "coins", coins="lsd", trained_wage="2s")
    assert "trained 3 sp → 2s" in preview
    form = table.open("coins")
    assert (form["trained_wage"], form["untrained_wage"]) == ("2s", "10d")


def test_a_blank_rate_is_shown_before_it_is_used(table):
    table.character(purse=44_500)
    preview = table.open("coins").type(coins="coin", coin_name="crowns").words
    assert "1 gp = 100 crowns" in preview
    assert "Isolde’s purse 445 gp → 44,500 crowns" in preview


def test_every_amount_reads_at_the_gms_rate(table):
    member = table.add_player()
    isolde = table.character(name="Isolde", purse=44_850, player=member)
    oda, player = table.hire(isolde), signed_in(member.user)
    table.advance()
    table.advance(choices={oda: "skip"})
    applicant(table, isolde, wage=Wage(20))
    assert table.open("downtime:order", oda.pk, client=player).send(bonus="2 gp")
    table.post("downtime:choose", subject=oda.pk, action="part", amount="1 gp 5 sp", due=700)

    preview = save(table, "coins", **CROWNS)
    for line in ("445 gp → 445 crowns", "3 gp 5 sp → 3.5 crowns", "5 sp a day → 0.5 crowns a day"):
        assert line in preview
    assert "1 gp = 1 crown" in table.last_said()
    assert "445 crowns" in words(table.get("party"))
    assert "0.2 crowns a day" in words(table.get("loyalty:recruiting"))
    assert "bonus of 2 crowns" in words(table.get("downtime:week"))
    assert "1.5 crowns" in table.get("downtime:week").text
    assert "holds 448.5 crowns" in words(table.get("journal"))
    theirs = words(player.get(table.url("loyalty:hireling", oda.bond.npc_id)))
    assert "0.5 crowns a day" in theirs
    assert "3.5 crowns" in theirs
    assert " gp" not in theirs
    assert list(mismatches(table.campaign)) == []


def test_older_lines_are_corrected_in_the_new_coins(table):
    isolde = table.character(purse=10_000)
    oda = table.hire(isolde)
    table.post("loyalty:bonus", oda.pk, amount="20 gp")
    table.advance()
    save(table, "coins", **CROWNS)
    bonus, hiring = table.events(oda, kind="bonus")[0], table.events(oda, kind="wage")[0]
    save(table, "loyalty:correct", bonus.pk, paid="2 crowns")
    save(table, "loyalty:correct", hiring.pk, wage="0.3 crowns a day")
    # 100, less a bonus of 2 and seven days at 0.3.
    left = table.purse(isolde).balance - table.fresh(oda).owed
    assert table.campaign.format_money(left) == "95.9 crowns"
    assert list(mismatches(table.campaign)) == []


def test_the_least_wage_survives_the_steepest_rate(table):
    table.hire(table.character(), wage=Wage(1))
    preview = save(table, "coins", **CROWNS | {"rate": "100 gp = 1 crown"})
    assert "1 cp a day → 0.0001 crowns a day" in preview


def test_a_rate_that_leaves_a_coin_uncounted_says_so(table):
    preview = table.open("coins").type(coins="lsd", rate="1 gp = £1").words
    assert "steps of 2.4d, so you could not type 1d. At 1 gp = 8s 4d," in preview


def test_a_rate_outlasts_other_edits_and_changing_back_restores_the_coins(table):
    save(table, "coins", **CROWNS)
    save(table, "coins", coin_name="marks", trained_wage="1 mark")
    assert table.campaign.format_money(44_500) == "445 marks"
    assert "1 mark = 1 gp" in save(table, "coins", coins="gp")
    assert (table.campaign.coinage, table.campaign.trained_wage) == (COINAGES["gp"], 100)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"coins": "lsd", "trained_wage": "4 cp"}, "“cp” is not a coin here"),
        ({"coin_name": "crowns"}, "Choose One coin"),
        (CROWNS | {"rate": "100"}, "like 1 gp = 100 crowns"),
        (CROWNS | {"rate": "1 gp = 1 ryo"}, "“ryo” is not a coin here"),
        (CROWNS | {"rate": "1 gp = 0"}, "Neither side"),
        (CROWNS | {"rate": "101 gp = 1 crown"}, "too steep"),
    ],
)
def test_unclear_coins_are_refused(table, typed, cause):
    assert_refused(table, "coins", typed, cause)


# Dates


def test_today_without_a_year_stays_in_its_year(db):
    table = Table(start_date="1312 12 20")
    assert "20 December 1312, is renamed 4 May 1312" in save(table, "calendar", today="4 May")
    assert table.campaign.today == "4 May 1312"
    save(table, "calendar", months="Thaw 40, Sun 40", today="9 Sun")
    assert table.campaign.today == "9 Sun 1312"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"months": "30, 31, 30"}, "no name for a month"),
        ({"months": "Thaw 30; 2 Thaw 30"}, "reads as a day in Thaw"),
        ({"today": "1 January -999999"}, "Years stop"),
    ],
)
def test_an_unclear_calendar_is_refused(table, typed, cause):
    table.advance()
    assert_refused(table, "calendar", typed, cause)


# Weeks


def test_a_new_week_length_leaves_past_weeks_alone(db):
    table = Table(start_date="1312 3 1")
    oda = table.hire(table.character())
    table.advance(28)
    preview = save(table, "calendar", week_length=12)
    assert "Week 5 ends on 6 April 1312, and has 8 days. Later weeks have 12." in preview
    assert "Payday for 1 hireling stays once a week: every 12 days, in place of 7." in preview
    assert (table.campaign.week, table.campaign.week_end) == (5, 36)
    assert "28 days passed" in words(table.get("journal"))
    table.advance(20)
    paydays = table.events(oda, kind="payday")
    assert [(table.campaign.calendar.week(each.day - 1), each.paid) for each in paydays] == [
        (1, 350), (2, 350), (3, 350), (4, 350), (5, 400), (6, 600),
    ]  # fmt: skip
    assert list(mismatches(table.campaign)) == []


@pytest.mark.parametrize(
    ("ticked", "said", "wage"),
    [
        ([], "becomes 10 gp every 30 days, and costs the same a day", Wage(1000, 30)),
        (["on"], "stays 10 gp a month, and costs more a day", Wage(1000, 28)),
    ],
)
def test_a_monthly_wage_keeps_its_cost_or_its_amount(table, ticked, said, wage):
    isolde, monthly = table.character(), {"wage": Wage(1000, 30), "period": 30}
    oda, pell = table.hire(isolde, **monthly), table.hire(isolde, PELL)
    applicant(table, isolde, **monthly)
    table.advance()
    assert said in save(table, "calendar", month_length=28, wages_follow=ticked)
    assert (table.fresh(oda).wage, table.fresh(oda).period) == (wage, 28)
    assert (table.fresh(pell).wage, table.fresh(pell).period) == (Wage(50), 7)
    assert (Applicant.objects.get().wage, Applicant.objects.get().asks["period"]) == (wage, 28)
    assert list(mismatches(table.campaign)) == []


@pytest.mark.parametrize("days", [1, 15, 30])
def test_paydays_survive_a_new_week_length_and_the_old_one_again(table, days):
    isolde = table.character()
    oda = table.hire(isolde, wage=Wage(10_000, 30), period=30)
    pell = table.hire(isolde, PELL, wage=Wage(700, 7))
    save(table, "calendar", week_length=days)
    assert table.campaign.format_wage(table.fresh(oda).wage) == "100 gp a month"
    preview = save(table, "calendar", week_length=7)
    assert "Payday for 1 hireling stays once a month. " in preview
    assert f"Payday for 1 hireling stays once a week: every 7 days, in place of {days}." in preview
    assert (table.fresh(oda).period, table.fresh(pell).period) == (30, 7)


def test_the_preview_dates_each_next_payday(db):
    table = Table(start_date="1312 3 1")
    isolde = table.character()
    oda = table.hire(isolde, wage=Wage(3000, 30), period=30)
    table.hire(isolde, PELL, period=10)
    table.advance(28)
    preview = save(table, "calendar", month_length=28)
    assert "in place of 30. The next is on 26 April 1312, in place of 31 March 1312." in preview
    assert "stays every 10 days. The next is on 31 March 1312." in preview
    table.advance(28)
    assert [(each.day, each.paid) for each in table.events(oda, kind="payday")] == [(56, 5600)]


def test_an_upset_lasts_to_the_weeks_new_end(table):
    oda = table.hire(table.character())
    table.treat(oda, "hungry")
    assert table.fresh(oda).bond.upset_until == 7
    save(table, "calendar", week_length=10)
    assert table.fresh(oda).bond.upset_until == 10


def test_undo_and_an_export_keep_rates_and_weeks(table):
    table.hire(table.character(purse=10_000))
    table.advance(17)
    before = table.snapshot()
    save(table, "coins", **CROWNS)
    save(table, "calendar", week_length=10)
    copy = imported(exported(table.campaign))
    assert (copy.calendar, copy.coinage) == (table.campaign.calendar, table.campaign.coinage)
    table.undo()
    table.undo()
    assert table.snapshot() == before


names = st.sampled_from(["Thaw", "Thaw 2", "2nd Thaw", "High Sun", "Été", "Year’s End", "May"])
months = st.dictionaries(names, st.integers(1, 60), min_size=1)
lengths = st.integers(1, 40)


class TestWhatIsTypedReadsBack(TestCase):
    @settings(max_examples=25)
    @given(months, st.integers(-50, 3000).filter(lambda year: year != 2), lengths, st.data())
    def test_a_calendar(self, months, year, week_length, data):
        month = data.draw(st.sampled_from(list(months)))
        typed = {
            "name": "Salt Road",
            "months": ", ".join(f"{name} {days}" for name, days in months.items()),
            "today": f"{data.draw(st.integers(1, months[month]))} {month} {year}",
            "week_length": str(week_length),
            "month_length": str(data.draw(lengths)),
        }
        table = Table()
        table.client.post("/new/", typed | {"preset": "d20"})
        started = Table(campaign=Campaign.objects.get(name="Salt Road"))
        table.advance(data.draw(lengths))
        save(table, "calendar", **typed)
        for form in (table.open("calendar"), started.open("calendar")):
            assert {name: form[name] for name in typed} == typed

    @settings(max_examples=25)
    @given(st.lists(st.tuples(st.sampled_from(list(COINAGES)), st.integers(0, 5000)), max_size=3))
    def test_a_normal_wage(self, changes):
        table = Table()
        for coins, amount in changes:
            typed = COINAGES[coins].format(amount)
            # Spelt unlike what the form offers, which would be an untouched field.
            save(table, "coins", coins=coins, trained_wage=typed.upper())
            assert table.open("coins")["trained_wage"] == typed

    @settings(max_examples=15)
    @given(st.lists(st.tuples(lengths, st.integers(2, 12)), min_size=1, max_size=4))
    def test_week_numbers(self, changes):
        table = Table()
        oda, weeks = table.hire(table.character()), []
        for days, length in changes:
            table.advance(days)
            calendar = table.campaign.calendar
            weeks += map(calendar.week, range(len(weeks), table.campaign.day + 1))
            save(table, "calendar", week_length=length)
            assert list(map(table.campaign.calendar.week, range(len(weeks)))) == weeks
        assert table.fresh(oda).period == table.campaign.week_length
        assert list(mismatches(table.campaign)) == []
