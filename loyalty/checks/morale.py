from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Roll
from campaign.core.rules.checks import Check, Term, Terms, nonzero
from campaign.core.rules.words import listed
from campaign.core.services.checks import CheckDefinition, Verdict, Who

from ..cast import Cast
from ..models import Bond
from ..rules.kaernest_morale import FACTORS, TRIGGERS
from ..rules.morale import Situation, Troop
from ..rules.standing import Nerve
from ..standing import house_of, morale_of, troop_of
from .base import BondCheck, Brief, record, with_detail
from .old_school import graded

PRESSURES = graded("Winning", "Hopeful", "Even", "Losing", "Hopeless")


def pressure_terms(level: str) -> Terms:
    return nonzero(Term("The situation", int(level)))


@dataclass(frozen=True, kw_only=True)
class MoraleCheck(CheckDefinition[Who]):
    """Morale by the campaign's rule, in a fight or out of one."""

    kind, title = "morale", "Morale"

    situation: Situation
    cause: str = ""  # why the check was made, for the record

    @property
    @abstractmethod
    def campaign(self) -> Campaign: ...

    @abstractmethod
    def troop(self, subject: Who) -> Troop: ...

    @property
    def occasion(self) -> str:
        return with_detail("morale", self.cause)

    def has_failed(self, roll: Roll) -> bool:
        return roll.outcome in morale_of(self.campaign).failures

    def check(self, subject: Who) -> Check:
        return morale_of(self.campaign).check(self.troop(subject), self.situation)

    def advice(self, subject: Who) -> str:
        notes = []
        if conditions := self.troop(subject).conditions:
            notes.append(f"They are {listed(conditions).lower()}.")
        if (same := TRIGGERS[self.situation.trigger].same_fact) in self.situation.factors:
            notes.append(f"“{FACTORS[same].label}” is the trigger itself, so it gives no die.")
        return " ".join(notes)


@dataclass(frozen=True, kw_only=True)
class Morale(BondCheck, MoraleCheck[Bond]):
    """One check for each NPC or band. Loyalty counts for those in service."""

    for_groups = True

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        situation = Situation(
            modifiers=pressure_terms(cls.level_of(brief) or "0"),
            critical_margin=house_of(cast.campaign).critical_margin,
        )
        return cls(cast=cast, situation=situation, cause=brief.what, secret=brief.secret)

    def troop(self, subject: Bond) -> Troop:
        return troop_of(subject.npc, self.nerve(subject) if subject.is_serving else Nerve())

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        is_seen = subject.is_serving and not self.secret
        told = f"{roll.label} ({self.occasion})" if is_seen else ""
        record(entry, subject, roll, self.occasion, told=told)
        return Verdict(f"{subject} {roll.label.lower()} ({self.occasion}).")


class GradedMorale(Morale):
    """Under a rule whose situations are numbers."""

    levels, usual_level = PRESSURES, "0"
