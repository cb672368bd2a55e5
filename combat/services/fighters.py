"""A character's fighting sheet, and the campaign's rules for fights."""

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.services.changes import edit
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.registry import dump, load

from ..arrival import arrival_of_fighter
from ..models import Combatant, Fighter, fight_rules
from ..rules.vitals import REMOVED
from .arrivals import catch_up


def save_fighter(entry: OpenEntry, *, character: Character, **fields: object) -> None:
    fighter = Fighter.objects.filter(character=character).first() or Fighter(character=character)
    fighter.hack100 = dump(load(Hack100Sheet, fighter.hack100))  # so that no default reads as new
    changes = edit(entry, fighter, str(fighter), **fields)
    fighter.hurt_on = entry.campaign.day
    rules, values = fight_rules(entry.campaign), arrival_of_fighter(entry.campaign, fighter)
    unfinished = Combatant.objects.filter(character=character, encounter__closed=False)
    for combatant in unfinished.exclude(status=REMOVED):
        catch_up(entry, rules, combatant, values)
    entry.say(EntryKind.PEOPLE, changes, character)


def set_fight_rules(entry: OpenEntry, **fields: object) -> None:
    """Nobody's status changes by it. Open encounters follow it from their next blow."""
    rules = fight_rules(entry.campaign)
    entry.say(EntryKind.SETTINGS, edit(entry, rules, str(rules), **fields))
