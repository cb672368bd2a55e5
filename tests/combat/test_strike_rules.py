from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.core.rules.checks import Term
from campaign.core.rules.notation import parse_notation
from combat.rules.routines import bonus_by_hit_dice, in_words, read_routines
from combat.rules.strikes import HIT, strike


def chance(bonus, armour_class):
    return strike("Ann", (Term("Bonus", bonus),), "Orc", armour_class).odds()[HIT]


@pytest.mark.parametrize(("bonus", "armour", "percent"), [(0, 12, 45), (1, 17, 25), (0, 22, 5)])
def test_the_right_values(bonus, armour, percent):
    assert chance(bonus, armour) == Fraction(percent, 100)


@pytest.mark.parametrize("bonus", [-5, 0, 1, 7, 30])
def test_the_odds_agree_with_icepool(bonus):
    totals = icepool.d20.map({1: -1000, 20: 1000}) + bonus
    for armour_class in range(-3, 45):
        assert chance(bonus, armour_class) == (totals >= armour_class).probability(True)


@pytest.mark.parametrize(
    ("line", "routines"),
    [
        ("2 × claw (1d3), 1 × bite (1d6)", ["2 × claw, 1d3; bite, 1d6", "claw, 1d3", "bite, 1d6"]),
        ("1 × weapon (2d4 or by weapon +1)", ["weapon, 2d4"]),
        ("1 × weapon (by weapon)", ["weapon"]),
        ("1 × sword +1 (1d8+1)", ["sword +1, 1d8+1"]),
        ("1 × club (3d10) or 1 × rock (3d6)", ["club, 3d10", "rock, 3d6"]),
        ("[2 × claw (1d4)] or breath", ["2 × claw, 1d4", "breath", "claw, 1d4"]),
        ("8 × tentacle (paralysis)", ["8 × tentacle, paralysis", "tentacle, paralysis"]),
        ("2x claw (1), bite (2-8)", ["2 × claw, 1; bite, 2d4", "claw, 1", "bite, 2d4"]),
        ("bite (2–7)", ["bite, 1d6+1"]),
        (
            "+1 longsword +7/+2 (1d8+4)",
            ["+1 longsword +7/+2, 1d8+4", "+1 longsword +7, 1d8+4"],
        ),
        (
            "2 claws +6 melee (1d4+3) and bite +1 melee (1d6+1)",
            ["2 × claws +6, 1d4+3; bite +1, 1d6+1", "claws +6, 1d4+3", "bite +1, 1d6+1"],
        ),
        (
            "Waraxe +3 melee (1d10+1/x3) or shortbow –1 ranged (1d6/19–20)",
            ["Waraxe +3, 1d10+1", "shortbow −1, 1d6"],
        ),
        ("sword +3 (1d8), bow +2 (1d6)", ["sword +3, 1d8", "bow +2, 1d6"]),
        ("+6 melee (1d8+3, longsword)", ["+6, 1d8+3"]),
        ("1 sling (far) +2 (1d4)", ["sling +2, 1d4"]),
        ("axe +2, 1d8", ["axe +2, 1d8"]),
        ("Spear, Sling", ["Spear", "Sling"]),
        (
            "Club. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) blunt",
            ["Club +4, 1d6+2"],
        ),
        ("bite (1d0)", ["bite"]),
        ("", []),
    ],
)
def test_attacks_are_read_as_books_print_them(line, routines):
    assert list(map(in_words, read_routines(line))) == routines


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("bite +4 melee (1d6+1 plus poison)", "poison"),
        ("1 × beak (1d6 + petrification)", "petrification"),
        ("1 × weapon (2d4 or by weapon + 1)", ""),
        ("1 × weapon (2d4 or by weapon +1)", ""),
        ("sword +2 (1d8+1/19-20)", ""),
    ],
)
def test_an_effect_is_told_from_the_damage(line, effect):
    assert read_routines(line)[0][0].effect == effect


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"0129d×x+-/(),; ", "or", "and", "claw", "1d6", "(3-1)", "²"])))
def test_any_line_gives_dice_that_can_be_rolled(pieces):
    for routine in read_routines("".join(pieces)):
        assert routine
        for blow in routine:
            parse_notation(blow.damage or "0")


@pytest.mark.parametrize(
    ("hit_dice", "thac0"),
    [
        *[("½*", 19), ("1/2", 19), ("1-1", 19), ("4hp", 19), ("1", 19), ("1+1", 18), ("2", 18)],
        *[("3+1*", 16), ("3d8+1", 16), ("7", 13), ("8", 12), ("9**", 12), ("13", 10), ("30", 5)],
    ],
)
def test_hit_dice_give_the_thac0_of_the_old_table(hit_dice, thac0):
    assert bonus_by_hit_dice(hit_dice).value == 19 - thac0
