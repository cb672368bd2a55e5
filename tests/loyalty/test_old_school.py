"""The old-school tables, at both edges of every band."""

from fractions import Fraction

import icepool
import pytest

from campaign.core.rules.checks import Term
from campaign.core.rules.people import Traits
from loyalty.rules import recruiting
from loyalty.rules.charisma import charisma_row
from loyalty.rules.estates import pass_on
from loyalty.rules.registry import LOYALTY_RULES
from loyalty.rules.standing import Facts, Nerve

SCORE, RETAINER = LOYALTY_RULES["score"], LOYALTY_RULES["retainer"]


def facts(charisma=None, **known):
    return Facts(Traits("Oda"), Traits("Isolde", charisma=charisma), **known)


def test_the_charisma_table():
    columns = list(zip(*(charisma_row(score)[1:] for score in range(3, 19)), strict=True))
    assert columns == [
        (-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2),
        (-2, -2, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 4),
        (4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 9, 10),
        (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7),
    ]
    assert [charisma_row(score).reaction for score in (None, 1, 25)] == [0, -2, 2]


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(0, "attacks"), (2, "attacks"), (3, "hostile"), (5, "hostile"), (6, "uncertain"),
     (8, "uncertain"), (9, "accepts"), (11, "accepts"), (12, "enthusiast"), (16, "enthusiast")],
)  # fmt: skip
def test_the_reaction_table(total, outcome):
    check = recruiting.reaction(Traits(), 0, (Term("Test", total - 7),))
    assert check.resolve([3, 4]).key == outcome


def test_reaction_odds_at_plus_one():
    odds = recruiting.reaction(Traits(charisma=13), 0).odds()
    assert list(odds.values()) == [
        Fraction(1, 12),
        Fraction(1, 3),
        Fraction(5, 12),
        Fraction(1, 6),
        0,
    ]


@pytest.mark.parametrize("offer", range(-2, 3))
def test_reaction_odds_agree_with_icepool(offer):
    total = 2 @ icepool.d6 + offer + 2
    odds = recruiting.reaction(Traits(charisma=18), offer).odds()
    assert odds[recruiting.ENTHUSIAST] == total.probability(">=", 12)
    assert odds[recruiting.HOSTILE] + odds[recruiting.ATTACKS] == total.probability("<", 6)


@pytest.mark.parametrize(
    ("percent", "modifier"),
    [(50, -2), (51, -1), (99, -1), (100, 0), (149, 0), (150, 1), (199, 1), (200, 2)],
)
def test_what_a_wage_suggests(percent, modifier):
    assert recruiting.wage_modifier(Fraction(percent, 100)) == modifier


@pytest.mark.parametrize(
    ("npc", "role", "caution"),
    [
        ({}, "man-at-arms", "peril"), ({}, "Mercenary", "Few fighters"),
        ({"calling": "Cleric"}, "", "bad name"), ({"race": "Hobgoblin"}, "", "bribes"),
        ({"race": "ettin"}, "", "livestock"), ({"level": 2}, "", "lowest level"),
    ],
)  # fmt: skip
def test_each_caution_shows_only_where_it_applies(npc, role, caution):
    def given(npc, role):
        return " ".join(
            recruiting.cautions(Traits(**npc), role, is_captive=False, under_soldiers_pay=True)
        )

    assert caution in given(npc, role)
    assert given({"level": 1, "race": "half-orc"}, "porter") == ""


def test_the_score_adds_charisma_wage_enthusiasm_and_history():
    lines = {"saved": -4, "risked": 5, "conduct": -1, "torture": -4, "weaker": 6}
    known = facts(
        16, loyalty_dice=[2, 3, 4], pay_ratio=Fraction(2), enthusiast=True, missed=2, lines=lines
    )
    assert SCORE.gauges(known)[0].value == 9 + 2 + 2 + 3 - 2 + (2 - 3 + 1)


@pytest.mark.parametrize(
    ("scores", "nerve"),
    [
        ((-1, 3), Nerve(always_holds=False)), ((4, 6), Nerve(-2)), ((7, 8), Nerve(-1)),
        ((9, 12), Nerve(0)), ((13, 14), Nerve(1)), ((15, 17), Nerve(2)),
        ((18, 25), Nerve(always_holds=True)),
    ],
)  # fmt: skip
def test_the_scores_morale_modifier(scores, nerve):
    for score in scores:
        assert SCORE.nerve(SCORE.gauges(facts(loyalty_dice=[score]))) == nerve


def test_retainer_loyalty_stays_within_2_to_12():
    known = (facts(13), facts(18, lines={"saved": -4, "conduct": -3}), facts(3, missed=5))
    assert [RETAINER.gauges(each)[0].value for each in known] == [8, 12, 2]


def test_retainer_loyaltys_morale_modifier_rounds_toward_zero():
    gauges = [RETAINER.gauges(facts(modifiers=[("retainer", "Test", n - 7)])) for n in range(2, 13)]
    assert [RETAINER.nerve(each).modifier for each in gauges] == [
        -2,
        -2,
        -1,
        -1,
        0,
        0,
        0,
        1,
        1,
        2,
        2,
    ]


@pytest.mark.parametrize(
    ("save", "modifier"), [(0, 2), (1, 1), (5, 1), (6, 0), (12, 0), (13, -1), (15, -1), (16, -2)]
)
def test_the_respect_saves_morale_modifier(save, modifier):
    rules = LOYALTY_RULES["fear-respect"]
    assert rules.nerve(rules.gauges(facts(drift={"respect": save - 10}))) == Nerve(modifier)


def test_an_estate_is_taxed_a_tenth_each_way_rounded_down():
    assert pass_on(1000, 0).coin == 900
    assert pass_on(900, 0).coin == 810
    assert pass_on(19, 0).tax == 1
    assert pass_on(300, 900, arrears=200) == (200, 100, 0, 900)
    assert pass_on(20, 980) == (0, 100, 0, 900)
