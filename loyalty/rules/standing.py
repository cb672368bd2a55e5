"""What every loyalty rule reads, and what it answers."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, Protocol

from campaign.core.rules.checks import Term, Terms
from campaign.core.rules.people import Traits
from campaign.core.rules.words import signed

ALLIED = 0  # in the table of races; 1 to 4 are degrees of hostility
MISSED_PAY = "Paydays missed"


@dataclass(frozen=True)
class HouseRules:
    """The campaign's settings for loyalty."""

    strict_respect: bool = False
    fade_weeks: int | None = None
    critical_margin: int = 10
    presumed_days: int = 30
    races: Sequence[tuple[str, str, int]] = field(default=())

    @cached_property
    def _relations(self) -> dict[frozenset[str], int]:
        return {frozenset((a.casefold(), b.casefold())): feeling for a, b, feeling in self.races}

    def between(self, race: str, other: str) -> int | None:
        return self._relations.get(frozenset((race.casefold(), other.casefold())))


class Facts(NamedTuple):
    """All that bears on how an NPC stands with a character."""

    npc: Traits
    master: Traits
    house: HouseRules = HouseRules()
    pay_ratio: Fraction | None = None  # the agreed wage over the normal one
    missed: int = 0
    rare_pay: int = 0
    lines: Mapping[str, int] = MappingProxyType({})
    drift: Mapping[str, int] = MappingProxyType({})  # by gauge
    modifiers: Sequence[tuple[str, str, int]] = ()  # gauge, label and value
    charisma_cows: bool = False
    loyalty_dice: Sequence[int] = ()
    enthusiast: bool = False

    def __hash__(self) -> int:
        """Of enough to tell most apart, since mappings have none."""
        return hash((self.npc, self.missed, *self.lines.items(), *self.drift.items()))

    def own_terms(self, gauge: str) -> list[Term]:
        """What the GM has added to one gauge."""
        return [Term(label, value) for key, label, value in self.modifiers if key == gauge]


class Scale(NamedTuple):
    """One of the numbers that a rule keeps, and how to read it."""

    key: str
    name: str
    title: str
    is_save: bool  # then it is signed, and lower means a stronger hold
    words: Sequence[tuple[float, str]]  # each up to and including a value
    troubling: tuple[str, ...] = ()  # those of the words that spell trouble

    def format(self, value: int) -> str:
        return signed(value) if self.is_save else str(value)


class Gauge(NamedTuple):
    scale: Scale
    value: int
    terms: Terms
    excess: int = 0  # what the ends of the scale cut off

    @property
    def words(self) -> str:
        return next(words for most, words in self.scale.words if self.value <= most)

    @property
    def is_troubling(self) -> bool:
        return self.words in self.scale.troubling

    @property
    def style(self) -> str:
        return "bad" if self.is_troubling else self.scale.key

    @property
    def text(self) -> str:
        return self.scale.format(self.value)

    @property
    def hold(self) -> int:
        """Higher for a stronger hold, whichever way the scale runs."""
        return -self.value if self.scale.is_save else self.value


class Nerve(NamedTuple):
    """What loyalty does for morale."""

    modifier: int = 0
    always_holds: bool | None = None  # False for one who always flees; None leaves it to the dice
    roll_under: int | None = None  # a score to roll under on 2d6, in place of the modifier

    @property
    def is_low(self) -> bool:
        return self.modifier < 0 or self.always_holds is False


class Risk(NamedTuple):
    """The exact odds of losing them, each way."""

    desert: Fraction = Fraction(0)
    turned: Fraction = Fraction(0)
    by_fear: bool = False  # then a tempter threatens, and does not bribe

    @property
    def worst(self) -> Fraction:
        return max(self.desert, self.turned)


class LoyaltyRules(Hashable, Protocol):
    title: str
    assumptions: str  # those of its forecasts
    has_influence: bool  # whether a character can set out to move a gauge
    rolls_at_hiring: bool
    scales: tuple[Scale, ...]  # the first is loyalty proper
    character_traits: tuple[str, ...]  # the fields that it reads, and so that forms show
    npc_traits: tuple[str, ...]
    house_rules: tuple[str, ...]  # likewise, of HouseRules

    def gauges(self, facts: Facts) -> tuple[Gauge, ...]:
        """One for each scale."""

    def nerve(self, gauges: Sequence[Gauge]) -> Nerve: ...

    def risk(self, facts: Facts, gauges: Sequence[Gauge]) -> Risk: ...

    def may_refuse(self, gauges: Sequence[Gauge]) -> bool:
        """False if they would obey an ordinary order without a roll."""

    def supplied_lines(self, facts: Facts) -> dict[str, int]:
        """The circumstances that follow from the sheets, until the GM gives a figure."""

    def counts(self, treatment_key: str) -> bool:
        """Whether this treatment moves a gauge."""

    def only_fear_holds(self, gauges: Sequence[Gauge]) -> bool: ...
