"""Every modifier of both saves, from the rule text."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.people import Traits
from campaign.core.rules.refusal import Refusal
from loyalty.rules.fear_respect import fear_save, respect_save
from loyalty.rules.standing import Facts, HouseRules
from loyalty.rules.treatment import TREATMENTS, Shift, replay_line
from tests.factories import CORVIN, ISOLDE, ODA, PELL

HOUSE = HouseRules(races=[("Dwarf", "kobold", 3), ("elf", "half-elf", 0)])


def saves(npc, master, **facts):
    known = Facts(Traits(**npc), Traits(**master), HOUSE, **facts)
    return respect_save(known).value, fear_save(known).value


def test_the_worked_examples():
    assert saves(ODA, ISOLDE, pay_ratio=Fraction(5, 3)) == (2, 7)
    lines = {"risked": 3, "saved": -4, "kind": 1}
    assert saves(ODA, ISOLDE, pay_ratio=Fraction(5, 3), missed=2, lines=lines) == (3, 8)
    assert saves(PELL, CORVIN, pay_ratio=Fraction(1, 2)) == (16, -1)


@pytest.mark.parametrize(
    ("npc", "master", "respect", "fear"),
    [
        ({}, {}, 0, 0),
        ({}, {"charisma": 12}, -1, 0),
        ({}, {"charisma": 9}, 1, 0),
        ({"race": "ELF"}, {"race": "elf"}, -1, 1),
        ({"race": "Kobold"}, {"race": "dwarf"}, 3, 0),
        ({"race": "elf"}, {"race": "half-elf"}, 0, 1),
        ({"alignment": "CG"}, {"alignment": "LG"}, -2, 1),
        ({"alignment": "LN"}, {"alignment": "NN"}, -1, 0),
        ({"alignment": "LE"}, {"alignment": "NE"}, 2, -2),
        ({}, {"alignment": "CE"}, 0, -3),
        ({}, {"alignment": "CG"}, 0, 0),
        ({"rank": 2}, {"rank": 2}, -1, 0),
        ({"rank": 3}, {"rank": 2}, 1, 0),
        ({"rank": 6}, {"rank": 0}, 3, 0),
        ({"rank": 0}, {"rank": 6}, 0, -4),
        ({"level": 5}, {"level": 2}, 3, 3),
        ({"level": 2}, {"level": 5}, 0, -3),
        ({}, {"level": 5, "rank": 4, "attack_bonus": 9}, 0, 0),
        ({"attack_bonus": 1}, {"attack_bonus": 5}, 0, 0),
        ({"attack_bonus": 1}, {"attack_bonus": 6}, 0, -1),
        ({}, {"infamy": 2}, 0, -2),
        ({}, {"calling": "Barbarian"}, 3, 0),
        ({}, {"calling": "bard"}, -1, 0),
        ({}, {"calling": "fighter"}, 0, 0),
        ({}, {"calling": "monk"}, 1, 0),
        ({}, {"calling": "ranger"}, 1, 0),
        ({}, {"calling": "Rogue 3/Fighter 2"}, 2, 0),
        ({}, {"calling": "sorcerer"}, 2, 0),
        ({}, {"calling": "wizard"}, 1, 0),
        ({}, {"calling": "warlock"}, 0, 0),
        ({"calling": "ROGUE"}, {"calling": "rogue"}, 0, 0),
        ({"alignment": "LG"}, {"calling": "paladin"}, -2, 0),
        ({"alignment": "CG"}, {"calling": "paladin"}, -1, 0),
        ({"alignment": "NN"}, {"calling": "paladin"}, 0, 0),
        ({"alignment": "LE"}, {"calling": "paladin"}, 1, 0),
        ({"alignment": "CE"}, {"calling": "paladin"}, 3, 0),
        ({"settlement": "hamlet"}, {"calling": "druid"}, -1, 0),
        ({"settlement": "town"}, {"calling": "druid"}, 0, 0),
        ({"settlement": "city"}, {"calling": "druid"}, 1, 0),
        ({"settlement": "metropolis"}, {"calling": "druid"}, 2, 0),
        ({"gods": "Luna, sol"}, {"calling": "cleric", "gods": "Sol"}, -2, 0),
        ({"despised_gods": "Sol"}, {"calling": "cleric", "gods": "Sol"}, 2, 0),
        ({}, {"calling": "cleric"}, 0, 0),
    ],
)
def test_modifiers_from_the_sheets(npc, master, respect, fear):
    assert saves(npc, master) == (10 + respect, 10 + fear)


@pytest.mark.parametrize(
    ("percent", "modifier"),
    [(0, 4), (50, 4), (51, 2), (75, 2), (76, 0), (149, 0),
     (150, -1), (199, -1), (200, -2), (299, -2), (300, -3)],
)  # fmt: skip
def test_pay_tiers(percent, modifier):
    assert saves({}, {}, pay_ratio=Fraction(percent, 100)) == (10 + modifier, 10)


def test_modifiers_from_the_bond():
    assert saves({}, {"charisma": 16}, charisma_cows=True) == (7, 7)
    assert saves({}, {}, rare_pay=3, drift={"fear": 2}, modifiers=[("respect", "Own", 1)]) == (
        8,
        12,
    )


def test_the_gms_figure_replaces_a_ranged_lines_default():
    assert saves({"rank": 2}, {"rank": 3}, lines={"higher_rank": -4}) == (10, 6)
    assert saves({"rank": 3}, {"rank": 2}, lines={"lower_rank": 3}) == (13, 10)


@pytest.mark.parametrize(
    ("key", "first", "most", "save"),
    [
        ("good", -1, -3, 0), ("poor", 1, 4, 0), ("saved", -4, -4, 0), ("shared", -2, -2, 0),
        ("risked", 2, 6, 0), ("denied", 2, 4, 0), ("neglect", 1, 4, 0), ("position", -1, -4, 0),
        ("weaker", 1, 6, 0), ("torture", -1, -4, 1), ("killing", -1, -4, 1), ("kind", 1, 3, 1),
        ("ethical", 1, 4, 1),
    ],
)  # fmt: skip
def test_each_line_counts_once_within_its_printed_range(key, first, most, save):
    assert Shift(key).applied_to(0) == first
    assert replay_line([Shift(key)] * 9) == most
    assert saves({}, {}, lines={TREATMENTS[key].line: most})[save] == 10 + most


@given(
    st.lists(
        st.builds(Shift, st.sampled_from(["good", "poor"]), st.just("step"), st.integers(1, 7))
    )
)
def test_good_and_poor_treatment_are_one_track(shifts):
    expected = 0
    for shift in shifts:
        expected = max(-3, min(4, expected + shift.size * (1 if shift.treatment == "poor" else -1)))
    assert replay_line(shifts) == expected


def test_a_line_can_be_set_within_its_range_or_lifted():
    assert Shift("risked", "set", 3).applied_to(6) == 3
    assert Shift("risked", "lift").applied_to(6) == 0
    with pytest.raises(Refusal, match="2 to 6"):
        Shift("risked", "set", 1).applied_to(0)
