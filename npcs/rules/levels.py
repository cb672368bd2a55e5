"""What the next level takes, and what it brings. The old-school figures are Open Game Content."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from campaign.core.rules.people import names_in
from campaign.core.rules.refusal import Refusal

from .experience import MOST_EXPERIENCE, USUAL_RATE, has_class
from .hit_dice import read_hit_dice
from .text import fold

HIGHEST_LEVEL = 99
LAST_HIT_DIE = 9  # the level after which an old-school class gains a fixed number of points
ATTACK_STEPS = (0, 2, 5, 7, 9)
ANY_CLASS = "any"
FIGURE = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[^\s,;]+")

Tables = Mapping[str, Sequence[int]]  # by class: the totals for level 2 and onward


@dataclass(frozen=True)
class Calling:
    hit_die: int
    later_points: int
    levels_per_attack_step: int
    figures: tuple[int, ...]

    def health_gain(self, level: int) -> str:
        return f"1d{self.hit_die}" if level <= LAST_HIT_DIE else str(self.later_points)

    def attack(self, level: int) -> int:
        step = max(level - 1, 0) // self.levels_per_attack_step
        return ATTACK_STEPS[min(step, len(ATTACK_STEPS) - 1)]


BX_CLASSES = {
    "cleric": Calling(6, 1, 4, (
        1_500, 3_000, 6_000, 12_000, 25_000, 50_000, 100_000, 200_000, 300_000, 400_000, 500_000,
        600_000, 700_000,
    )),
    "dwarf": Calling(8, 3, 3, (
        2_200, 4_400, 8_800, 17_000, 35_000, 70_000, 140_000, 270_000, 400_000, 530_000, 660_000,
    )),
    "elf": Calling(6, 2, 3, (
        4_000, 8_000, 16_000, 32_000, 64_000, 120_000, 250_000, 400_000, 600_000,
    )),
    "fighter": Calling(8, 2, 3, (
        2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000, 240_000, 360_000, 480_000, 600_000,
        720_000, 840_000,
    )),
    "halfling": Calling(6, 0, 3, (2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000)),
    "magic-user": Calling(4, 1, 5, (
        2_500, 5_000, 10_000, 20_000, 40_000, 80_000, 150_000, 300_000, 450_000, 600_000, 750_000,
        900_000, 1_050_000,
    )),
    "thief": Calling(4, 2, 4, (
        1_200, 2_400, 4_800, 9_600, 20_000, 40_000, 80_000, 160_000, 280_000, 400_000, 520_000,
        640_000, 760_000,
    )),
}  # fmt: skip


def d20_figure(level: int) -> int:
    return 500 * level * (level - 1)


@dataclass(frozen=True)
class Advancement:
    """How a game's levels are reached."""

    in_words: str
    classes: Mapping[str, Calling] = field(default_factory=dict)
    formula: Callable[[int], int] | None = None  # for a class without a table

    @property
    def tables(self) -> Tables:
        return {name: each.figures for name, each in self.classes.items()}


# By sheet. A game that is not here has no experience.
ADVANCEMENTS = {
    "d20": Advancement("Level n takes 500 × n × (n − 1).", formula=d20_figure),
    "oldschool": Advancement("Levels follow the B/X tables.", BX_CLASSES),
}
NO_ADVANCEMENT = Advancement("This game has no experience.")


@dataclass(frozen=True)
class Progress:
    level: int | None
    total: int
    needed: int | None  # the total for the next level, if it is known

    @property
    def next_level(self) -> int:
        return level_after(self.level)

    @property
    def is_ready(self) -> bool:
        return self.needed is not None and self.total >= self.needed

    @property
    def to_go(self) -> int:
        return max((self.needed or 0) - self.total, 0)


@dataclass(frozen=True)
class Ladder:
    """A campaign's levels: its game's, under the GM's own tables."""

    game: Advancement
    rate: int = USUAL_RATE
    own_tables: Tables = field(default_factory=dict)  # an empty one takes the game's away

    @property
    def tables(self) -> Tables:
        every = {**self.game.tables, **self.own_tables}
        return {name: every[name] for name in sorted(every) if every[name]}

    def figure(self, calling: str, level: int) -> int | None:
        """The total that a level takes. None beyond the end of the class's table."""
        if not has_class(calling) or not 2 <= level <= HIGHEST_LEVEL:
            return None
        tables = self.tables
        if figures := tables.get(class_key(calling)) or tables.get(ANY_CLASS):
            return figures[level - 2] if level - 2 < len(figures) else None
        return self.game.formula(level) if self.game.formula else None

    def progress(self, calling: str, level: int | None, total: int, typed: int | None) -> Progress:
        return Progress(level, total, typed or self.figure(calling, level_after(level)))

    def health_gain(self, calling: str, level: int, hit_dice: str) -> str:
        """The dice for reaching a level: the class's, or else one more of those that they have."""
        if known := self.game.classes.get(class_key(calling)):
            return known.health_gain(level)
        dice = read_hit_dice(hit_dice)
        return f"1d{dice.dice[0].sides}" if dice and dice.dice else ""

    def attack_gain(self, calling: str, level: int) -> int:
        known = self.game.classes.get(class_key(calling))
        return known.attack(level) - known.attack(level - 1) if known else 0

    def hit_dice(self, calling: str, level: int, hit_dice: str) -> str:
        """With one die more, if they have had one for each level."""
        counted = re.match(r"[0-9]+(?=$|[d+*])", hit_dice)
        gains_a_die = "d" in self.health_gain(calling, level, hit_dice)
        if counted and int(counted[0]) == level - 1 and gains_a_die:
            return f"{level}{hit_dice[counted.end() :]}"
        return hit_dice


def level_after(level: int | None) -> int:
    """Someone whose level is blank is taken to be of the first."""
    return 2 if level is None else level + 1


def has_outgrown(level: int | None, employers_level: int | None) -> bool:
    return level is not None and employers_level is not None and level > employers_level


def class_key(calling: str) -> str:
    """The same for 'Magic User' and 'magic-user 2'."""
    return "/".join(names_in(fold(calling))).replace(" ", "-")


def write_tables(tables: Tables) -> str:
    return "\n".join(
        f"{name.capitalize()}: {' '.join(f'{figure:,}' for figure in figures)}"
        for name, figures in tables.items()
    )


def read_tables(text: str) -> dict[str, list[int]]:
    """A line for each class, like 'Fighter: 2,000 4,000 8,000'."""
    tables = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        name, _, rest = (part.strip() for part in line.partition(":"))
        key, words = class_key(name), [word.replace(",", "") for word in FIGURE.findall(rest)]
        if not (key and words):
            raise Refusal(f"Write “{line[:40]}” as a class and its figures: Fighter: 2000 4000.")
        if key in tables:
            raise Refusal(f"{name} has two lines. Keep one.")
        if odd := next((word for word in words if not re.fullmatch("[0-9]{1,9}", word)), None):
            raise Refusal(f"{name}: “{odd[:40]}” is not a whole number up to {MOST_EXPERIENCE:,}.")
        tables[key] = [int(word) for word in words]
        if any(low >= high for low, high in pairwise([0, *tables[key]])):
            raise Refusal(f"{name}: start at level 2, and make each figure higher than the last.")
    return tables
