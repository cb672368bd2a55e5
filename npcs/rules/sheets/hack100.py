"""A Hack100 NPC: a base percentage, and whatever stands out from it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from campaign.core.rules.notation import DASHES, parse_notation
from campaign.core.rules.refusal import Refusal

from ..roles import ARMOURS, Occupation
from ..text import fold, name_and_number
from .base import BlockLine, Sheet, Stat, line, refuse_repeats
from .shown import ShownLine, shown

ABILITIES = (
    "Strength", "Agility", "Stealth", "Toughness", "Perception",
    "Reasoning", "Influence", "Willpower", "Hand-to-Hand", "Ranged",
)  # fmt: skip
FORTES = {
    "strong": "Strength", "quick": "Agility", "keen": "Perception",
    "learned": "Reasoning", "charming": "Influence",
}  # fmt: skip
HIGHEST = 200
# In square brackets the sign may be left off. In round ones a bare number is just a remark.
MODIFIER = re.compile(
    r"\[ ?([+-]? ?\d{1,2})(?: ?(?:damage|dmg)[^\]]*)? ?\]"
    r"|\( ?([+-] ?\d{1,2})(?: ?(?:damage|dmg)[^)]*)? ?\)"
    r"|(?<= )([+-]\d{1,2})$",
    re.IGNORECASE,
)
QUANTITY = re.compile(r"(\d*d(?:\d+|%)(?: ?[+-] ?(?:\d*d)?\d+)*) (.+)", re.IGNORECASE)


class Rating(NamedTuple):
    """A modified ability, a specialism or a power."""

    name: str
    value: int
    damage: int | None = None

    def __str__(self) -> str:
        return f"{self.name} {self.value}%{_bracketed(self.damage)}"

    @classmethod
    def parse(cls, text: str) -> Self:
        rest, damage = _take_modifier(text)
        name, value = name_and_number(rest, "a percentage, like Bite 40% [+3]")
        if not 0 <= value <= HIGHEST:
            raise Refusal(f"{name} is at least 0% and at most {HIGHEST}%.")
        if fold(name).replace(" ", "-") in map(fold, ABILITIES):
            raise Refusal(f"{name} is one of the ten abilities. Set it among those.")
        return cls(name, value, damage)


class Item(NamedTuple):
    name: str
    damage: int | None = None  # a weapon's is above zero, and armour's below
    dice: str = ""  # a quantity that is still to be rolled

    def __str__(self) -> str:
        return f"{self.dice} {self.name}{_bracketed(self.damage)}".strip()

    @classmethod
    def parse(cls, text: str) -> Self:
        name, damage = _take_modifier(text)
        if not name:
            raise Refusal(f"“{text}” needs a name, like spear [+3].")
        if found := QUANTITY.fullmatch(name):
            return cls(found[2], damage, str(parse_notation(found[1])))
        return cls(name, damage)

    def rolled(self, roll_die: Callable[[int], int]) -> "Item":
        if not self.dice:
            return self
        notation = parse_notation(self.dice)
        number = notation.total([roll_die(die.sides) for die in notation.dice])
        return Item(f"{max(number, 0)} {self.name}", self.damage)


@dataclass(frozen=True)
class Hack100Sheet(Sheet):
    key: ClassVar[str] = "hack100"
    title: ClassVar[str] = "Hack100"
    goal_label: ClassVar[str] = "Background & Motivation"

    base: int = 30
    abilities: tuple[Rating, ...] = ()
    specialisms: tuple[Rating, ...] = ()
    innate: str = ""
    movement: int = 12
    equipment: tuple[Item, ...] = ()

    def __post_init__(self) -> None:
        refuse_repeats(rating.name for rating in self.abilities + self.specialisms)

    @classmethod
    def typical(cls, role: Occupation) -> Self:
        base = 30 if role.trained else 20
        arm = "Ranged" if role.weapon.ranged else "Hand-to-Hand"
        raised = [FORTES.get(role.forte), arm if role.fights else None]
        items = (
            Item(ARMOURS[role.armour], -role.armour),
            Item(role.weapon.name, role.weapon.weight),
            Item(role.kit),
            Item("coins", dice="2d6" if role.trained else "1d4"),
        )
        return cls(
            base=base,
            abilities=tuple(Rating(name, base + 10) for name in sorted(filter(None, raised))),
            specialisms=(Rating(role.skill, base + 25),) if role.skill else (),
            equipment=tuple(item for item in items if item.name),
        )

    @property
    def values(self) -> dict[str, int]:
        """Everything that can be rolled: the ten abilities, then the specialisms."""
        rated = {rating.name: rating.value for rating in self.abilities + self.specialisms}
        return dict.fromkeys(ABILITIES, self.base) | rated

    def bonus(self, ability: str) -> int:
        return self.values[ability] // 10

    @property
    def max_health(self) -> int:
        return max(1, 2 * (self.bonus("Toughness") + self.bonus("Willpower")))

    @property
    def badge(self) -> str:
        return f"[{self.base}%]"

    @property
    def summary(self) -> str:
        rated = map(str, self.abilities + self.specialisms)
        return ", ".join([f"Base {self.base}%", *rated, f"Health {self.max_health}"])

    def lines(self) -> list[BlockLine]:
        rated = {rating.name: rating for rating in self.abilities + self.specialisms}
        plain = [Stat(name, name) for name in ABILITIES if name not in rated]
        health = (
            f"2 × (Toughness Bonus {self.bonus('Toughness')} "
            f"+ Willpower Bonus {self.bonus('Willpower')}), at least 1"
        )
        return [
            BlockLine(
                "Abilities & Specialisms", [Stat(str(r), r.name) for r in rated.values()], "; "
            ),
            BlockLine(f"At {self.base}%", plain, printed=False),
            line("Innate Characteristics", self.innate),
            line("Health", self.max_health, working=health),
            line("Movement", self.movement),
            line("Equipment", *self.equipment),
        ]

    def shown_lines(self) -> list[ShownLine]:
        rated = {name: Rating(name, self.base) for name in ABILITIES}
        rated |= {rating.name: rating for rating in self.abilities}
        fighting = [rated.pop("Hand-to-Hand"), rated.pop("Ranged")]
        arms = [item for item in self.equipment if item.damage is not None]
        return [
            shown("Fighting", *fighting, in_short=True),
            shown("Arms and armour", *arms, in_short=True),
            shown("Abilities", *rated.values()),
            shown("Specialisms", *self.specialisms),
            shown("Innate", self.innate),
            shown("Movement", self.movement),
            shown("Equipment", *(item for item in self.equipment if item.damage is None)),
        ]

    @property
    def has_dice(self) -> bool:
        return any(item.dice for item in self.equipment)

    def rolled(self, roll_die: Callable[[int], int]) -> Self:
        return replace(self, equipment=tuple(item.rolled(roll_die) for item in self.equipment))


def _take_modifier(text: str) -> tuple[str, int | None]:
    plain = text.translate(DASHES)
    found = list(MODIFIER.finditer(plain))
    if found[1:]:
        raise Refusal(f"“{text}” has two damage modifiers. Put a comma between two things.")
    if not found:
        return plain, None
    number = "".join(found[0].groups("")).replace(" ", "")
    return " ".join(MODIFIER.sub(" ", plain).split()), int(number)


def _bracketed(modifier: int | None) -> str:
    return "" if modifier is None else f" [{modifier:+}]"
