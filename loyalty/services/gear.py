"""What gear has to do with service and money: gifts, sales, and what a parting leaves open."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.text import Truncator

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.money import MOST_MONEY
from campaign.core.rules.refusal import Refusal
from campaign.core.services.purses import purse_of, receive
from npcs.models import NPC, Feeling
from npcs.models.gear import Claim, Fate, Item
from npcs.services import gear
from npcs.services.gear import Lots
from npcs.services.ties import remember

from ..cast import bond_between
from ..models import Contract, EventKind
from ..reads.gear import last_ended
from ..rules.gear import answers_for
from ..rules.treatment import Shift
from .estates import inheriting_purse
from .history import note, openly
from .holdings import line_from
from .treatment import record_treatment


def give(entry: OpenEntry, *, lots: Lots, to: NPC, is_good_treatment: bool = False) -> None:
    """The treatment counts toward whoever owned the gift, or for the party's, the employer."""
    gear.make_their_own(entry, lots=lots, npc=to)
    if not is_good_treatment:
        return
    contract = Contract.objects.serving().filter(bond__npc=to).with_people().first()
    employer = contract.bond.character if contract else None
    for giver in dict.fromkeys(item.owner or employer for item in lots):
        if not giver:
            raise Refusal(f"{to} serves nobody, so there is nobody to thank for it.")
        is_seen = contract and contract.shows_sheet and giver == employer
        what = f"given {gear.in_words(lots) if is_seen else 'a gift'}"
        bonds = [bond_between(entry, to, giver)]
        record_treatment(entry, bonds=bonds, shift=Shift("good"), what=_short(what))


def sell(entry: OpenEntry, *, item: Item, count: int, price: int) -> None:
    """`price` is for them all, and goes to their owner. An NPC has no purse, and pockets it."""
    if not 0 <= price <= MOST_MONEY:
        raise Refusal("That is more money than a purse can count.")
    if item.claim == Claim.STOLEN or (
        item.claim == Claim.OWN and item.carrier and item.carrier.dead
    ):
        raise Refusal(f"Take it from {item.carrier} first, so that someone gets the money.")
    gear.move(entry, {item: count}, fate=Fate.SOLD)
    sold = f"Sold for {figures.money(price)}: {gear.in_words({item: count})}."
    if item.claim != Claim.LENT:
        entry.say(EntryKind.MONEY, f"{sold} {item.carrier} keeps the money.", item)
        return
    purse = inheriting_purse(entry, purse_of(entry, item.owner))
    if line_from(purse):  # its owner is dead, and left no heir
        purse = purse_of(entry, None)
    entry.say(EntryKind.MONEY, f"{sold} {purse} gets the money.", item, purse)
    receive(entry, purse=purse, amount=price, what="Gear sold")


def settle_gear(entry: OpenEntry, *, answers: Mapping[Item, str]) -> None:
    """Say what became of gear whose carriers have died or left a service."""
    if not answers:
        raise Refusal("No gear is in question.")
    alike: dict[tuple[NPC, str], list[Item]] = defaultdict(list)
    for item, answer in answers.items():
        if not (item.carrier and item.is_in_question):
            raise Refusal(f"“{item.name}” is no longer in question.")
        if answer not in answers_for(is_dead=item.carrier.dead):
            raise Refusal(f"That cannot have become of {item.carrier}’s gear.")
        alike[item.carrier, answer].append(item)
    for (npc, answer), items in alike.items():
        entry.depend_on(npc)  # so that undoing the parting takes its answer back too
        lots = gear.whole(items)
        match answer:
            case "taken":
                gear.take_back(entry, lots=lots)
            case "kept":
                gear.make_their_own(entry, lots=lots, npc=npc)
            case "lost":
                gear.part_with(entry, lots=lots, fate=Fate.LOST)
            case "stolen":
                _run_off(entry, npc, lots)
            case "lent":
                gear.move(entry, lots)
                entry.say(EntryKind.PEOPLE, f"Still on loan to {npc}: {gear.in_words(lots)}.", npc)


def _run_off(entry: OpenEntry, npc: NPC, lots: Lots) -> None:
    """They still carry it, so that a search finds it and it can be won back."""
    gear.move(entry, lots, claim=Claim.STOLEN)
    entry.say(EntryKind.SERVICE, f"{npc} ran off with {gear.in_words(lots)}.", *lots)
    if contract := last_ended(npc):
        what = _short(gear.in_words(lots))
        # Whoever employed them last may never have seen this gear.
        words = openly("Ran off with gear", what, secret=True)
        note(entry, contract.bond, EventKind.SERVICE, tone="bad", **words)
    for owner in dict.fromkeys(item.owner for item in lots):
        theirs = gear.in_words({item: n for item, n in lots.items() if item.owner == owner})
        what = _short(f"Ran off with {theirs}, lent to them")
        with entry.quietly():
            remember(entry, holder=npc, character=owner, feeling=Feeling.DEBT, what=what)


def _short(text: str) -> str:
    return Truncator(text).chars(200)
