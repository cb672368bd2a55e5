"""An offer of service to an applicant, a monster or a captive."""

from dataclasses import replace
from typing import Any

from django import forms

from campaign.core.forms.checks import Inputs, Pills, Verdict
from campaign.core.forms.fields import WageField
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules import figures
from campaign.core.rules.checks import Check
from campaign.core.rules.money import Wage
from campaign.core.rules.words import counted, signed

from ..forms.fields import LoyaltyDice
from ..models import Applicant, Bond, Contract
from ..pairs import Cast
from ..rules import recruiting
from ..rules.charisma import charisma_row
from ..services.hiring import hire
from ..services.terms import Opening, Terms
from ..standing import pay_ratio, rules_of
from .base import BondCheck


class Offer(BondCheck):
    kind, title = "offer", "Offer"
    by_label = "Offered by"
    aside = "loyalty/offer_aside.html"
    up_front = ("by", "wage", "appeal", "reopen")

    wage = WageField(label="Wage", required=False)
    appeal = Pills({"wage": "By the wage"} | {str(n): signed(n) for n in range(-2, 3)}, "Counts as")
    reopen = forms.BooleanField(label="Reopen the talks", required=False)
    role = forms.CharField(label="Role", max_length=60, required=False)
    normal_wage = WageField(label="Normal wage", required=False)
    party = forms.BooleanField(label="For the whole party", required=False)
    loyalty_dice = LoyaltyDice()

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        return len(cast.npcs) == 1 and not cast.contract(cast.npcs[0])

    def prepare(self) -> None:
        super().prepare()
        usual = Wage(self.campaign.trained_wage)
        self.asks = Terms(wage=usual, normal_wage=usual, period=self.campaign.week_length)
        self.order_fields(["by", "wage", "appeal"])
        if not self.subjects:
            return
        bond = self.subjects[0]
        if applicant := Applicant.objects.filter(npc=bond.npc_id, waiting=True).first():
            if not self.data.get("by"):
                self.subjects = self.cast.pairs(self.cast.character(applicant.character_id))
                bond = self.subjects[0]
            self.asks = Terms.from_stored(applicant.asks)
            if applicant.party:
                self.fields["party"].initial = True
        elif bond.terms:
            self.asks = Terms.of(bond.terms)
        self.fields["role"].initial = self.asks.role
        for name in ("wage", "normal_wage"):
            self.fields[name].initial = self.fields[name].prepare_value(getattr(self.asks, name))
        self.data["by"] = str(bond.character_id)  # type: ignore[index]
        self.fields["by"].choices = self.fields["by"].choices[1:]  # type: ignore[attr-defined]
        if not any(each.barred for each in self.cast.bonds[bond.npc_id]):
            del self.fields["reopen"]
        if bond.loyalty_dice or not rules_of(self.campaign).rolls_at_hiring:
            del self.fields["loyalty_dice"]

    def clean(self) -> dict[str, Any] | None:
        for bond in self.subjects:
            if self.cast.contract(bond.npc):
                raise forms.ValidationError(f"{bond} is in service already.")
            if bond.barred and not self.cleaned_data.get("reopen"):
                raise forms.ValidationError(
                    f"{bond} will hear no more offers from {bond.character}."
                )
        return super().clean()

    def offered(self) -> Terms:
        given = self.cleaned_data
        normal = given["wage"] and given["normal_wage"]
        return replace(
            self.asks,
            role=given["role"],
            wage=given["wage"] or Wage(),
            normal_wage=normal or Wage(),
        )

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        terms = self.offered()
        by_wage = recruiting.wage_modifier(pay_ratio(terms.wage, terms.normal_wage))
        offer = by_wage if inputs["appeal"] == "wage" else int(inputs["appeal"])
        return recruiting.reaction(subject.character.traits, offer, self.own_terms())

    def advice(self, subject: Bond) -> str:
        terms, master = self.offered(), subject.character
        cautions = list(
            recruiting.cautions(
                subject.npc.traits,
                terms.role,
                is_captive=any(
                    bond.held_since is not None for bond in self.cast.bonds[subject.npc_id]
                ),
                under_soldiers_pay=terms.wage.daily < self.campaign.trained_wage,
            )
        )
        most = charisma_row(master.charisma).most_retainers
        if (
            master.charisma
            and Contract.objects.serving().filter(bond__character=master).count() >= most
        ):
            cautions.append(f"{master}’s Charisma suits at most {counted(most, 'retainer')}.")
        return " ".join(cautions)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        terms = self.offered()
        offer = f"{subject.character}’s offer of {figures.wage(terms.wage)}"
        with self.recording(entry, subject, roll, offer):
            entry.change(subject, barred=roll.outcome in recruiting.BARRING)
            if roll.outcome == recruiting.ENTHUSIAST.key:
                entry.change(subject, enthusiast=True)
        sentence = f"{subject}, to {offer}: {roll.label.lower()}."
        if roll.outcome in recruiting.ACCEPTING:
            with entry.quietly():
                hire(
                    entry,
                    npc=subject.npc,
                    employer=subject.character,
                    terms=terms,
                    party=self.cleaned_data["party"],
                    opening=Opening(loyalty_dice=self.cleaned_data.get("loyalty_dice", ())),
                )
            return Verdict(sentence, f"{subject} now serves {subject.character}.")
        if subject.barred:
            return Verdict(sentence, f"They will hear no more offers from {subject.character}.")
        same = {name: self.data.get(name, "") for name in self.fields if name != "reopen"}
        return Verdict(sentence, follow_ups=[self.next_check("Haggle", self.kind, subject, **same)])
