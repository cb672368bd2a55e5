"""Hack100's blows. The rolls themselves are in `npcs.rules.hack100`."""

from typing import NamedTuple

from campaign.core.rules.checks import Term, Terms, nonzero
from npcs.rules.sheets.hack100 import Hack100Sheet

DEFENCES = ("Hand-to-Hand", "Agility")


class Weapon(NamedTuple):
    name: str
    damage: int
    rolled_with: str = ""  # a specialism, such as a bite, is its own ability


def weapons_of(sheet: Hack100Sheet) -> list[Weapon]:
    natural = [Weapon(name, harm, name) for name, _, harm in sheet.specialisms if harm is not None]
    carried = [
        Weapon(name, harm) for name, harm, _ in sheet.equipment if harm is not None and harm >= 0
    ]
    return [*natural, *carried, Weapon("Unarmed", 0)]


def best_weapon(sheet: Hack100Sheet) -> Weapon:
    return max(weapons_of(sheet), key=lambda weapon: weapon.damage)


def armour_terms(sheet: Hack100Sheet) -> Terms:
    return nonzero(*(Term(name, min(damage or 0, 0)) for name, damage, _ in sheet.equipment))


def damage_terms(face: int, weapon: Weapon, defender: Hack100Sheet) -> Terms:
    arms = nonzero(Term(weapon.name, weapon.damage))
    return Term("Tens digit", face // 10 % 10), *arms, *armour_terms(defender)


def death_depth(sheet: Hack100Sheet) -> int:
    return sheet.bonus("Toughness") + sheet.bonus("Willpower")
