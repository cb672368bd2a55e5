"""Players' notes. They are outside the journal, and use the entry only for its lock."""

from collections.abc import Mapping

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, Membership
from campaign.core.rules.words import counted
from npcs.models import NPC

from ..models import Note


def keep_note(entry: OpenEntry, *, npc: NPC, member: Membership, text: str) -> None:
    whose = {"campaign": entry.campaign, "npc": npc, "writer": member.user}
    Note.objects.filter(**whose).delete()
    if text:
        played = Character.objects.filter(player__member=member).order_by("retired", "name").first()
        Note.objects.create(**whose, written_as=played.name if played else "", text=text)
    entry.mention(f"Your notes on {npc} are saved.")


def give_notes(entry: OpenEntry, *, writers: Mapping[Note, Membership | None]) -> None:
    for note, member in writers.items():
        note.writer, note.given_by_gm = member.user if member else None, True
        note.save()
    given = sum(map(bool, writers.values()))
    entry.mention(f"Players have {counted(given, 'note')} of these.")
