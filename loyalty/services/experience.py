"""Awarding experience to hirelings. An award is worked out first, so that it can be previewed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, EntryKind
from campaign.core.rules.words import listed
from campaign.core.services.changes import edit
from npcs.models import NPC, Award
from npcs.reads.experience import ladder_of, progress_of, rate_of
from npcs.rules.experience import FULL_RATE, Earner, divide
from npcs.rules.levels import Ladder, Progress
from npcs.services.experience import add_experience, require_experience

from ..models import Contract

BY_HAND = "Set by hand"


@dataclass(frozen=True)
class Gain:
    contract: Contract
    earner: Earner
    amount: int
    progress: Progress  # with the amount added


@dataclass(frozen=True)
class AwardPlan:
    gains: Sequence[Gain]
    characters: Sequence[Character] = ()
    share: int = 0  # each character's figure, for their own sheet
    shares: int = 0  # into which a sum was divided


def plan_division(
    campaign: Campaign,
    total: int,
    *,
    characters: Sequence[Character],
    contracts: Sequence[Contract],
    hidden_who_share: Collection[Contract] = (),
) -> AwardPlan:
    ladder = ladder_of(campaign)
    earners = [
        replace(_earner(each, ladder), unseen=not (each.shows_sheet or each in hidden_who_share))
        for each in contracts
    ]
    division = divide(total, characters=len(characters), hirelings=earners)
    gains = [_gain(*each, ladder) for each in zip(contracts, earners, division.kept, strict=True)]
    return AwardPlan(gains, characters, division.share, division.shares)


def plan_each(
    campaign: Campaign, amount: int, *, contracts: Sequence[Contract], in_full: bool
) -> AwardPlan:
    """No character's figure depends on this, so a hidden sheet is no bar."""
    ladder, gains = ladder_of(campaign), []
    for contract in contracts:
        earner = _earner(contract, ladder)
        if in_full:
            earner = replace(earner, rate=FULL_RATE)
        gains.append(_gain(contract, earner, earner.keeps(amount), ladder))
    return AwardPlan(gains)


def award_experience(
    entry: OpenEntry, *, plan: AwardPlan, reason: str = "", secret: bool = False
) -> None:
    gains = [gain for gain in plan.gains if gain.amount]
    for gain in gains:
        award = add_experience(entry, gain.contract.bond.npc, gain.amount, reason)
        if not secret:
            _tell_employer(award, gain.contract)
    if gains:
        amounts = listed([f"{gain.contract} {gain.amount:,} XP" for gain in gains])
        said = f"Experience{reason and f' ({reason})'}: {amounts}."
        entry.say(EntryKind.PEOPLE, said, *(gain.contract for gain in gains))
    if plan.characters and plan.share:
        names = listed([each.name for each in plan.characters], most=12)
        said = f"For their own sheets, {plan.share:,} XP each: {names}."
        entry.say(EntryKind.PEOPLE, said, *plan.characters)
    if ready := [str(gain.contract) for gain in gains if gain.progress.is_ready]:
        entry.say(EntryKind.PEOPLE, f"Ready to level: {listed(ready)}.")


def set_experience(
    entry: OpenEntry,
    *,
    npc: NPC,
    total: int,
    rate: int | None,
    next_level_at: int | None,
    reason: str = "",
) -> None:
    """A new total is an award of the difference, which is GM-only."""
    require_experience(entry.campaign)
    old = npc.experience
    if total != old:
        add_experience(entry, npc, total - old, reason or BY_HAND)
        entry.say(EntryKind.PEOPLE, f"{npc}’s experience: {old:,} → {total:,} XP.", npc)
    if (rate, next_level_at) != (npc.experience_rate, npc.next_level_at):
        said = edit(entry, npc, npc.name, experience_rate=rate, next_level_at=next_level_at)
        entry.say(EntryKind.PEOPLE, said, npc)


def _earner(contract: Contract, ladder: Ladder) -> Earner:
    npc = contract.bond.npc
    return Earner(npc.calling, rate_of(npc, ladder), contract.headcount)


def _gain(contract: Contract, earner: Earner, amount: int, ladder: Ladder) -> Gain:
    now = progress_of(contract.bond.npc, ladder)
    return Gain(contract, earner, amount, replace(now, total=now.total + amount))


def _tell_employer(award: Award, contract: Contract) -> None:
    """What is awarded behind a hidden sheet stays GM-only, even once the sheet is shown."""
    if contract.shows_sheet:
        award.told_to_id, award.for_party = contract.bond.character_id, contract.party
