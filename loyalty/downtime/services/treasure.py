"""Dividing a haul."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind, Purse
from campaign.core.rules import figures
from campaign.core.rules.money import apportion
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.purses import receive
from loyalty.models import Contract, EventKind
from loyalty.rules.treatment import Shift
from loyalty.services.history import note, openly
from loyalty.services.treatment import treat

FULL_SHARE = 100
SHARE = "Share of treasure"


class Claim(NamedTuple):
    """A character, the party's purse or a hireling, with their share in percent."""

    claimant: Purse | Contract
    share: int

    @property
    def name(self) -> str:
        return str(getattr(self.claimant, "owner", None) or self.claimant)

    @property
    def weight(self) -> int:
        return self.share * getattr(self.claimant, "headcount", 1)

    @property
    def treatment(self) -> str:
        """How a hireling takes it, against the share that was agreed."""
        agreed = getattr(self.claimant, "share", self.share)
        return "generous" if self.share > agreed else "mean" if self.share < agreed else ""


def portions(haul: int, claims: Sequence[Claim]) -> list[tuple[Claim, int]]:
    return list(zip(claims, apportion(haul, [claim.weight for claim in claims]), strict=True))


def divide_treasure(
    entry: OpenEntry, *, haul: int, claims: Sequence[Claim], as_treatment: bool
) -> None:
    if not haul or not any(claim.share for claim in claims):
        raise Refusal("It takes a haul, and at least one share.")
    money, divided = figures.money, portions(haul, claims)
    given = [f"{claim.name} {money(amount)}" for claim, amount in divided if amount]
    takers = (claim.claimant for claim in claims if claim.share)
    sentence = f"A haul of {money(haul)} was divided: {listed(given, most=12)}."
    entry.say(EntryKind.MONEY, sentence, *takers)
    for claim, amount in divided:
        if isinstance(claim.claimant, Purse):
            receive(entry, purse=claim.claimant, amount=amount, what=SHARE)
            continue
        if amount:
            words = openly(SHARE, money(amount))
            note(entry, claim.claimant.bond, EventKind.SHARE, tone="good", **words)
        if as_treatment and claim.treatment:
            treat(entry, claim.claimant.bond, Shift(claim.treatment))
