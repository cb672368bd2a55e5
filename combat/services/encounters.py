"""An encounter itself."""

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.services.changes import edit

from ..fight import Fight
from ..models import Encounter, fight_rules
from ..rules.games import GAMES


def prepare_encounter(entry: OpenEntry, *, name: str, **fields: object) -> Encounter:
    by_side = fight_rules(entry.campaign).goes_by_side(GAMES[entry.campaign.sheet])
    encounter = entry.add(Encounter(name=name, added=entry.number, by_side=by_side, **fields))
    entry.fight = encounter.pk
    entry.say(EntryKind.FIGHT, f"The encounter {name} was prepared.")
    return encounter


def edit_encounter(entry: OpenEntry, *, fight: Fight, **fields: object) -> None:
    encounter, entry.fight = fight.encounter, fight.encounter.pk
    entry.say(EntryKind.FIGHT, edit(entry, encounter, f"The encounter {encounter}", **fields))


def discard_encounter(entry: OpenEntry, *, fight: Fight) -> None:
    encounter, entry.fight = fight.encounter, fight.encounter.pk
    if encounter.closed:
        raise Refusal(f"{encounter} is over already.")
    if encounter.round:
        raise Refusal(f"{encounter} has begun, so it cannot be discarded. End it instead.")
    entry.change(encounter, closed=True, discarded=True)
    entry.say(EntryKind.FIGHT, f"The encounter {encounter} was discarded.")
