import pytest

from combat.rules.routines import bonus_by_hit_dice, in_words, read_routines
from npcs.rules.hit_dice import dice_for_range, read_hit_dice

SCIMITAR = (
    "Scimitar. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. "
    "Hit: 5 (1d6 + 2) slashing damage."
)
SPEAR = (
    "Spear. Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20/60 ft., one target. "
    "Hit: 4 (1d6 + 1) piercing damage, or 5 (1d8 + 1) piercing damage if used with two hands."
)
BITE = "Bite. Melee Weapon Attack: +0 to hit, reach 5 ft., one target. Hit: "


def choices(line):
    return [in_words(routine) for routine in read_routines(line)]


@pytest.mark.parametrize(
    ("line", "usual"),
    [
        ("claw/claw/bite (1d3/1d3/1d6)", "2 × claw, 1d3; bite, 1d6"),
        ("claw/claw/bite +5/+5/+0 (1d4/1d4/1d8)", "2 × claw +5, 1d4; bite +0, 1d8"),
        ("1d4/1d4/1d8", "2 × attack, 1d4; attack, 1d8"),
        ("1-3/1-3/2-5", "2 × attack, 1d3; attack, 1d4+1"),
        ("3 (1-3/1-3/2-8)", "2 × attack, 1d3; attack, 2d4"),
        ("3 (1/1/1-3)", "2 × attack, 1; attack, 1d3"),
        ("2 (1-6+1)", "2 × attack, 1d6+1"),
        ("2 claws/1 bite (1-3/1-3/1-6)", "2 × claws, 1d3; bite, 1d6"),
        ("2 claws/1 bite (1d4/1d8)", "2 × claws, 1d4; bite, 1d8"),
        ("2 claws, 1 bite (1d4/1d4/1d8)", "2 × claws, 1d4; bite, 1d8"),
        ("2 claws +6, bite +1 (Claw 1d6+4, bite 1d8)", "2 × claws +6, 1d6+4; bite +1, 1d8"),
        ("bite +5 (1d6), gore +5 (1d8)", "bite +5, 1d6; gore +5, 1d8"),
        ("sword +5 (1d8+2/19–20), bite +0 (1d4+1)", "sword +5, 1d8+2; bite +0, 1d4+1"),
        ("bite +5 (1d6), shortbow +5 (1d8)", "bite +5, 1d6"),
        ("scythe +5 (2d4/19-20/×4)", "scythe +5, 2d4"),
        ("1d4 tentacles (1d6)", "1d4 tentacles, 1d6"),
        (f"{BITE}1 piercing damage.", "Bite +0, 1"),
        ("Rend. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Cold.", "Rend +5, 1d8+3"),
    ],
)
def test_each_blow_gets_its_own_damage(line, usual):
    assert choices(line)[0] == usual


def test_each_fifth_edition_action_is_a_choice():
    assert choices(f"{SCIMITAR} {SPEAR}") == ["Scimitar +4, 1d6+2", "Spear +3, 1d6+1"]


@pytest.mark.parametrize(
    ("line", "counts"),
    [("5 to 12 × bite (1d10)", range(5, 13)), ("2-4 (1d10)", (2, 3, 4)), ("5/2 (1d10)", (2, 3))],
)
def test_a_number_of_blows_that_varies_is_a_choice(line, counts):
    routines = read_routines(line)
    assert [len(routine) for routine in routines] == [*counts, 1]
    assert {blow.damage for routine in routines for blow in routine} == {"1d10"}


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("2 claws/1 bite", [True] * 3),
        ("2 claws/1 bite (1d6)", [True] * 3),
        ("2 claws, 1 bite (1d6)", [True, True, False]),
        ("2 (1-3/1-3/1-6)", [True] * 2),
        ("3 (1-3/1-3/by weapon)", [False, False, True]),
        ("long sword (1-8/1-12)", [True]),
        ("bite (1d10 × 10)", [True]),
        ("bite (6-1)", [True]),
        ("1-6 (sword)", [True]),
        (f"{BITE}The target is held, and later takes 5 (1d10) acid damage.", [True]),
    ],
)
def test_damage_that_is_not_understood_is_asked_for(line, asked):
    assert [blow.lacks_damage for blow in read_routines(line)[0]] == asked


@pytest.mark.parametrize(
    ("line", "damage", "effect"),
    [
        ("touch +3 melee (1d6 Str)", "", "1d6 Str"),
        ("bite (1d6 + 50% disease)", "1d6", "50% disease"),
        ("touch (1d8 + 2 levels)", "1d8", "2 levels"),
        ("bite (1d4 + 1d4/round)", "1d4", "1d4/round"),
        (f"{BITE}15 (2d10 + 4) piercing damage plus 4 (1d8) fire damage.", "2d10+4", "1d8 fire"),
    ],
)
def test_an_effect_is_not_dealt_as_damage(line, damage, effect):
    [[blow]] = read_routines(line)
    assert (blow.damage, blow.effect) == (damage, effect)


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("1-4 hp", "1d4"),
        ("45–75 hp", "1d31+44"),
        ("2-8 hit points", "2d4"),
        ("8 + 1-4", "8d8+1d4"),
        ("8 + 1-4 hp", "8d8+1d4"),
        ("12 + 2-7", "12d8+1d6+1"),
        ("3+1 hp", "3d8+1"),
        ("1-1", "1d8-1"),
        ("2d8+1d4-2", "2d8+1d4-2"),
        ("3-7+1", "None"),
    ],
)
def test_a_range_in_hit_dice_is_no_subtraction(written, dice):
    assert str(read_hit_dice(written)) == dice


def test_only_a_few_hit_points_give_an_attack_bonus():
    assert bonus_by_hit_dice("2-8 hp").value == 0
    assert bonus_by_hit_dice("45-75 hp") is None


def test_a_range_is_rolled_with_real_dice_where_some_fit():
    ranges = {(1, 2): "1d2", (2, 4): "1d3+1", (3, 6): "1d4+2", (4, 14): "2d6+2", (5, 20): "5d4"}
    assert {each: dice_for_range(*each) for each in ranges} == ranges
