"""What every game's stat sheet can do, and the stat block that it shows as."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple, Protocol, Self

from campaign.core.rules.refusal import Refusal

from ..roles import Occupation
from ..text import fold
from .shown import ShownLine


class Who(NamedTuple):
    """What a stat block tells of an NPC, whatever their game."""

    name: str = ""
    occupation: str = ""
    description: str = ""
    manner: str = ""
    goal: str = ""
    purpose: str = ""
    protects: str = ""
    disengages: str = ""
    aftermath: str = ""
    notes: str = ""


class Stat(NamedTuple):
    text: str
    rolls: str = ""  # the ability or skill that a click rolls
    working: str = ""  # how the number comes about
    threat: str = ""  # for a morale total, what a click checks morale against


class BlockLine(NamedTuple):
    label: str
    stats: Sequence[Stat]
    separator: str = ", "
    printed: bool = True  # or else it is there only to be clicked

    def __str__(self) -> str:
        return f"{self.label}: {self.separator.join(stat.text for stat in self.stats)}"


class Sheet(Protocol):
    """A frozen dataclass whose fields all have defaults, and are plain values or tuples of
    named tuples."""

    key: ClassVar[str]
    title: ClassVar[str]
    goal_label: ClassVar[str] = "Goal"

    @classmethod
    def typical(cls, role: Occupation) -> Self:
        """An ordinary member of that trade."""

    @property
    def max_health(self) -> int | None:
        """None where the game counts none, or the GM has given none."""

    @property
    def summary(self) -> str:
        """The few numbers that matter most, in one line."""

    def lines(self) -> list[BlockLine]: ...

    def shown_lines(self) -> list[ShownLine]:
        """What a player needs to run them, health aside. It is never made from `lines` or
        `summary`, so that a field stays the GM's until it is named here."""
        return []

    @property
    def badge(self) -> str:
        """What the game writes after the name."""
        return ""

    def columns(self) -> dict[str, int | None]:
        """The NPC's columns that this sheet sets, for rules that know no sheets."""
        return {}

    def unhurt(self) -> Self:
        return self

    @property
    def has_dice(self) -> bool:
        """Whether any quantity is still to be rolled."""
        return False

    def rolled(self, roll_die: Callable[[int], int]) -> Self:
        return self


class StatBlock(NamedTuple):
    title: str
    description: str
    lines: list[BlockLine]
    notes: str

    @property
    def workings(self) -> list[tuple[str, Stat]]:
        return [(each.label, stat) for each in self.lines for stat in each.stats if stat.working]

    @property
    def text(self) -> str:
        """For pasting into a chat or a document."""
        head = ": ".join(filter(None, [self.title, self.description]))
        lines = [*self.lines, line("Notes", self.notes)]
        return "\n".join([head, *(str(each) for each in lines if each.printed and each.stats)])


def stat_block(who: Who, sheet: Sheet | None) -> StatBlock:
    lines = [
        line("Occupation", who.occupation),
        line("Manner", who.manner),
        line((sheet or Sheet).goal_label, who.goal),
        *(sheet.lines() if sheet else ()),
        line("Role here", who.purpose),
        line("Protects", who.protects),
        line("Disengages", who.disengages),
        line("After violence", who.aftermath),
    ]
    title = f"{who.name} {sheet.badge if sheet else ''}".strip()
    return StatBlock(title, who.description, [each for each in lines if each.stats], who.notes)


def line(label: str, *values: object, working: str = "") -> BlockLine:
    """A line of plain values. Blank ones are left out."""
    shown = [str(value) for value in values if value not in (None, "")]
    return BlockLine(label, [Stat(text, working=working) for text in shown])


def refuse_repeats(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"{name} is on this sheet twice. Give it one value.")
        seen.add(fold(name))
