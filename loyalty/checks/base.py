"""What every check on a bond shares."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, EntryKind, Person, Roll
from campaign.core.rules.checks import Contender, Term, Terms, nonzero
from campaign.core.rules.dice import D20
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed
from campaign.core.services.checks import CheckDefinition

from ..cast import Cast
from ..models import Bond, Event, EventKind
from ..rules.orders import OBEYS
from ..rules.standing import Gauge, Nerve
from ..services.history import happening
from ..standing import gauges_of, rules_of

SKILLS = {
    "diplomacy": "Diplomacy",
    "intimidate": "Intimidate",
    "sense_motive": "Sense Motive",
    "bluff": "Bluff",
}
COHORT_EXEMPT = "A cohort makes no checks unless you force one."


class PersonsSkill(NamedTuple):
    person: Person
    key: str

    def __str__(self) -> str:
        return f"{self.person}’s {SKILLS[self.key]}"

    @property
    def is_blank(self) -> bool:
        return getattr(self.person, self.key) is None


class Brief(NamedTuple):
    """A check as the week asks for it, without knowing the campaign's rules."""

    level: str = ""  # one of the definition's `levels`
    what: str = ""  # the order, the tempter, or what tests their morale
    aim: str = ""
    secret: bool = False
    in_downtime: bool = False


@dataclass(frozen=True, kw_only=True)
class BondCheck(CheckDefinition[Bond]):
    """A check on how an NPC stands with a character."""

    for_groups: ClassVar[bool] = False
    # The grades of its one difficulty that the week's desk offers.
    levels: ClassVar[Mapping[str, str]] = {}
    usual_level: ClassVar[str] = ""

    cast: Cast
    secret: bool = False
    # Skills that a sheet leaves blank, as the GM gave them on the spot.
    typed_skills: Mapping[PersonsSkill, int] = field(default_factory=dict)

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        return cls(cast=cast, secret=brief.secret)

    @classmethod
    def level_of(cls, brief: Brief) -> str:
        """One that was picked under other rules no longer counts."""
        return brief.level if brief.level in cls.levels else cls.usual_level

    @property
    def campaign(self) -> Campaign:
        return self.cast.campaign

    def validate(self, subject: Bond) -> None:
        if subject.npc.dead:
            raise Refusal(f"{subject} is dead.")

    def skills_used(self, subject: Bond) -> Sequence[PersonsSkill]:
        return ()

    def conclude(self, entry: OpenEntry) -> None:
        for skill, bonus in self.typed_skills.items():
            entry.change(skill.person, **{skill.key: bonus})
            entry.say(EntryKind.PEOPLE, f"{skill} is {signed(bonus)}.", skill.person)

    def gauges(self, bond: Bond) -> dict[str, Gauge]:
        return {gauge.scale.key: gauge for gauge in gauges_of(self.campaign, bond)}

    def nerve(self, bond: Bond) -> Nerve:
        return rules_of(self.campaign).nerve(gauges_of(self.campaign, bond))

    def rolling_skill(self, skill: PersonsSkill, terms: Terms = ()) -> Contender:
        bonus = self.typed_skills.get(skill, getattr(skill.person, skill.key))
        return with_skill(skill.person.name, skill.key, bonus, terms)

    def rolling_save(self, bond: Bond, save: str, *terms: Term) -> Contender:
        gauge = self.gauges(bond)[save]
        return Contender(bond.npc.name, D20, (Term(gauge.scale.title, gauge.value), *terms))


@dataclass(frozen=True, kw_only=True)
class SparesCohorts(BondCheck):
    force: bool = False

    def spares(self, bond: Bond) -> bool:
        return is_cohort(bond) and not self.force


def is_cohort(bond: Bond) -> bool:
    return bond.is_serving and bond.contract.cohort


def with_skill(name: str, skill: str, bonus: int | None, terms: Terms = ()) -> Contender:
    label = f"{SKILLS[skill]}, left blank" if bonus is None else SKILLS[skill]
    return Contender(name, D20, (Term(label, bonus or 0), *nonzero(*terms)))


def recording(
    entry: OpenEntry,
    bond: Bond,
    roll: Roll,
    detail: str,
    *,
    kind: EventKind = EventKind.CHECK,
    told: str = "",
) -> AbstractContextManager[Event]:
    """The roll's line in their history. `told` is what their player reads of it."""
    return happening(
        entry, bond, kind, roll=roll, title=roll.label, detail=detail, tone=roll.tone, told=told
    )


def record(entry: OpenEntry, bond: Bond, roll: Roll, detail: str, *, told: str = "") -> None:
    """The same, for a roll that changes nothing."""
    with recording(entry, bond, roll, detail, told=told):
        pass


def told_of_order(roll: Roll, asked: str, *, secret: bool, in_downtime: bool) -> str:
    """That the week rolled at all for one who then obeyed would give their loyalty away."""
    if secret or (in_downtime and roll.outcome == OBEYS.key):
        return ""
    return f"{roll.label} ({asked})"


def with_detail(words: str, detail: str) -> str:
    return f"{words}: {detail}" if detail else words
