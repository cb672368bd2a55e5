from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.calendar import Calendar, Date, Month, parse_months
from campaign.core.rules.refusal import Refusal

GREGORIAN = Calendar(start=Date(1312, 3, 3))
OWN = Calendar(parse_months("Thaw 30, 2nd Thaw 31, Harvest 5"), 10, start=Date(412, 1, 1))


@given(st.integers(-400_000, 400_000))
def test_gregorian_dates_agree_with_the_standard_library(day):
    expected = date(1312, 3, 3) + timedelta(day)
    assert GREGORIAN.date(day) == (expected.year, expected.month, expected.day)


@given(st.sampled_from([GREGORIAN, OWN]), st.integers(-(10**6), 10**7))
def test_a_written_date_reads_back(calendar, day):
    assert calendar.parse(calendar.format(day), today=day - 500) == day


def test_a_date_without_a_year_is_the_nearest_one():
    january = Calendar(start=Date(1312, 1, 10))
    assert [january.parse(text, today=0) for text in ("20 December", "1 Feb")] == [-21, 22]


def test_an_own_calendar_rolls_over_months_years_and_weeks():
    assert [OWN.format(day) for day in (29, 30, 65, 66, -1)] == [
        "30 Thaw 412", "1 2nd Thaw 412", "5 Harvest 412", "1 Thaw 413", "5 Harvest 411",
    ]  # fmt: skip
    assert [OWN.week(day) for day in (0, 9, 10)] == [1, 1, 2]


@pytest.mark.parametrize(
    "text",
    ["10 March 1312", "march 10th, 1312", "10th of Mar", "1312-03-10", "10-Mar-1312", "a week ago"],
)
def test_dates_are_read_as_people_write_them(text):
    assert GREGORIAN.parse(text, today=14) == 7


def test_days_are_named_from_today():
    named = ("Yesterday", "tomorrow", "last week", "Next  week", "in 2 days")
    assert [GREGORIAN.parse(text, today=14) for text in named] == [13, 15, 7, 21, 16]
    with pytest.raises(Refusal):
        GREGORIAN.parse("next 1 March", today=14)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/4/1312", "Name one"),
        ("30 February 1312", "no day 30"),
        ("March", "Give a day"),
        ("2 weeks before 14 March", "Give a day"),
    ],
)
def test_an_unclear_date_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        GREGORIAN.parse(text, today=0)


@pytest.mark.parametrize(
    "text",
    [
        "Thaw 30, Harvest 5",
        "Thaw 30 Harvest 5",
        "Thaw\r\n\r\nHarvest: 5 days",
        "Thaw, 30\nHarvest (5)",
        "Thaw\t30;Harvest 5",
    ],
)
def test_months_are_read_from_any_list(text):
    assert parse_months(text) == (Month("Thaw", 30), Month("Harvest", 5))


def test_a_month_whose_name_ends_in_a_number_takes_none_of_the_year():
    calendar = Calendar(parse_months("Thaw 30, Thaw 2 30"), start=Date(212, 1, 1))
    assert [calendar.parse(text, today=0) for text in ("5 Thaw 212", "5 Thaw 2 212")] == [4, 34]


@given(st.integers(1, 12), st.lists(st.tuples(st.integers(0, 30), st.integers(1, 12)), max_size=6))
def test_past_weeks_keep_their_numbers_and_ends(first_length, changes):
    """Against a diary, kept day by day: a week ends on each multiple of the length in force."""
    calendar, diary = Calendar(week_length=first_length), [1]
    for days, length in [*changes, (30, 7)]:
        for day in range(len(diary), len(diary) + days):
            diary.append(diary[-1] + (day % calendar.week_length == 0))
        calendar = calendar.with_week_length(length, today=len(diary) - 1)
        assert [calendar.week(day) for day in range(len(diary))] == diary
        assert [calendar.start_of_week(week) for week in diary] == list(map(diary.index, diary))
        for day, week in enumerate(diary):
            end = day + calendar.days_left_in_week(day)
            assert (calendar.week(end - 1), calendar.week(end)) == (week, week + 1)
