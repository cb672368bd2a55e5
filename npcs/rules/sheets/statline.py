"""The short stat lines of d20 and old-school games."""

from dataclasses import dataclass
from typing import ClassVar, Self

from campaign.core.rules.words import signed

from ..roles import ARMOURS, Occupation
from .base import BlockLine, Sheet, line
from .shown import ShownLine, shown

# Old-school armour classes, counted down and counted up, add up to this.
BOTH_WAYS = 19
D20_ARMOUR_BONUSES = (0, 2, 5)  # for each of ARMOURS


@dataclass(frozen=True)
class StatLine(Sheet):
    hit_points: int | None = None
    hit_dice: str = ""
    armour_class: int | None = None  # ascending
    attacks: str = ""
    saves: str = ""
    movement: str = ""
    morale_score: int | None = None
    special: str = ""
    gear: str = ""

    @property
    def max_health(self) -> int | None:
        return self.hit_points

    def columns(self) -> dict[str, int | None]:
        return {"morale_score": self.morale_score}


@dataclass(frozen=True)
class D20Sheet(StatLine):
    key: ClassVar[str] = "d20"
    title: ClassVar[str] = "d20"

    initiative: int | None = None

    @classmethod
    def typical(cls, role: Occupation) -> Self:
        sides = 8 if role.fights else 6 if role.trained else 4
        strength = 1 if role.forte == "strong" else 0
        dexterity = 1 if role.forte == "quick" else 0
        to_hit = (1 if role.fights else 0) + (dexterity if role.weapon.ranged else strength)
        fortitude = (2 if role.fights else 0) + strength
        will = 2 if role.trained and not role.fights else 0
        plus = f"+{strength}" if strength else ""
        return cls(
            hit_points=sides // 2 + 1 + strength,
            hit_dice=f"1d{sides}{plus}",
            armour_class=10 + D20_ARMOUR_BONUSES[role.armour] + dexterity,
            attacks=f"{role.weapon.name} {to_hit:+} ({role.weapon.damage}{plus})",
            saves=f"Fort {fortitude:+}, Ref {dexterity:+}, Will {will:+}",
            movement="20 ft." if role.armour == 2 else "30 ft.",
            initiative=dexterity,
            special=role.skill and f"{role.skill} +4",
            gear=_gear(role),
        )

    @property
    def summary(self) -> str:
        return _run(hp=self.hit_points, AC=self.armour_class, Atk=self.attacks)

    def lines(self) -> list[BlockLine]:
        stats = _run(
            HD=self.hit_dice,
            hp=self.hit_points,
            AC=self.armour_class,
            Init=None if self.initiative is None else signed(self.initiative),
            Speed=self.movement,
            Morale=self.morale_score,
        )
        return [
            line("Stats", stats),
            line("Attacks", self.attacks),
            line("Saves", self.saves),
            line("Special", self.special),
            line("Gear", self.gear),
        ]

    def shown_lines(self) -> list[ShownLine]:
        return [
            shown("Armour class", self.armour_class, in_short=True),
            shown("Attacks", self.attacks, in_short=True),
            shown("Initiative", None if self.initiative is None else signed(self.initiative)),
            shown("Saves", self.saves),
            shown("Speed", self.movement),
            shown("Hit Dice", self.hit_dice),
            shown("Special", self.special),
            shown("Gear", self.gear),
        ]


@dataclass(frozen=True)
class OldSchoolSheet(StatLine):
    key: ClassVar[str] = "oldschool"
    title: ClassVar[str] = "Old school"

    to_hit: int | None = None

    @classmethod
    def typical(cls, role: Occupation) -> Self:
        return cls(
            hit_points=(4 if role.fights else 2) + (1 if role.forte == "strong" else 0),
            hit_dice="1" if role.fights else "½",
            armour_class=10 + 2 * role.armour,
            attacks=f"1 × {role.weapon.name} ({role.weapon.damage})",
            to_hit=0 if role.fights else -1,
            saves="as a fighter 1" if role.fights else "as a normal human",
            movement=f"{120 - 30 * role.armour}'",
            special=role.skill,
            gear=_gear(role),
        )

    @property
    def armour(self) -> str:
        """Descending, with ascending in brackets."""
        ascending = self.armour_class
        return "" if ascending is None else f"{BOTH_WAYS - ascending} [{ascending}]"

    @property
    def thac0(self) -> str:
        """With the attack bonus in brackets."""
        return "" if self.to_hit is None else f"{BOTH_WAYS - self.to_hit} [{self.to_hit:+}]"

    @property
    def summary(self) -> str:
        return _run(AC=self.armour, hp=self.hit_points, Att=self.attacks, ML=self.morale_score)

    def lines(self) -> list[BlockLine]:
        rolled = f"({self.hit_points}hp)" if self.hit_points else ""
        stats = _run(
            AC=self.armour,
            HD=self.hit_dice and f"{self.hit_dice} {rolled}".strip(),
            hp=None if self.hit_dice else self.hit_points,
            Att=self.attacks,
            THAC0=self.thac0,
            MV=self.movement,
            SV=self.saves,
            ML=self.morale_score,
        )
        return [line("Stats", stats), line("Special", self.special), line("Gear", self.gear)]

    def shown_lines(self) -> list[ShownLine]:
        return [
            shown("Armour class", self.armour, in_short=True),
            shown("Attacks", self.attacks, in_short=True),
            shown("THAC0", self.thac0, in_short=True),
            shown("Saves", self.saves),
            shown("Movement", self.movement),
            shown("Hit Dice", self.hit_dice),
            shown("Special", self.special),
            shown("Gear", self.gear),
        ]


def _run(**values: object) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items() if value not in (None, ""))


def _gear(role: Occupation) -> str:
    return ", ".join(filter(None, [ARMOURS[role.armour], role.weapon.name, role.kit]))
