"""Initiative, turns and rounds."""

from collections.abc import Mapping

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted, signed

from ..fight import Fight
from ..models import Combatant, Visibility
from ..rules.effects import PINNED
from ..rules.games import GAMES
from .arrivals import catch_up_everyone
from .log import tell


def roll_initiative(entry: OpenEntry, fight: Fight) -> list[str]:
    """For those who have none. Returns the working."""
    game, working = GAMES[fight.campaign.sheet], list[str]()
    if not game.initiative:
        return working
    sides = {each.side: each.initiative for each in fight.everyone if each.initiative is not None}
    for each in (each for each in fight.everyone if each.initiative is None):
        if game.by_side and each.side in sides:
            entry.change(each, initiative=sides[each.side])
            continue
        faces = [roll_die(game.initiative.sides) for _ in range(game.initiative.number)]
        bonus = 0 if game.by_side else each.initiative_bonus
        sides[each.side] = sum(faces) + bonus
        entry.change(each, initiative=sides[each.side])
        who = each.get_side_display() if game.by_side else each.name
        working.append(f"{who}: {game.initiative} {faces} {signed(bonus)} = {each.initiative}")
    return working


def set_initiative(
    entry: OpenEntry, *, fight: Fight, typed: Mapping[Combatant, int | None]
) -> None:
    """Blanks are rolled."""
    for combatant, initiative in typed.items():
        entry.change(combatant, initiative=initiative)
    tell(entry, fight, "Initiative was set.", working=roll_initiative(entry, fight))


def next_turn(entry: OpenEntry, *, fight: Fight) -> None:
    """Begins the encounter, if it is only prepared."""
    encounter, current, working = fight.encounter, fight.current, list[str]()
    if not encounter.round:
        catch_up_everyone(entry, fight)
        working = roll_initiative(entry, fight)
    order = fight.order
    taking = [each for each in order if fight.takes_turns(each)]
    if not taking:
        raise Refusal("Nobody can take a turn. Add someone, or end the encounter.")
    later = order[order.index(current) + 1 :] if current else []
    following = next(filter(fight.takes_turns, later), None)
    if current and PINNED in current.conditions:
        entry.change(current, conditions=[c for c in current.conditions if c != PINNED])
    entry.change(encounter, may_open=False)
    if following:
        _give_turn(entry, fight, following)
        tell(entry, fight, f"{following}’s turn.")
    elif current and fight.actions_left:
        entry.change(encounter, turn=None)
        tell(entry, fight, f"The round ends with {counted(fight.actions_left, 'action')} unspent.")
    else:
        entry.change(encounter, round=encounter.round + 1)
        refill_pool(entry, fight)
        if encounter.round == 1:  # players see it begin, even when a hidden foe acts first
            seen = (each for each in taking if each.visibility != Visibility.HIDDEN)
            entry.change(encounter, shown_round=1, shown_turn=next(seen, None))
        _give_turn(entry, fight, taking[0])
        tell(entry, fight, f"Round {encounter.round}: {taking[0]}’s turn.", working=working)


def give_turn(entry: OpenEntry, *, fight: Fight, combatant: Combatant) -> None:
    """Out of order, for someone who delayed, or a table that takes turns as it likes."""
    if not fight.encounter.round:
        raise Refusal("Begin the encounter first.")
    _give_turn(entry, fight, combatant)
    tell(entry, fight, f"{combatant}’s turn.")


def refill_pool(entry: OpenEntry, fight: Fight) -> None:
    opens = bool(fight.difficulty and fight.difficulty.opens)
    entry.change(fight.encounter, pool=fight.action_limit, may_open=opens)


def _give_turn(entry: OpenEntry, fight: Fight, combatant: Combatant) -> None:
    entry.change(fight.encounter, turn=combatant)
    if combatant.visibility != Visibility.HIDDEN:
        entry.change(fight.encounter, shown_turn=combatant, shown_round=fight.encounter.round)
