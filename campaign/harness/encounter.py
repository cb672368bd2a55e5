"""An encounter that holds something for each of the combat routes to act on."""

from campaign.core.journal import OpenEntry, open_entry
from campaign.core.models import Campaign
from combat.fight import Fight
from combat.models import Encounter
from combat.services import clocks, conflicts, encounters, roster, turns
from loyalty.cast import Cast, present

NAME = "Trouble at the ford"
MOST_HIRELINGS = 20
FIRST_TO_ACT = {"Isolde": 99, "Archers": 98, "Mob": 97}


def running_encounter(campaign: Campaign) -> Encounter:
    """A conflict in the sample campaign that players follow, with one foe in sight and three
    hidden. It is begun if the campaign does not have it yet."""
    if encounter := Encounter.objects.filter(campaign=campaign, name=NAME).first():
        return encounter
    with open_entry(campaign) as entry:
        key = encounters.prepare_encounter(entry, name=NAME).pk
    steps = (
        _add_characters,
        _add_hirelings,
        _add_foes,
        _set_conflict,
        _add_clocks,
        _set_initiative,
        _begin,
    )
    for step in steps:
        with open_entry(campaign) as entry:
            step(entry, Fight(campaign, Encounter.objects.get(pk=key)))
    return Encounter.objects.get(pk=key)


def prepared_encounter(campaign: Campaign) -> Encounter:
    with open_entry(campaign) as entry:
        found = Encounter.objects.filter(campaign=campaign, round=0, closed=False).first()
        return found or encounters.prepare_encounter(entry, name="Not yet")


def _add_characters(entry: OpenEntry, fight: Fight) -> None:
    roster.add_party(entry, fight=fight, with_hirelings=False)


def _add_hirelings(entry: OpenEntry, fight: Fight) -> None:
    """Hidden, since whom a player's pages may name is for the other apps' tests to say."""
    hirelings = Cast(entry.campaign, present(entry.campaign)).npcs[:MOST_HIRELINGS]
    roster.add_npcs(entry, fight=fight, npcs=hirelings, side="party", visibility="hidden")


def _add_foes(entry: OpenEntry, fight: Fight) -> None:
    roster.add_nameless(
        entry, fight=fight, kind="individual", name="Ferryman", visibility="named", max_health=9
    )
    roster.add_nameless(entry, fight=fight, kind="individual", name="Lurker", max_health=9)
    roster.add_nameless(entry, fight=fight, kind="horde", name="Archers", size=20)
    roster.add_nameless(entry, fight=fight, kind="swarm", name="Mob", size=9)


def _set_conflict(entry: OpenEntry, fight: Fight) -> None:
    conflicts.set_conflict(entry, fight=fight, difficulty="high")


def _add_clocks(entry: OpenEntry, fight: Fight) -> None:
    clocks.save_clock(entry, fight=fight, name="The rope frays", size=6, visibility="named")
    clocks.save_clock(entry, fight=fight, name="Reinforcements", size=4)


def _set_initiative(entry: OpenEntry, fight: Fight) -> None:
    if fight.encounter.by_side:
        turns.set_turn_order(entry, fight=fight, by_side=False)
    typed = {each: FIRST_TO_ACT.get(each.name, 1) for each in fight.everyone}
    turns.set_initiative(entry, fight=fight, typed=typed)


def _begin(entry: OpenEntry, fight: Fight) -> None:
    turns.next_turn(entry, fight=fight)
