"""A faceless horde, and what it takes to thin one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed

from .games import Roller

DROPS_AT = 4
SAVES = {"fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
EFFECTS = {
    "mind": "Mind-affecting",
    "poison": "Poison",
    "disease": "Disease",
    "sleep": "Sleep, paralysis or stunning",
    "death": "Death magic",
    "fire": "Fire",
    "cold": "Cold",
}


class Trait(NamedTuple):
    label: str
    immune_to: tuple[str, ...] = ()


_UNLIVING = ("mind", "poison", "disease", "sleep", "death")
TRAITS = {
    "undead": Trait("Undead", _UNLIVING),
    "construct": Trait("Construct", _UNLIVING),
    "plant": Trait("Plant", ("mind", "poison", "sleep")),
    "ooze": Trait("Ooze", ("mind", "poison", "sleep")),
    "vermin": Trait("Vermin", ("mind",)),
    "fiery": Trait("Fiery", ("fire",)),
    "icy": Trait("Icy", ("cold",)),
    "flying": Trait("Flying"),
    "darkvision": Trait("Darkvision"),
}


@dataclass(frozen=True)
class Horde:
    """The stat line. Its defaults are the printed ones."""

    creature: str = "Medium humanoid"
    challenge: str = "1/6"
    armour_class: int = 14
    flat_footed: int = 12
    touch: int = 12
    speed: int = 30
    melee: str = "short sword"
    melee_damage: str = "1d6"
    ranged: str = "short bow"
    ranged_damage: str = "1d6"
    fortitude: int = 0
    reflex: int = 2
    will: int = 0
    abilities: str = "Str 10, Dex 14, Con 10, Int 10, Wis 10, Cha 10"
    traits: Sequence[str] = ()
    special: str = ""

    def is_immune_to(self, effect: str) -> bool:
        return any(effect in TRAITS[trait].immune_to for trait in self.traits)

    def lines(self) -> dict[str, str]:
        saves = (f"{label} {signed(getattr(self, save))}" for save, label in SAVES.items())
        return {
            "Kind": f"{self.creature}, CR {self.challenge}, {self.speed} ft",
            "AC": f"{self.armour_class}, flat-footed {self.flat_footed}, touch {self.touch}",
            "Melee": self.melee_damage and f"{self.melee} ({self.melee_damage})",
            "Ranged": self.ranged_damage and f"{self.ranged} ({self.ranged_damage})",
            "Saves": ", ".join(saves),
            "Abilities": self.abilities,
            "Traits": ", ".join(TRAITS[trait].label for trait in self.traits),
            "Immune to": "; ".join(text for key, text in EFFECTS.items() if self.is_immune_to(key)),
            "Special": self.special,
        }


def reaches(face: int, bonus: int, target: int) -> bool:
    """A d20 attack or save, on which a natural 20 succeeds and a natural 1 fails."""
    return face == 20 or (face != 1 and face + bonus >= target)


def chance_to_reach(bonus: int, target: int) -> Fraction:
    return Fraction(sum(reaches(face, bonus, target) for face in range(1, 21)), 20)


def dropped_by(hits: Iterable[int]) -> int:
    return sum(hit >= DROPS_AT for hit in hits)


class Blast(NamedTuple):
    """An area effect."""

    damage: int
    save: str = ""  # blank if it allows none
    dc: int = 0
    negates: bool = False  # or else a save halves it
    effect: str = ""


def check_caught(caught: int, standing: int) -> None:
    if caught > standing:
        raise Refusal(f"Only {standing:,} of them are standing.")


def blast(horde: Horde, area: Blast, caught: int, roll: Roller) -> tuple[int, list[int]]:
    """How many of those caught go down, and the die of each one's save."""
    if horde.is_immune_to(area.effect):
        return 0, []
    if not area.save:
        return dropped_by([area.damage] * caught), []
    faces = [roll(20) for _ in range(caught)]
    bonus, lessened = getattr(horde, area.save), 0 if area.negates else area.damage // 2
    hits = (lessened if reaches(face, bonus, area.dc) else area.damage for face in faces)
    return dropped_by(hits), faces
