from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.calendar import Calendar
from campaign.core.rules.money import (
    COINAGES,
    MOST_MONEY,
    STEEPEST_RATE,
    Wage,
    apportion,
    format_rate,
    format_wage,
    parse_rate,
    parse_wage,
)
from campaign.core.rules.refusal import Refusal

GP, LSD, RYO = COINAGES["gp"], COINAGES["lsd"], COINAGES["coin"].named("ryo")


@pytest.mark.parametrize(
    ("coinage", "text", "amount"),
    [
        (GP, "1 pp", 1000), (GP, "10gp", 1000), (GP, "100 SP", 1000), (GP, "1,000 cp", 1000),
        (GP, "1 000 cp", 1000), (GP, "1.5 gold", 150), (GP, "1,5 gp", 150), (GP, ".5gp", 50),
        (GP, "2gp5sp", 250), (GP, "2 gp, 5 sp", 250), (GP, "2 gp,5 sp", 250), (GP, "0", 0),
        (GP, "2 gold pieces and 5 coppers", 205), (GP, "3\N{NO-BREAK SPACE}sp.", 30),
        (LSD, "£1", 240), (LSD, "20s", 240), (LSD, "240d", 240), (LSD, "£1 4s", 288),
        (LSD, "2s 6d", 30), (LSD, "2s.6d.", 30), (LSD, "8 pence", 8), (LSD, "£1 120d", 360),
        (LSD, "2/6", 30), (LSD, "5/-", 60),
        (RYO, "30", 30), (RYO, "1,200 Ryo", 1200), (COINAGES["coin"], "3 coins", 3),
        (COINAGES["coin"].named("gold pieces"), "3 gold pieces", 3),
    ],
)  # fmt: skip
def test_amounts_are_read_as_people_write_them(coinage, text, amount):
    assert coinage.parse(text) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5", "which coin"), ("5 ep", "not a coin"), ("1.000 gp", "thousands or a fraction"),
        ("-3 sp", "below zero"), ("0.5 cp", "whole number"), ("lots", "Write an amount"),
        ("99999999999 gp", "at most"), ("2 gp 5", "which coin"), ("1/2 gp", "not a coin"),
    ],
)  # fmt: skip
def test_an_unclear_amount_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        GP.parse(text)


@pytest.mark.parametrize(
    ("text", "wage"),
    [
        ("3 sp per day", Wage(30, 1)), ("10 GP/week", Wage(1000, 7)), ("5sp/d", Wage(50, 1)),
        ("10 gp a month", Wage(1000, 30)), ("2 gp weekly", Wage(200, 7)),
        ("1 gp every 10 days", Wage(100, 10)), ("1 gp / mo.", Wage(100, 30)),
    ],
)  # fmt: skip
def test_wages(text, wage):
    assert parse_wage(text, GP, Calendar(), days=None) == wage


def test_a_wage_without_a_period_is_never_guessed():
    with pytest.raises(Refusal, match="how often"):
        parse_wage("5 gp", GP, Calendar(), days=None)


def test_amounts_are_written_in_the_usual_coins():
    assert GP.format(123_456) == "1,234 gp 5 sp 6 cp"
    assert LSD.format(294) == "£1 4s 6d"


@given(st.sampled_from([GP, LSD, RYO]), st.integers(0, MOST_MONEY))
def test_what_is_written_reads_back(coinage, amount):
    assert coinage.parse(coinage.format(amount)) == amount


@given(st.sampled_from([GP, LSD, RYO]), st.text() | st.text("0123 .,£gpsd/-ay", max_size=14))
def test_any_text_is_a_wage_or_a_refusal(coinage, text):
    try:
        wage = parse_wage(text, coinage, Calendar(), days=1)
    except Refusal:
        return
    assert 0 <= wage.amount <= MOST_MONEY
    assert wage.days >= 1


@given(st.integers(0, 10**6), st.lists(st.integers(0, 1000), min_size=1).filter(any))
def test_apportioning_is_fair_to_the_last_coin(total, weights):
    shares = apportion(total, weights)
    assert sum(shares) == total
    for share, weight in zip(shares, weights, strict=True):
        assert abs(share * sum(weights) - total * weight) < sum(weights)


def test_one_coin_is_singular():
    assert [COINAGES["coin"].format(count) for count in range(3)] == [
        "0 coins",
        "1 coin",
        "2 coins",
    ]


@pytest.mark.parametrize(
    ("name", "one"),
    [("crowns", "1 crown"), ("gold  pieces", "1 gold piece"), ("solidus", "1 solidus")],
)
def test_one_named_coin_is_singular_and_reads_back(name, one):
    coinage = COINAGES["coin"].named(name)
    assert (coinage.format(1), coinage.parse(one), coinage.parse(coinage.format(2))) == (one, 1, 2)


@pytest.mark.parametrize(
    ("old", "rate", "new", "amount", "reads"),
    [
        (GP, "1 gp = 1 ryo", RYO, 44_500, "445 ryo"),
        (GP, "10 ryo=1 gold", RYO, 44_500, "4,450 ryo"),
        (GP, "1 gp = 1", RYO, 30, "0.3 ryo"),
        (GP, "1 gp = £1", LSD, 44_555, "£445 11s"),
        (GP, "1 sp = 1s", LSD, 33, "3s 3.6d"),
        (GP, "1 gp = 1 sp", GP, 44_500, "44 gp 5 sp"),
        (LSD, "£1 = 1 ryo", RYO, 8, "0.0333 ryo"),
        (LSD, "£1 = 1 ryo", RYO, 270, "1.1250 ryo"),  # 1.125 could be read as thousands
        (RYO, "1 ryo = 1 gp", GP, 445, "445 gp"),
    ],
)
def test_an_amount_reads_at_the_rate_and_reads_back(old, rate, new, amount, reads):
    new = parse_rate(rate, old, new)
    assert (new.format(amount), new.parse(reads)) == (reads, amount)


def test_an_amount_between_two_steps_is_refused_with_both():
    with pytest.raises(Refusal, match=r"steps of 2\.4d\. The nearest are 7\.2d and 9\.6d"):
        parse_rate("1 gp = £1", GP, LSD).parse("8d")


terms = st.integers(1, 250) | st.integers(1, STEEPEST_RATE)
coinages = st.builds(
    lambda coinage, worth: coinage.valued_at(worth),
    st.sampled_from([GP, LSD, RYO]),
    st.builds(Fraction, terms, st.just(1) | terms),
)
calendars = st.builds(Calendar, week_length=st.integers(1, 100), month_length=st.integers(1, 1000))


@given(coinages, calendars, st.integers(1, 3000) | st.integers(1, MOST_MONEY), st.integers(1, 400))
def test_a_wage_reads_back_at_any_rate_and_in_any_calendar(coinage, calendar, amount, days):
    written = format_wage(Wage(amount, days), coinage, calendar)
    assert parse_wage(written, coinage, calendar, days=None) == (amount, days)


@given(coinages, st.integers(0, 10**5))
def test_whole_coins_read_back_as_typed_or_are_refused(coinage, count):
    typed = coinage.valued_at(1).format(count)
    if (count * coinage.worth).denominator == 1:
        assert coinage.format(coinage.parse(typed)) == typed
    else:
        with pytest.raises(Refusal, match="steps of"):
            coinage.parse(typed)


@given(coinages, coinages)
def test_a_rate_that_is_shown_reads_back(old, new):
    assert parse_rate(format_rate(old, new), old, new.valued_at(1)).worth == new.worth
