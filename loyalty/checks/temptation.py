"""Fear and Respect: someone else tries to turn them."""

from typing import Any

from django import forms

from campaign.core.forms.checks import Inputs, Modifier, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Character, Person, Roll
from campaign.core.rules.checks import Check, foregone
from campaign.core.rules.people import Traits
from npcs.models import NPC

from ..models import Bond
from ..rules import orders
from ..rules.fear_respect import fear_save
from ..rules.standing import Facts
from ..standing import facts_of, house_of
from .base import COHORT_EXEMPT, SparesCohorts, is_exempt, skill_side

MOST_SUGGESTIONS = 200


class Temptation(SparesCohorts):
    kind, title = "temptation", "Temptation"
    by_label = "To betray"
    up_front = ("tempter", "skill", "modifier")

    tempter = forms.CharField(
        label="Tempter", max_length=100, required=False, help_text="A character, an NPC or any name"
    )
    skill = Modifier("Their skill")
    fear = Modifier("Fear save toward them")
    modifier = Modifier("Inducement")
    modifier_label = forms.CharField(label="What is offered", max_length=60, required=False)
    own_label = "Inducement"

    person: Person | None = None

    def suggested(self, name: str) -> list[str]:
        if name != "tempter":
            return []
        npcs = NPC.objects.filter(campaign=self.campaign, dead=False).order_by("name")
        names = npcs.values_list("name", flat=True)[:MOST_SUGGESTIONS]
        return [*(character.name for character in self.cast.playing), *names]

    def clean_tempter(self) -> str:
        name: str = self.cleaned_data["tempter"]
        if name:
            characters = self.cast.characters.values()
            found: list[Person] = [
                each for each in characters if each.name.casefold() == name.casefold()
            ]
            found += NPC.objects.filter(campaign=self.campaign, name__iexact=name)[:2]
            if found[1:]:
                raise forms.ValidationError(f"More than one is called {name}. Rename one of them.")
            self.person = found[0] if found else None
        return name

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        if is_exempt(subject, inputs):
            return foregone((orders.RESISTS, orders.TURNED), orders.RESISTS, COHORT_EXEMPT)
        tempter = self._traits(inputs)
        if not self._by_threat(subject):
            side = skill_side(tempter, "diplomacy", self.own_terms())
            return orders.bribe(side, self.gauges(subject)["respect"].value)
        fear = self._fear_of(tempter, subject) if inputs["fear"] is None else inputs["fear"]
        return orders.threat(
            skill_side(tempter, "intimidate", self.own_terms()), str(subject), fear
        )

    def advice(self, subject: Bond) -> str:
        way = (
            "Fear holds them, so it is by Intimidate."
            if self._by_threat(subject)
            else "By Diplomacy."
        )
        skill = "intimidate" if self._by_threat(subject) else "diplomacy"
        if getattr(self._traits(self.cleaned_data), skill) is None:
            return f"{way} Their skill is blank, so it counts as +0."
        return f"{way} {self.person}’s sheet is used." if self.person else way

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        offer = self.cleaned_data["modifier_label"]
        how = (
            f"tempted by {self.cleaned_data['tempter'] or 'a stranger'}{offer and f' with {offer}'}"
        )
        with self.recording(entry, subject, roll, how):
            turned = roll.outcome == orders.TURNED.key
        follow_ups = self.endings(subject, {"They go over openly": "betrayed"}) if turned else []
        return Verdict(f"{subject}, {how}, {roll.label.lower()}.", follow_ups=follow_ups)

    def _by_threat(self, bond: Bond) -> bool:
        gauges = self.gauges(bond)
        return orders.holding_save(gauges["respect"].value, gauges["fear"].value) == "fear"

    def _traits(self, inputs: Inputs) -> Traits:
        traits = self.person.traits if self.person else Traits(inputs["tempter"] or "The tempter")
        typed: Any = inputs["skill"]
        return traits if typed is None else traits._replace(diplomacy=typed, intimidate=typed)

    def _fear_of(self, tempter: Traits, bond: Bond) -> int:
        if isinstance(self.person, Character) and (pair := self.cast.bond(bond.npc, self.person)):
            return fear_save(facts_of(self.campaign, pair)).value
        return fear_save(Facts(bond.npc.traits, tempter, house_of(self.campaign))).value
