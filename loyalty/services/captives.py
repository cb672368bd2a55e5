from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.services.purses import purse_of, receive
from npcs.models import NPC

from ..cast import bond_between
from ..models import Bequest, Bond, Contract, EventKind
from .affairs import Affairs, hand_on
from .contracts import end_service, let_go, record_death
from .estates import inheriting_purse
from .history import note, openly

FATES = {"released": "Released", "ransomed": "Ransomed", "sold": "Sold", "killed": "Killed"}


def surrender(
    entry: OpenEntry, *, npc: NPC, contract: Contract | None, captor: Character | None
) -> None:
    """They become a character's captive, or with no captor are lost to the enemy."""
    if npc.dead:
        raise Refusal(f"{npc} is dead.")
    if not captor and not contract:
        raise Refusal("Say which character holds them.")
    if contract:
        end_service(entry, contract=contract, ending="captured")
    if captor:
        let_go(entry, npc)
        for bequest in Bequest.objects.filter(captive=npc.pk, stands=True):
            entry.change(bequest, stands=False)  # an earlier captivity gives no claim on this one
        bond = bond_between(entry, npc, captor)
        entry.depend_on(npc)
        entry.change(bond, held_since=entry.campaign.day)
        note(entry, bond, EventKind.SERVICE, **openly("Surrendered", f"to {captor}"))
        entry.say(EntryKind.SERVICE, f"{npc} is {captor}’s captive.", bond)


def hand_over_captive(entry: OpenEntry, *, bond: Bond, captor: Character) -> None:
    hand_on(entry, Affairs(captives=[bond]), captor)
    entry.say(EntryKind.SERVICE, f"{bond} was handed over to {captor}.", bond, captor)


def question(entry: OpenEntry, *, bond: Bond, learned: str, tortured: bool) -> bool:
    """Returns whether onlookers saw torture."""
    title = "Questioned under torture" if tortured else "Questioned"
    note(
        entry,
        bond,
        EventKind.SERVICE,
        tone="bad" if tortured else "plain",
        title=title,
        detail=learned,
    )
    entry.say(EntryKind.SERVICE, f"{bond} was {title.lower()} by {bond.character}.", bond)
    return tortured


def end_captivity(
    entry: OpenEntry, *, bond: Bond, fate: str, amount: int = 0, to_party: bool = False
) -> None:
    price = f"for {figures.money(amount)}" if amount else ""
    entry.depend_on(bond.npc)
    entry.change(bond, held_since=None)
    note(entry, bond, EventKind.SERVICE, **openly(FATES[fate], price))
    if fate == "killed":
        record_death(entry, npc=bond.npc, contract=None, what=f"as {bond.character}’s captive")
    else:
        entry.say(
            EntryKind.SERVICE,
            f"{bond} was {fate} by {bond.character}{price and f', {price}'}.",
            bond,
        )
    if amount:
        purse = inheriting_purse(entry, purse_of(entry, None if to_party else bond.character))
        receive(entry, purse=purse, amount=amount, what=f"Captive {fate}")
