"""Making a person of a nameless foe: the captive who talks."""

from dataclasses import replace

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC
from npcs.rules.sheets.base import Sheet
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.kaernest import KaernestSheet, Wound
from npcs.rules.sheets.registry import SHEETS
from npcs.rules.sheets.shinobi import ShinobiSheet
from npcs.rules.sheets.statline import OldSchoolSheet, StatLine
from npcs.services.people import likeness_of, store_npc

from ..arrival import arrival_of_npc
from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.vitals import DEAD, REMOVED
from ..sheets import Sheets
from .log import tell
from .splitting import detach


def why_no_person(who: Combatant) -> str:
    """Blank if a person can be made of them, or of one of them."""
    if who.npc_id or who.character_id:
        return f"{who} has a sheet of their own already."
    if who.status == REMOVED:
        return f"{who} is off the list."
    if who.status == DEAD or not who.standing:
        return f"None of {who} is standing." if who.is_group else f"{who} is dead."
    return ""


def make_person(entry: OpenEntry, *, fight: Fight, combatant: Combatant, name: str) -> NPC:
    """One of a group steps out of it, onto a row of their own."""
    if cause := why_no_person(combatant):
        raise Refusal(cause)
    who, was = combatant, f"One of {combatant}" if combatant.is_group else combatant.name
    if who.size > 1:
        who = detach(entry, fight, combatant, 1, name)
    if who.kind == CombatantKind.HORDE and not who.creature_id:
        entry.change(who, armour_class=who.horde.armour_class)
    entry.change(who, name=name, kind=CombatantKind.INDIVIDUAL, stats={}, fracture="")
    npc = give_own_sheet(entry, who)
    entry.change(who, max_health=who.max_health or npc.max_health)
    said = f"{was} is now {npc}, on the NPC list."
    if fight.encounter.closed:
        entry.say(EntryKind.PEOPLE, said, npc)
    else:
        tell(entry, fight, said, who)
    return npc


def give_own_sheet(entry: OpenEntry, who: Combatant) -> NPC:
    """A new NPC with the kind's sheet and the row's health, who takes over a row for one."""
    sheets = Sheets([who])
    kind = sheets.npc(who)
    fields = (likeness_of(kind) if kind else {}) | {"name": who.name, "faction_id": who.faction_id}
    npc = store_npc(entry, NPC(), stats=_sheet_of(who, sheets), **fields)
    entry.change(npc, morale_score=who.morale_score or npc.morale_score)
    if most := who.max_health or npc.max_health:
        entry.change(npc, max_health=most, health=most - who.damage)
    if not who.is_group:
        entry.change(who, npc=npc, arrival=arrival_of_npc(entry.campaign, npc, None))
    return npc


def _sheet_of(who: Combatant, sheets: Sheets) -> Sheet | None:
    """Without a kind, a sheet of their game, where the row has something to put on it."""
    given = sheets.stats(who)
    stats = given or SHEETS[who.game]()
    if isinstance(stats, StatLine):
        armour = stats.armour_class if who.armour_class is None else who.armour_class
        stats = replace(stats, hit_points=who.max_health or stats.hit_points, armour_class=armour)
        if isinstance(stats, OldSchoolSheet) and who.to_hit is not None:
            stats = replace(stats, to_hit=who.to_hit)
        if who.weapon_damage:
            stats = replace(stats, attacks=_attack_line(who))
    elif isinstance(stats, KaernestSheet):
        stats = replace(stats, wounds=tuple(map(Wound.parse, who.wounds)))
    elif isinstance(stats, Hack100Sheet):
        stats = sheets.hack100(who)
    elif isinstance(stats, ShinobiSheet):
        stats = sheets.shinobi(who)
    return stats if given or stats != SHEETS[who.game]() else None


def _attack_line(who: Combatant) -> str:
    bonus = "" if who.to_hit is None else f" {who.to_hit:+}"
    return f"weapon{bonus} ({who.weapon_damage})"
