from dataclasses import replace

from django import forms

from campaign.core.forms.checks import FollowUp, Inputs
from campaign.core.forms.controls import Modifier, Phrase, Pills, Switch
from campaign.core.forms.fields import WageField
from campaign.core.models import Character
from campaign.core.rules.money import Wage
from campaign.core.rules.words import signed
from campaign.core.services.checks import Result

from ...cast import Cast
from ...checks.offer import Offer
from ...models import Applicant, Bond
from ...models.estates import characters_at_hand
from ...rules.recruiting import ACCEPTING
from ...services.terms import ContractTerms, usual_period
from ...standing import rules_of
from ..fields import LoyaltyDice
from .base import BondCheckForm


class OfferForm(BondCheckForm):
    defines = Offer
    by_label = "Offered by"
    aside = "loyalty/offer_aside.html"
    up_front = ("by", "wage", "appeal", "reopen")

    wage = WageField(label="Wage", required=False)
    appeal = Pills({"wage": "By the wage"} | {str(n): signed(n) for n in range(-2, 3)}, "Counts as")
    reopen = Switch("Reopen the talks")
    role = Phrase("Role", 60)
    normal_wage = WageField(label="Normal wage", required=False)
    share = Modifier("Treasure share, %", 0, 1000)
    in_kind = Phrase("Paid in kind", 200)
    party = Switch("For the whole party")
    loyalty_dice = LoyaltyDice()

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        return len(cast.npcs) == 1 and not cast.contract(cast.npcs[0])

    def prepare(self) -> None:
        usual = Wage(self.campaign.trained_wage)
        period = usual_period(self.campaign, usual)
        self.asks = ContractTerms(wage=usual, normal_wage=usual, period=period)
        if not self.subjects:
            return
        bond, character = self.subjects[0], self.subjects[0].character
        if applicant := Applicant.objects.filter(npc=bond.npc_id, waiting=True).first():
            character = self.cast.characters[applicant.character_id]
            self.asks = ContractTerms.from_stored(applicant.asks)
            if applicant.party:
                self.fields["party"].initial = True
        elif bond.terms:
            self.asks = ContractTerms.of(bond.terms)
        if not self.data.get("by"):
            self.subjects = self.cast.pairs(self._standing_in_for(character))
            bond = self.subjects[0]
        self.fields["share"].initial = self.asks.share or None
        self.fields["in_kind"].initial = self.asks.in_kind
        self.fields["role"].initial = self.asks.role
        for name in ("wage", "normal_wage"):
            self.fields[name].initial = self.fields[name].prepare_value(getattr(self.asks, name))
        self.sent["by"] = str(bond.character_id)
        self.fields["by"] = forms.ChoiceField(label=self.by_label, choices=self.character_choices())
        self.order_fields(["by", "wage", "appeal"])
        if not any(each.barred for each in self.cast.bonds[bond.npc_id]):
            del self.fields["reopen"]
        if bond.loyalty_dice or not rules_of(self.campaign).rolls_at_hiring:
            del self.fields["loyalty_dice"]

    def _standing_in_for(self, character: Character) -> Character:
        """Themselves, if they are there to make the offer."""
        at_hand = characters_at_hand().filter(campaign=self.campaign).values_list("pk", flat=True)
        keys = list(at_hand)
        return character if character.pk in keys or not keys else self.cast.characters[keys[0]]

    def define(self, inputs: Inputs) -> Offer:
        wage, period = inputs["wage"] or Wage(), self.asks.period
        if period == usual_period(self.campaign, self.asks.wage):  # and not one that the GM chose
            period = usual_period(self.campaign, wage)
        terms = replace(
            self.asks,
            role=inputs["role"],
            wage=wage,
            period=period,
            normal_wage=inputs["normal_wage"] or Wage(),
            share=inputs["share"] or 0,
            in_kind=inputs["in_kind"],
        )
        return Offer(
            **self.shared(inputs),
            terms=terms,
            appeal=None if inputs["appeal"] == "wage" else int(inputs["appeal"]),
            reopen=inputs.get("reopen", False),
            party=inputs["party"],
            loyalty_dice=inputs.get("loyalty_dice", ()),
        )

    def follow_ups(self, result: Result[Bond]) -> list[FollowUp]:
        if result.roll.outcome in ACCEPTING or result.subject.barred:
            return []
        same = {name: self.data.get(name, "") for name in self.fields if name != "reopen"}
        return [self.next_check("Haggle", Offer.kind, result.subject, **same)]
