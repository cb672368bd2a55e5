"""Who acts before whom: each side by its die, or each combatant by their own."""

from collections.abc import Iterable, Mapping

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.rules.words import signed

from ..fight import Fight
from ..models import Combatant, Side
from ..rules.games import GAMES, SIDE_DIE


def roll_initiative(entry: OpenEntry, fight: Fight) -> list[str]:
    """For the combatants who have none. Returns the working."""
    dice, working = GAMES[fight.campaign.sheet].initiative, list[str]()
    if fight.encounter.by_side or not dice:
        return working
    for each in (each for each in fight.everyone if each.initiative is None):
        faces = [roll_die(dice.sides) for _ in range(dice.number)]
        entry.change(each, initiative=sum(faces) + each.initiative_bonus)
        working.append(
            f"{each}: {dice} {faces} {signed(each.initiative_bonus)} = {each.initiative}"
        )
    return working


def roll_sides(entry: OpenEntry, fight: Fight, known: Mapping[str, int]) -> list[str]:
    """For the sides that take turns and are not yet `known`. Returns the working."""
    if not fight.encounter.by_side:
        return []
    sides = dict.fromkeys(each.side for each in fight.everyone if fight.takes_turns(each))
    rolled = {side: roll_die(SIDE_DIE) for side in sides if side not in known}
    entry.change(fight.encounter, side_rolls={**known, **rolled})
    return [f"{Side(side).label}: d{SIDE_DIE} [{face}]" for side, face in rolled.items()]


def count_as_acted(entry: OpenEntry, fight: Fight, combatants: Iterable[Combatant]) -> None:
    seats = {*fight.encounter.acted, *(each.seat for each in combatants)}
    entry.change(fight.encounter, acted=sorted(seats))
