"""Morale in a fight: one check for each NPC, band or swarm."""

from collections.abc import Sequence
from urllib.parse import urlencode

from campaign.core.forms.checks import FollowUp, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from loyalty.checks.situations import SituationForm, TwoD6Situation, TwoD12Situation
from loyalty.models import Kind as EventKind
from loyalty.pairs import Cast
from loyalty.rules.morale import Troop
from loyalty.rules.standing import Nerve
from loyalty.services.history import note
from loyalty.standing import gauges_of, morale_of, rules_of, troop_of
from npcs.rules.sheets.kaernest import Wound

from ..fight import Fight
from ..models import Combatant, Kind
from ..rules.vitals import GIVING_WAY
from ..services.morale import settle_morale
from .base import FightCheck


def seats_of(combatants: Sequence[Combatant]) -> str:
    return "-".join(str(each.seat) for each in combatants)


def morale_url(fight: Fight, troops: Sequence[Combatant]) -> str:
    """With the trigger that they are waiting on, and the dice that the tracker knows of."""
    first = troops[0]
    leaders = [fight.find(each.leader_id) for each in troops]
    bonus = {
        "leader": first.trigger != "leader" and all(each and each.is_active for each in leaders),
        "advantage": all(each.kind == Kind.SWARM and each.swarm.advantage for each in troops),
    }
    known = {"trigger": first.trigger, "reason": first.trigger_reason}
    query = [(name, value) for name, value in known.items() if value]
    query += [("bonus", factor) for factor, holds in bonus.items() if holds]
    return f"{fight.url}checks/morale/{seats_of(troops)}/?{urlencode(query)}"


class Morale(SituationForm, FightCheck):
    kind, title = "morale", "Morale"

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return all(each.kind not in (Kind.CHARACTER, Kind.HORDE) for each in combatants)

    def prepare(self) -> None:
        cast = Cast(self.campaign, [each.npc_id for each in self.subjects if each.npc_id])
        self.npcs = {npc.pk: npc for npc in cast.npcs}
        self.bonds = {npc.pk: terms.bond for npc in cast.npcs if (terms := cast.contract(npc))}

    def troop(self, who: Combatant) -> Troop:
        troop = Troop(who.name)
        if who.npc_id:
            bond = self.bonds.get(who.npc_id)
            nerve = rules_of(self.campaign).nerve(gauges_of(self.campaign, bond)) if bond else None
            troop = troop_of(self.npcs[who.npc_id], nerve or Nerve())
        if who.kind == Kind.SWARM:
            authority, fear = who.swarm.morale
            troop = troop._replace(against_authority=authority, against_fear=fear)
        return troop._replace(
            name=who.name,
            score=who.morale_score or troop.score,
            conditions=who.conditions,
            badly_hurt=any(Wound.parse(wound).severe for wound in who.wounds),
        )

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        failed = roll.outcome in morale_of(self.campaign).failures
        fractured = settle_morale(entry, subject, failed=failed)
        occasion = f"morale{self.cause() and f': {self.cause()}'}"
        if subject.npc_id and (bond := self.bonds.get(subject.npc_id)):
            words = {"title": roll.label, "detail": occasion, "tone": roll.tone}
            note(entry, bond, EventKind.CHECK, roll=roll, **words)
        ways = [
            FollowUp(label, f"{self.fight.url}give-way/?who={subject.seat}&how={how}")
            for how, label in GIVING_WAY.items()
        ]
        return self.verdict(
            entry,
            roll,
            f"{subject}: {roll.label.lower()} ({occasion}).",
            "The swarm fractures, and its benefits end." * fractured,
            ways * failed,
        )


class TwoD6Morale(TwoD6Situation, Morale):
    pass


class TwoD12Morale(TwoD12Situation, Morale):
    pass


MORALE_CHECKS: dict[str, type[FightCheck]] = {"2d6": TwoD6Morale, "2d12": TwoD12Morale}
