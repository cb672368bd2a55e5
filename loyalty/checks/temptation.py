"""Fear and Respect: someone else tries to turn them."""

from dataclasses import dataclass
from typing import Self

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, Person, Roll
from campaign.core.rules.checks import Check, foregone
from campaign.core.rules.people import Traits
from campaign.core.services.checks import Verdict

from ..cast import Cast
from ..models import Bond
from ..rules import orders
from ..rules.fear_respect import fear_save
from ..rules.standing import Facts
from ..standing import facts_of, house_of
from .base import COHORT_EXEMPT, Brief, SparesCohorts, record, with_skill


@dataclass(frozen=True, kw_only=True)
class Temptation(SparesCohorts):
    kind, title = "temptation", "Temptation"

    tempter: str = ""
    person: Person | None = None  # the tempter, if the campaign has a sheet for them
    skill: int | None = None  # in place of the sheet's
    fear: int | None = None  # the Fear save toward the tempter, in place of the worked one
    offer: str = ""

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        return cls(cast=cast, tempter=brief.what)

    def check(self, subject: Bond) -> Check:
        if self.spares(subject):
            return foregone((orders.RESISTS, orders.TURNED), orders.RESISTS, COHORT_EXEMPT)
        skill = self._skill_against(subject)
        tempter = with_skill(self._traits.name, skill, getattr(self._traits, skill), self.own_terms)
        if skill == "diplomacy":
            return orders.bribe(tempter, self.gauges(subject)["respect"].value)
        return orders.threat(tempter, str(subject), self._fear_save(subject))

    def advice(self, subject: Bond) -> str:
        skill = self._skill_against(subject)
        way = (
            "By Diplomacy." if skill == "diplomacy" else "Fear holds them, so it is by Intimidate."
        )
        if getattr(self._traits, skill) is None:
            return f"{way} Their skill is blank, so it counts as +0."
        return f"{way} {self.person}’s sheet is used." if self.person else way

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        how = f"tempted by {self.tempter or 'a stranger'}"
        if self.offer:
            how += f" with {self.offer}"
        record(entry, subject, roll, how)
        return Verdict(f"{subject}, {how}, {roll.label.lower()}.")

    @property
    def _traits(self) -> Traits:
        traits = self.person.traits if self.person else Traits(self.tempter or "The tempter")
        if self.skill is None:
            return traits
        return traits._replace(diplomacy=self.skill, intimidate=self.skill)

    def _skill_against(self, bond: Bond) -> str:
        gauges = self.gauges(bond)
        held_by = orders.holding_save(gauges["respect"].value, gauges["fear"].value)
        return "intimidate" if held_by == "fear" else "diplomacy"

    def _fear_save(self, bond: Bond) -> int:
        if self.fear is not None:
            return self.fear
        if isinstance(self.person, Character) and (pair := self.cast.bond(bond.npc, self.person)):
            return fear_save(facts_of(self.campaign, pair)).value
        return fear_save(Facts(bond.npc.traits, self._traits, house_of(self.campaign))).value
