"""A horde's attacks: the natural 19, the armour check, Deflect Arrows and the Lucky Shot."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from campaign.core.rules.notation import Notation, parse_notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed

from .games import Roller
from .hordes import chance_to_reach, reaches

HITS_ON, ARMOUR_DC, DEFLECT_DC, DODGE = 19, 25, 15, 2
UNARMOURED = 10
MOST_DAMAGE_DICE, LARGEST_DAMAGE_MODIFIER = 10, 20


class Target(NamedTuple):
    armour_class: int
    dodging: bool = False
    defenceless: bool = False  # helpless, or not fighting back
    deflects_with: int | None = None  # their Reflex, while they may yet deflect an arrow

    @property
    def armour_bonus(self) -> int:
        return self.armour_class - UNARMOURED + (DODGE if self.dodging else 0)


class Volley(NamedTuple):
    """What came of the attacks on one target."""

    faces: list[int]  # of every attack
    wounds: list[int]
    tried_deflecting: bool
    working: list[str]  # one line for each hit


def parse_damage(text: str) -> Notation:
    damage = parse_notation(text)
    if any(die.sign < 0 or die.sides < 2 for die in damage.dice):
        raise Refusal("Damage dice are added, and have two sides or more.")
    if len(damage.dice) > MOST_DAMAGE_DICE or abs(damage.constant) > LARGEST_DAMAGE_MODIFIER:
        raise Refusal(
            f"A horde rolls at most {MOST_DAMAGE_DICE} damage dice, "
            f"give or take {LARGEST_DAMAGE_MODIFIER}."
        )
    return damage


def check_attacks(attacks: int, standing: int) -> None:
    if not 0 < attacks <= standing:
        raise Refusal(f"Share out from 1 to {standing:,} attacks, not {attacks:,}.")


def lucky_shot(damage: Notation, roll: Roller) -> tuple[int, list[int]]:
    """The damage, and its faces. Each die that shows its top face is rolled again and added."""
    faces = []
    for die in damage.dice:
        faces.append(roll(die.sides))
        while faces[-1] == die.sides:
            faces.append(roll(die.sides))
    return max(sum(faces) + damage.constant, 1), faces


def loose_volley(attacks: int, target: Target, damage: Notation, roll: Roller) -> Volley:
    faces, wounds, working = [], [], []
    reflex = None if target.defenceless else target.deflects_with
    tried = False
    for _ in range(attacks):
        faces.append(roll(20))
        if faces[-1] < HITS_ON:
            continue
        steps, stopped = [f"Hit on {faces[-1]}"], False
        if not target.defenceless:
            stopped = _test("armour check", target.armour_bonus, ARMOUR_DC, roll, steps)
        if not stopped and reflex is not None and not tried:
            stopped, tried = _test("Deflect Arrows", reflex, DEFLECT_DC, roll, steps), True
        if not stopped:
            wound, shown = lucky_shot(damage, roll)
            wounds.append(wound)
            lucky = ", a Lucky Shot" if len(shown) > len(damage.dice) else ""
            steps.append(f"{damage} shows {shown} for {wound} damage{lucky}")
        working.append("; ".join(steps))
    return Volley(faces, wounds, tried, working)


def chance_to_hurt(target: Target) -> Fraction:
    """Of one attack, before any deflection."""
    stopped = 0 if target.defenceless else chance_to_reach(target.armour_bonus, ARMOUR_DC)
    return Fraction(21 - HITS_ON, 20) * (1 - stopped)


def expected_damage(attacks: int, target: Target, damage: Notation) -> Fraction:
    each = chance_to_hurt(target)
    wounds = attacks * each
    if target.deflects_with is not None and not target.defenceless:
        wounds -= (1 - (1 - each) ** attacks) * chance_to_reach(target.deflects_with, DEFLECT_DC)
    return wounds * mean_damage(damage)


def mean_damage(damage: Notation) -> Fraction:
    mean = Fraction(damage.constant)
    # The chance of each sum so low that the least damage of 1 makes it up.
    low = {damage.constant: Fraction(1)} if damage.constant < 1 else {}
    for sides, _ in damage.dice:
        mean += Fraction(sides * (sides + 1), 2 * (sides - 1))
        sums: dict[int, Fraction] = defaultdict(Fraction)
        for so_far, chance in low.items():
            for shown in range(1, 1 - so_far):
                if shown % sides:
                    sums[so_far + shown] += chance / sides ** (shown // sides + 1)
        low = sums
    return mean + sum((1 - result) * chance for result, chance in low.items())


def _test(name: str, bonus: int, dc: int, roll: Roller, steps: list[str]) -> bool:
    face = roll(20)
    passed = reaches(face, bonus, dc)
    steps.append(f"{name} [{face}] {signed(bonus)} against {dc} {'holds' if passed else 'fails'}")
    return passed
