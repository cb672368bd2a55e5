"""An offer of service to an applicant, a monster or a captive."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules import figures
from campaign.core.rules.checks import Check
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted
from campaign.core.services.checks import Verdict

from ..models import Bond, Contract
from ..rules import recruiting
from ..rules.charisma import charisma_row
from ..services.hiring import hire
from ..services.terms import ContractTerms, Opening
from .base import BondCheck, recording


@dataclass(frozen=True, kw_only=True)
class Offer(BondCheck):
    kind, title = "offer", "Offer"

    terms: ContractTerms = field(default_factory=ContractTerms)
    appeal: int | None = None  # what the offer counts as; None to go by the wage
    reopen: bool = False
    party: bool = False
    loyalty_dice: Sequence[int] = ()

    def validate(self, subject: Bond) -> None:
        if self.cast.contract(subject.npc):
            raise Refusal(f"{subject} is in service already.")
        if subject.character.retired:
            raise Refusal(f"{subject.character} is out of play. Choose who makes the offer.")
        if subject.barred and not self.reopen:
            raise Refusal(f"{subject} will hear no more offers from {subject.character}.")
        super().validate(subject)

    def check(self, subject: Bond) -> Check:
        ratio = self.terms.pay_ratio
        offer = recruiting.wage_modifier(ratio) if self.appeal is None else self.appeal
        return recruiting.reaction(subject.character.traits, offer, self.own_terms)

    def advice(self, subject: Bond) -> str:
        master, bonds = subject.character, self.cast.bonds[subject.npc_id]
        cautions = list(
            recruiting.cautions(
                subject.npc.traits,
                self.terms.role,
                is_captive=any(bond.held_since is not None for bond in bonds),
                under_soldiers_pay=self.terms.wage.daily < self.campaign.trained_wage,
            )
        )
        most = charisma_row(master.charisma).most_retainers
        retainers = Contract.objects.serving().filter(bond__character=master)
        if master.charisma and retainers.count() >= most:
            cautions.append(f"{master}’s Charisma suits at most {counted(most, 'retainer')}.")
        return " ".join(cautions)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        offer = f"{subject.character}’s offer of {figures.wage(self.terms.wage)}"
        with recording(entry, subject, roll, offer):
            subject.barred = roll.outcome in recruiting.BARRING
            subject.enthusiast |= roll.outcome == recruiting.ENTHUSIAST.key
        sentence = f"{subject}, to {offer}: {roll.label.lower()}."
        if roll.outcome in recruiting.ACCEPTING:
            with entry.quietly():
                hire(
                    entry,
                    npc=subject.npc,
                    employer=subject.character,
                    terms=self.terms,
                    party=self.party,
                    opening=Opening(loyalty_dice=self.loyalty_dice),
                )
            return Verdict(sentence, f"{subject} now serves {subject.character}.")
        if subject.barred:
            return Verdict(sentence, f"They will hear no more offers from {subject.character}.")
        return Verdict(sentence)
