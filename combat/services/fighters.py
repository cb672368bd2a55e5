"""A character's fighting sheet, and the campaign's rules for fights."""

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.services.changes import edit
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.registry import dump, load

from ..arrival import arrival_of_fighter
from ..models import Combatant, Fighter, HordeRules
from ..rules.vitals import REMOVED
from .arrivals import catch_up


def save_fighter(entry: OpenEntry, *, character: Character, **fields: object) -> None:
    fighter = Fighter.objects.filter(character=character).first() or Fighter(character=character)
    fighter.hack100 = dump(load(Hack100Sheet, fighter.hack100))  # so that no default reads as new
    changes = edit(entry, fighter, str(fighter), **fields)
    fighter.hurt_on = entry.campaign.day
    values = arrival_of_fighter(entry.campaign, fighter)
    unfinished = Combatant.objects.filter(character=character, encounter__closed=False)
    for combatant in unfinished.exclude(status=REMOVED):
        catch_up(entry, combatant, values)
    entry.say(EntryKind.PEOPLE, changes, character)


def set_horde_rules(entry: OpenEntry, *, generous_attacks: bool) -> None:
    rules = HordeRules.objects.filter(campaign=entry.campaign).first() or HordeRules()
    changes = edit(entry, rules, "The horde rules", generous_attacks=generous_attacks)
    entry.say(EntryKind.SETTINGS, changes)
