from collections.abc import Sequence
from dataclasses import replace

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, EntryKind
from campaign.core.rules.refusal import Refusal

from ..models import NPC, SkillSetNames
from ..rules.sheets.registry import dump
from ..rules.sheets.shinobi import USUAL_SKILL_SETS, ShinobiSheet
from .people import store_npc


def roll_quantities(entry: OpenEntry, *, npc: NPC) -> None:
    """Turn the likes of '1d5 coins' into a number of coins."""
    if not (npc.stats and npc.stats.has_dice):
        raise Refusal(f"{npc} carries nothing that is still to be rolled.")
    store_npc(entry, npc, stats=npc.stats.rolled(roll_die))
    entry.say(EntryKind.PEOPLE, f"What {npc} carries was rolled.", npc)


def skill_sets_of(campaign: Campaign) -> Sequence[str]:
    named = SkillSetNames.objects.filter(campaign=campaign).first()
    return named.names if named else USUAL_SKILL_SETS


def name_skill_sets(entry: OpenEntry, *, names: list[str]) -> None:
    """Everyone keeps their grade in a Skill Set that is renamed."""
    renamed = dict(zip(skill_sets_of(entry.campaign), names, strict=True))
    row = SkillSetNames.objects.filter(campaign=entry.campaign).first() or SkillSetNames()
    entry.change(row, names=names)
    for npc in NPC.with_kinds.filter(campaign=entry.campaign, sheets__has_key=ShinobiSheet.key):
        stats = npc.stats_as(ShinobiSheet)
        sets = tuple(s._replace(name=renamed.get(s.name, s.name)) for s in stats.skill_sets)
        entry.change(npc, sheets=npc.sheets | {stats.key: dump(replace(stats, skill_sets=sets))})
    entry.say(EntryKind.SETTINGS, f"The Skill Sets are {row}.")
