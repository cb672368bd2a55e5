"""Adding gear, and passing it from hand to hand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.changes import edit, fields_in_words, what_changed

from ..models import NPC
from ..models.gear import Claim, Fate, Item, gear_rules
from ..rules.gear import MOST_PIECES, counted_as
from ..rules.load import figure
from ..rules.sheets.statline import StatLine
from ..rules.text import fold
from .people import store_npc

Lots = Mapping[Item, int]  # how many to take from each stack
# Pieces that agree in all of these share a stack.
LIKENESS = ("name", "carrier_id", "claim", "owner_id", "fate", "weight", "value", "light", "note")


def whole(items: Iterable[Item]) -> Lots:
    return {item: item.quantity for item in items}


def in_words(lots: Lots) -> str:
    """By name alone, so that it does not tell which stacks differ in secret."""
    counts = Counter[str]()
    for item, count in lots.items():
        counts[item.name] += count
    return listed([counted_as(name, count) for name, count in counts.items()], most=6)


def holders(lots: Lots) -> str:
    return listed(list(dict.fromkeys(str(item.carrier or "the party") for item in lots)))


def add_items(entry: OpenEntry, *, items: Sequence[Item]) -> list[Item]:
    """Each of the unsaved `items` joins a like stack, if there is one. Returns the stacks."""
    lots = {item: item.quantity for item in items}
    said = f"Gear for {holders(lots)}: {in_words(lots)}."
    stacks = [_stack(entry, item) for item in items]
    entry.say(EntryKind.PEOPLE, said, *stacks)
    return stacks


def gear_text(npc: NPC) -> str:
    stats = npc.stats
    return stats.gear if isinstance(stats, StatLine) else ""


def itemise(entry: OpenEntry, *, npc: NPC, items: Sequence[Item]) -> None:
    """The items take the place of the Gear line on their sheet."""
    stats = npc.stats
    if not (isinstance(stats, StatLine) and stats.gear):
        raise Refusal(f"{npc}’s sheet has no Gear line.")
    add_items(entry, items=items)
    store_npc(entry, npc, stats=replace(stats, gear=""))
    entry.say(EntryKind.PEOPLE, "That replaces the Gear line on their sheet.", npc)


def edit_item(entry: OpenEntry, *, item: Item, **fields: object) -> None:
    def shown() -> dict[str, str]:
        return fields_in_words(item, ["name", "quantity", "light", "note"]) | {
            "owner": item.whose,
            "weight": "" if item.weight is None else figure(item.weight),
            "value": "" if item.value is None else figures.money(item.value),
        }

    _require(item, 1)
    name, before, was_in_question = item.name, shown(), item.is_in_question
    entry.change(item, **fields)
    item.folded_name = fold(item.name)
    if item.is_in_question and not was_in_question:  # no old parting concerns a new loan
        item.placed = entry.number
    entry.say(EntryKind.PEOPLE, what_changed(f"Gear, {name}", before, shown()), item)


def hand_over(entry: OpenEntry, *, lots: Lots, to: NPC) -> None:
    """A loan stays a loan. What was the carrier's own becomes the new carrier's."""
    require_living(to)
    if any(item.carrier_id == to.pk for item in lots):
        raise Refusal(f"{to} has that already.")
    move(entry, lots, carrier=to)
    said = f"{in_words(lots)} passed from {holders(lots)} to {to}."
    entry.say(EntryKind.PEOPLE, f"Gear: {said}", to, *lots)


def take_back(entry: OpenEntry, *, lots: Lots) -> None:
    """The party holds it for its owner. What was the carrier's own becomes the party's."""
    if not all(item.carrier_id for item in lots):
        raise Refusal("Nobody carries that.")
    move(entry, lots, carrier=None, claim=Claim.LENT)
    entry.say(EntryKind.PEOPLE, f"Taken from {holders(lots)}: {in_words(lots)}.", *lots)


def make_their_own(entry: OpenEntry, *, lots: Lots, npc: NPC) -> None:
    require_living(npc)
    if any(item.carrier_id == npc.pk and item.claim == Claim.OWN for item in lots):
        raise Refusal(f"That is {npc}’s own already.")
    move(entry, lots, carrier=npc, claim=Claim.OWN, owner=None)
    entry.say(EntryKind.PEOPLE, f"Given to {npc}: {in_words(lots)}.", npc, *lots)


def part_with(entry: OpenEntry, *, lots: Lots, fate: Fate) -> None:
    move(entry, lots, fate=fate)
    said = f"Gear of {holders(lots)}, {fate.label.lower()}: {in_words(lots)}."
    entry.say(EntryKind.PEOPLE, said, *lots)


def set_gear_rules(entry: OpenEntry, **fields: object) -> None:
    rules = gear_rules(entry.campaign)
    entry.say(EntryKind.SETTINGS, edit(entry, rules, "Load and light", **fields))


def move(entry: OpenEntry, lots: Lots, **changes: object) -> None:
    """Take pieces from their stacks, to stacks that differ from those by `changes`."""
    if not lots:
        raise Refusal("Choose some gear first.")
    for item, count in lots.items():
        _require(item, count)
        moved = Item(quantity=count, **{name: getattr(item, name) for name in LIKENESS})
        for name, value in changes.items():
            setattr(moved, name, value)
        entry.change(item, quantity=item.quantity - count)
        _stack(entry, moved)


def require_living(npc: NPC) -> None:
    if npc.dead:
        raise Refusal(f"{npc} is dead.")


def _require(item: Item, count: int) -> None:
    if not item.is_held:
        raise Refusal(f"“{item.name}” is no longer there.")
    if not 1 <= count <= item.quantity:
        raise Refusal(f"Choose from 1 to {item.quantity:,} of “{item.name}”.")


def _stack(entry: OpenEntry, new: Item) -> Item:
    new.folded_name, new.placed = fold(new.name), entry.number
    if not (like := None if new.fate else _stack_like(entry, new)):
        return entry.add(new)
    entry.change(like, quantity=like.quantity + new.quantity, placed=entry.number)
    return like


def _stack_like(entry: OpenEntry, new: Item) -> Item | None:
    alike = {name: getattr(new, name) for name in LIKENESS}
    stored = Item.objects.held().filter(campaign=entry.campaign, **alike).order_by("placed")
    for each in [*stored, *entry.rows(Item)]:
        is_alike = all(getattr(each, name) == value for name, value in alike.items())
        has_room = 0 < each.quantity <= MOST_PIECES - new.quantity
        if is_alike and has_room and not each.is_in_question:
            return each
    return None
