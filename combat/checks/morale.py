"""Morale in a fight: one check for each NPC, band or swarm."""

from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Roll
from campaign.core.services.checks import Verdict
from loyalty.checks.base import record
from loyalty.checks.morale import MoraleCheck
from loyalty.rules.morale import Troop

from ..models import Combatant
from ..services.morale import settle_morale
from ..troops import Troops
from .base import FightCheck


@dataclass(frozen=True, kw_only=True)
class FightMorale(FightCheck, MoraleCheck[Combatant]):
    troops: Troops

    @property
    def campaign(self) -> Campaign:
        return self.fight.campaign

    def troop(self, subject: Combatant) -> Troop:
        return self.troops.troop(subject)

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        fractured = settle_morale(entry, subject, self.situation, failed=self.has_failed(roll))
        if bond := self.troops.service(subject):
            record(entry, bond, roll, self.occasion)
        sentence = f"{subject}: {roll.label.lower()} ({self.occasion})."
        effects = "The swarm fractures, and its benefits end." if fractured else ""
        return self.verdict(entry, roll, sentence, effects)
