"""Fear and Respect: winning over, frightening, reassuring and reading an NPC."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from campaign.core.chance import source
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check
from campaign.core.services.checks import Verdict

from ..cast import Cast
from ..models import Bond, EventKind
from ..models.bonds import Estimate
from ..rules import influence
from ..services.adjustments import add_drift
from ..standing import house_of
from .base import BondCheck, Brief, PersonsSkill, record, recording

ATTEMPTS = {"earn": "win them over", "frighten": "frighten them", "reassure": "reassure them"}


@dataclass(frozen=True, kw_only=True)
class Influence(BondCheck):
    kind, title = "influence", "Win over"

    aim: str = "earn"

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        return cls(cast=cast, aim=brief.aim)

    def skills_used(self, subject: Bond) -> Sequence[PersonsSkill]:
        skill = "intimidate" if self.aim == "frighten" else "diplomacy"
        return [PersonsSkill(subject.character, skill)]

    def check(self, subject: Bond) -> Check:
        tries, [skill] = self._recent_tries(subject), self.skills_used(subject)
        master = self.rolling_skill(skill, self.own_terms)
        npc = self.rolling_save(subject, "respect" if self.aim == "earn" else "fear")
        if self.aim == "frighten":
            return influence.generating_fear(master, npc, tried_today=self.campaign.day in tries)
        if self.aim == "reassure":
            return influence.reducing_fear(master, npc, tried_this_week=bool(tries))
        strict = house_of(self.campaign).strict_respect
        return influence.earning_respect(master, npc, earlier_tries=len(tries), strict=strict)

    def advice(self, subject: Bond) -> str:
        spent = self.aim == "frighten" and self.gauges(subject)["fear"].value <= 0
        return "Threats cannot lower their Fear save any further." if spent else ""

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        attempt = f"{subject.character} tried to {ATTEMPTS[self.aim]}"
        # The player knows of the attempt. Its result would give the saves away.
        told = "" if self.secret else attempt
        fear = self.gauges(subject)["fear"].value
        with recording(entry, subject, roll, attempt, told=told) as event:
            add_drift(entry, event, influence.drift_after(roll.outcome, fear=fear))
        if roll.method != Roll.Method.FOREGONE:
            subject.tries[self.aim] = [*self._recent_tries(subject), self.campaign.day]
        return Verdict(f"{subject}: {attempt} ({roll.label.lower()}).", event.shift)

    def _recent_tries(self, bond: Bond) -> list[int]:
        a_week_ago = self.campaign.day - self.campaign.week_length
        return [day for day in bond.tries.get(self.aim, []) if day > a_week_ago]


@dataclass(frozen=True, kw_only=True)
class SenseMotive(BondCheck):
    kind, title = "sense-motive", "Read them"

    save: str = "respect"
    hiding: bool = False
    error: int | None = None  # how far off the estimate is; None has it rolled

    def skills_used(self, subject: Bond) -> Sequence[PersonsSkill]:
        reading = PersonsSkill(subject.character, "sense_motive")
        return [reading, PersonsSkill(subject.npc, "bluff")] if self.hiding else [reading]

    def check(self, subject: Bond) -> Check:
        reading, *bluff = self.skills_used(subject)
        bluffer = self.rolling_skill(bluff[0]) if bluff else None
        return influence.sense_motive(self.rolling_skill(reading, self.own_terms), bluffer)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        if roll.outcome == influence.UNREAD.key:
            record(entry, subject, roll, f"{subject.character} tried to read them")
            return Verdict(f"{subject.character} could not read {subject}.")
        gauge = self.gauges(subject)[self.save]
        estimate = self._estimate(subject, gauge.value)
        guess = gauge.scale.format(estimate)
        found = f"{subject.character} puts their {gauge.scale.title} at about {guess}"
        with recording(entry, subject, roll, found, kind=EventKind.READING) as event:
            if not self.secret:
                event.told = found
                reading = Estimate(truth=gauge.value, estimate=estimate, day=entry.day)
                subject.readings[self.save] = reading
        return Verdict(f"{subject}: {found}.", f"{found}.")

    def _estimate(self, bond: Bond, truth: int) -> int:
        """Asking again must not average the error away: it holds until the save changes."""
        if self.error is not None:
            return truth + self.error
        if (known := bond.readings.get(self.save)) and known["truth"] == truth:
            return known["estimate"]
        return truth + source().randint(-influence.ESTIMATE_ERROR, influence.ESTIMATE_ERROR)
