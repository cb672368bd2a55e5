"""Sheets go on changing while an encounter lies prepared."""

from campaign.core.journal import OpenEntry
from campaign.core.rules.words import listed
from loyalty.cast import Cast

from ..arrival import arrival_of_fighter, arrival_of_npc
from ..fight import Fight
from ..models import Arrival, Combatant, FightRules
from ..rules.carrying import carried_over
from ..rules.vitals import DEAD, REMOVED, status_after_change
from ..sheets import Sheets
from .log import tell
from .merging import regroup_if_recounted


def catch_up(entry: OpenEntry, rules: FightRules, combatant: Combatant, values: Arrival) -> None:
    """Start again from the sheet, keeping whatever the encounter has changed."""
    own = {name: getattr(combatant, name) for name in values}
    merged = {
        name: carried_over(name, combatant.arrival.get(name, own[name]), own[name], value)
        for name, value in values.items()
    }
    # A sheet knows better than the row only whether someone who arrived dead still is.
    is_as_buried = combatant.status == combatant.arrival.get("status") == DEAD
    status, stood = (
        values["status"] if is_as_buried else combatant.status,
        rules.can_stand(combatant),
    )
    entry.change(combatant, arrival=values, **merged)
    entry.change(combatant, standing=min(combatant.standing, combatant.size))
    stands = rules.can_stand(combatant)
    entry.change(combatant, status=status_after_change(status, stood=stood, stands=stands))


def catch_up_everyone(entry: OpenEntry, fight: Fight) -> None:
    """Whoever has died, or left play or service, since they were added is taken off the list."""
    sheets = Sheets([each for each in fight.everyone if each.character_id])
    cast = Cast(fight.campaign, [each.npc_id for each in fight.everyone if each.npc_id])
    regroup_if_recounted(entry, fight, cast)
    npcs, left_out = {npc.pk: npc for npc in cast.npcs}, []
    for each in fight.everyone:
        fighter, npc = sheets.fighter(each), npcs.get(each.npc_id) if each.npc_id else None
        has_died = npc and npc.dead and each.arrival.get("status") != DEAD
        gone = has_died or (npc and each.joined_in_service and not cast.contract(npc))
        if (fighter and fighter.character.retired) or (gone and each.status != DEAD):
            entry.change(each, status=REMOVED)
            left_out.append(each.name)
        elif fighter:
            catch_up(entry, fight.rules, each, arrival_of_fighter(fight.campaign, fighter))
        elif npc:
            catch_up(
                entry, fight.rules, each, arrival_of_npc(fight.campaign, npc, cast.contract(npc))
            )
    if left_out:
        tell(entry, fight, f"Dead or departed, and so left out: {listed(left_out)}.")
