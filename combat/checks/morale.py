"""Morale in a fight: one check for each NPC, band or swarm."""

from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Roll
from campaign.core.services.checks import Verdict
from loyalty.cast import Cast
from loyalty.checks.base import record
from loyalty.checks.morale import MoraleCheck
from loyalty.models import Bond
from loyalty.rules.morale import Troop
from loyalty.rules.standing import Nerve
from loyalty.standing import gauges_of, rules_of, troop_of
from npcs.rules.sheets.kaernest import Wound

from ..models import Combatant, CombatantKind
from ..services.morale import settle_morale
from ..sheets import Sheets
from .base import FightCheck


@dataclass(frozen=True, kw_only=True)
class FightMorale(FightCheck, MoraleCheck[Combatant]):
    cast: Cast  # of those among them who are NPCs
    sheets: Sheets

    @property
    def campaign(self) -> Campaign:
        return self.fight.campaign

    def troop(self, subject: Combatant) -> Troop:
        troop = Troop(subject.name)
        if npc := self.sheets.npc(subject):
            bond, rules = self._service_of(subject), rules_of(self.campaign)
            troop = troop_of(npc, rules.nerve(gauges_of(self.campaign, bond)) if bond else Nerve())
        if subject.kind == CombatantKind.SWARM:
            authority, fear = subject.swarm.morale
            troop = troop._replace(against_authority=authority, against_fear=fear)
        return troop._replace(
            name=subject.name,
            score=subject.morale_score or troop.score,
            conditions=subject.conditions,
            badly_hurt=any(Wound.parse(wound).severe for wound in subject.wounds),
        )

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        fractured = settle_morale(entry, subject, self.situation, failed=self.has_failed(roll))
        if bond := self._service_of(subject):
            record(entry, bond, roll, self.occasion)
        sentence = f"{subject}: {roll.label.lower()} ({self.occasion})."
        effects = "The swarm fractures, and its benefits end." if fractured else ""
        return self.verdict(entry, roll, sentence, effects)

    def _service_of(self, who: Combatant) -> Bond | None:
        bonds = self.cast.bonds[who.npc_id] if who.npc_id else []
        return next((bond for bond in bonds if bond.is_serving), None)
