"""A turn spent cutting through a horde."""

from collections.abc import Collection
from typing import NamedTuple

from campaign.core.rules.notation import Notation
from campaign.core.rules.words import signed

from .games import Roller
from .hordes import DROPS_AT, reaches

POWER_ATTACK, CLEAVE, GREAT_CLEAVE = "Power Attack", "Cleave", "Great Cleave"
DODGE, DEFLECT_ARROWS = "Dodge", "Deflect Arrows"
ATTACKING_FEATS = (POWER_ATTACK, CLEAVE, GREAT_CLEAVE)
FEATS = (*ATTACKING_FEATS, DODGE, DEFLECT_ARROWS)
HOP_DC = 20


class Attacker(NamedTuple):
    attacks: int
    to_hit: int
    damage: Notation
    feats: Collection[str] = ()
    reflex: int = 0


class Onslaught(NamedTuple):
    felled: int
    working: list[str]


def attacks_against_horde(base_attack_bonus: int, *, generous: bool = False) -> int:
    """On a full attack. The generous reading adds the horde's attacks to a first one."""
    usual = 1 + sum(base_attack_bonus >= step for step in (6, 11, 16))
    return max(usual, generous + base_attack_bonus // 4)


def cleaving_in_words(feats: Collection[str]) -> str:
    if GREAT_CLEAVE in feats:
        return f"Each kill gives another attack, with hops of 15 ft on Reflex DC {HOP_DC}."
    if CLEAVE in feats:
        return "Each kill gives another attack on someone within reach."
    return "The first kill gives one more attack." if POWER_ATTACK in feats else ""


def cut_through(
    attacker: Attacker, armour_class: int, *, in_reach: int, beyond: int, roll: Roller
) -> Onslaught:
    """`beyond` counts the members to whom a Great Cleave could hop, one after another."""
    hops = GREAT_CLEAVE in attacker.feats
    unlimited = hops or CLEAVE in attacker.feats
    cleaves = in_reach + beyond if unlimited else int(POWER_ATTACK in attacker.feats)
    felled, working = 0, list[str]()
    for number in range(1, attacker.attacks + 1):
        swing = f"Attack {number}"
        while in_reach and _fells(swing, attacker, armour_class, roll, working):
            felled, in_reach = felled + 1, in_reach - 1
            if hops and beyond and not in_reach and _hops(attacker.reflex, roll, working):
                in_reach, beyond = 1, beyond - 1
            if not cleaves:
                break
            swing, cleaves = "Cleave", cleaves - 1
    return Onslaught(felled, working)


def _fells(swing: str, attacker: Attacker, armour: int, roll: Roller, working: list[str]) -> bool:
    face = roll(20)
    line = f"{swing}: [{face}] {signed(attacker.to_hit)} against AC {armour}"
    if not reaches(face, attacker.to_hit, armour):
        working.append(f"{line} misses")
        return False
    faces = [roll(die.sides) for die in attacker.damage.dice]
    damage = attacker.damage.total(faces)
    result = "one falls" if damage >= DROPS_AT else "too little to count"
    working.append(f"{line} hits; {attacker.damage} shows {faces} for {damage}: {result}")
    return damage >= DROPS_AT


def _hops(reflex: int, roll: Roller, working: list[str]) -> bool:
    face = roll(20)
    lands = reaches(face, reflex, HOP_DC)
    result = "reaches the next" if lands else "falls short"
    working.append(f"Hop: Reflex [{face}] {signed(reflex)} against {HOP_DC} {result}")
    return lands
