"""Factions, the links between NPCs, and what any of them remember."""

from django.db.models import Q

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.services.changes import edit, fields_in_words, what_changed

from ..models import NPC, Faction, Feeling, Memory, Tie
from ..rules.text import fold


def save_faction(
    entry: OpenEntry, *, name: str, notes: str = "", faction: Faction | None = None
) -> Faction:
    is_new, faction = faction is None, faction or Faction()
    namesakes = Faction.objects.filter(campaign=entry.campaign, folded_name=fold(name))
    if namesakes.exclude(pk=faction.pk).exists():
        raise Refusal(f"There is a faction called {name} already.")
    changes = edit(entry, faction, f"The faction {faction}", name=name, notes=notes)
    faction.folded_name = fold(name)
    entry.say(EntryKind.PEOPLE, f"The faction {name} was added." if is_new else changes)
    return faction


def tie_npcs(entry: OpenEntry, *, npc: NPC, kind: str, other: NPC) -> Tie:
    if npc == other:
        raise Refusal("A link needs two different people.")
    either_way = Q(npc=npc, other=other) | Q(npc=other, other=npc)
    if known := Tie.objects.filter(either_way, kind=kind, cut=False).first():
        raise Refusal(f"There is a link already, with {known}.")
    tie = entry.add(Tie(npc=npc, kind=kind, other=other))
    entry.say(EntryKind.PEOPLE, f"Linked: {tie}.", npc, other)
    return tie


def cut_tie(entry: OpenEntry, *, tie: Tie) -> None:
    entry.change(tie, cut=True)
    entry.say(EntryKind.PEOPLE, f"No longer linked: {tie}.", tie.npc, tie.other)


def remember(
    entry: OpenEntry, *, holder: NPC | Faction, happened: int | None = None, **facts: object
) -> Memory:
    held = {"npc" if isinstance(holder, NPC) else "faction": holder}
    day = entry.campaign.day if happened is None else happened
    memory = entry.add(Memory(happened=day, **held, **facts))
    feeling = "A grudge against" if memory.feeling == Feeling.GRUDGE else "A debt to"
    whom = memory.character or "the party"
    entry.say(
        EntryKind.PEOPLE,
        f"{feeling} {whom}, remembered by {holder}: {memory.what.rstrip('.')}.",
        memory,
    )
    return memory


def amend_memory(entry: OpenEntry, *, memory: Memory, **facts: object) -> None:
    def in_words() -> dict[str, str]:
        days = {"day": memory.happened, "due": memory.due}
        dates = {label: figures.date(day) for label, day in days.items() if day is not None}
        return fields_in_words(memory, facts.keys() - {"happened", "due"}) | dates

    name, before = str(memory), in_words()
    if facts.get("due", memory.due) != memory.due:
        memory.played_out = False  # a new day for it makes it pending again
    entry.change(memory, **facts)
    entry.say(EntryKind.PEOPLE, what_changed(name, before, in_words()), memory)


def play_out(entry: OpenEntry, *, memory: Memory) -> None:
    """The consequence leaves the home page. The memory stands until it is settled."""
    if not memory.consequence:
        raise Refusal(f"{memory} has no consequence.")
    entry.change(memory, played_out=True)
    entry.say(
        EntryKind.PEOPLE, f"{memory} had its consequence: {memory.consequence.rstrip('.')}.", memory
    )
