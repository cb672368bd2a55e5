"""Turns and rounds."""

from collections.abc import Mapping, Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted

from ..fight import Fight
from ..models import Combatant
from ..rules.effects import PINNED
from .arrivals import catch_up_everyone
from .conditions import wear_off
from .initiative import count_as_acted, roll_initiative, roll_sides
from .log import tell
from .timers import start_timers
from .visibility import show_turn


def next_turn(entry: OpenEntry, *, fight: Fight) -> None:
    """Begins the encounter, if it is only prepared."""
    if not fight.encounter.round:
        catch_up_everyone(entry, fight)
    if not fight.takers:
        raise Refusal("Nobody can take a turn. Add someone, or end the encounter.")
    said, working = pass_turn(entry, fight)
    tell(entry, fight, said, working=working)


def pass_turn(entry: OpenEntry, fight: Fight) -> tuple[str, list[str]]:
    """Returns what happens next, in words, and the working of any dice."""
    encounter = fight.encounter
    working = roll_initiative(entry, fight)
    _end_turn(entry, fight)
    if fight.is_someones_turn:  # a side may have joined since the round began
        working += roll_sides(entry, fight, encounter.side_rolls)
    if waiting := fight.waiting:
        _start_turn(entry, fight, waiting)
        return f"{fight.whose_turn}.", working
    if not fight.takers or (fight.is_someones_turn and fight.actions_left):
        entry.change(encounter, turn=None, resumes_after=None, acting_sides=[])
        unspent = counted(fight.actions_left, "action")
        return f"The round ends{f' with {unspent} unspent' if fight.actions_left else ''}.", working
    working += roll_sides(entry, fight, {} if encounter.round else encounter.side_rolls)
    ended = _start_round(entry, fight)
    return f"Round {encounter.round}: {fight.whose_turn}. {ended}".strip(), working


def give_turn(entry: OpenEntry, *, fight: Fight, combatant: Combatant, again: bool = False) -> None:
    """Out of order. The order then goes on from where it stood, past all who have acted."""
    encounter = fight.encounter
    if not encounter.round:
        raise Refusal("Begin the encounter first.")
    if encounter.by_side:
        raise Refusal("Turns are by side. Go one by one first, under More.")
    if not combatant.is_active:
        raise Refusal(f"{combatant} is out of the fight.")
    if combatant is fight.current:
        raise Refusal(f"It is {combatant}’s turn already.")
    if fight.has_acted(combatant) and not again:
        raise Refusal(f"{combatant} has had a turn this round.")
    place = fight.find(encounter.resumes_after_id) or fight.current or fight.order[-1]
    _end_turn(entry, fight)
    entry.change(encounter, turn=combatant, resumes_after=place)
    _announce(entry, fight)
    tell(entry, fight, f"{fight.whose_turn}.")


def set_initiative(
    entry: OpenEntry, *, fight: Fight, typed: Mapping[Combatant, int | None]
) -> None:
    """Blanks are rolled. In a new order, the turn goes to the first who has not had one."""
    before = fight.order
    for combatant, initiative in typed.items():
        entry.change(combatant, initiative=initiative)
    working = roll_initiative(entry, fight)
    still_to_act = [each for each in fight.takers if not fight.has_acted(each)]
    said = "Initiative was set."
    if fight.is_someones_turn and still_to_act and fight.order != before:
        _start_turn(entry, fight, still_to_act)
        said += f" {fight.whose_turn}."
    tell(entry, fight, said, working=working)


def set_side_rolls(entry: OpenEntry, *, fight: Fight, typed: Mapping[str, int]) -> None:
    """The other sides are rolled. With new dice, the round starts again from the highest."""
    before, taking = fight.encounter.side_rolls, {each.side for each in fight.takers}
    beaten = {side: roll for side, roll in before.items() if side not in taking}
    working = roll_sides(entry, fight, {**beaten, **typed})
    said = "Initiative was set."
    if fight.encounter.round and fight.takers and fight.encounter.side_rolls != before:
        said += f" {_restart_round(entry, fight)}"
    tell(entry, fight, said, working=working)


def set_turn_order(entry: OpenEntry, *, fight: Fight, by_side: bool) -> None:
    """A round that has begun starts again."""
    encounter, how = fight.encounter, "by side" if by_side else "one by one"
    if encounter.by_side == by_side:
        raise Refusal(f"Turns go {how} already.")
    entry.change(encounter, by_side=by_side, side_rolls={}, acting_sides=[], shown_sides=[])
    entry.change(encounter, turn=None, resumes_after=None, shown_turn=None)
    said, working = f"Turns go {how}.", []
    if encounter.round:
        working = roll_initiative(entry, fight) + roll_sides(entry, fight, {})
        said += f" {_restart_round(entry, fight)}" if fight.takers else ""
    tell(entry, fight, said, working=working)


def refill_pool(entry: OpenEntry, fight: Fight) -> None:
    opens = bool(fight.difficulty and fight.difficulty.opens)
    entry.change(fight.encounter, pool=fight.action_limit, may_open=opens)


def _start_round(entry: OpenEntry, fight: Fight) -> str:
    """Returns the conditions that have worn off, in words."""
    entry.change(fight.encounter, round=fight.encounter.round + 1)
    refill_pool(entry, fight)
    _restart_round(entry, fight)
    return wear_off(entry, fight)


def _restart_round(entry: OpenEntry, fight: Fight) -> str:
    encounter = fight.encounter
    entry.change(encounter, acted=[])
    if not (encounter.shown_turn_id or encounter.shown_sides):
        # Players see it begin, even when a hidden foe acts first.
        entry.change(encounter, shown_round=encounter.shown_round or 1)
        if in_sight := [each for each in fight.takers if fight.shows_turn_of(each)]:
            _start_turn(entry, fight, in_sight)
    _start_turn(entry, fight, fight.takers)
    return f"{fight.whose_turn}."


def _start_turn(entry: OpenEntry, fight: Fight, among: Sequence[Combatant]) -> None:
    """That of the first of them, or of their highest side and any that ties with it."""
    encounter = fight.encounter
    if encounter.by_side:
        rolls = {each.side: encounter.side_rolls[each.side] for each in among}
        highest = max(rolls.values())
        entry.change(encounter, acting_sides=[side for side in rolls if rolls[side] == highest])
    else:
        entry.change(encounter, turn=among[0], resumes_after=None)
    _announce(entry, fight)


def _announce(entry: OpenEntry, fight: Fight) -> None:
    show_turn(entry, fight)
    start_timers(fight, fight.acting)


def _end_turn(entry: OpenEntry, fight: Fight) -> None:
    for each in (each for each in fight.acting if PINNED in each.conditions):
        entry.change(each, conditions=[c for c in each.conditions if c != PINNED])
    count_as_acted(entry, fight, filter(None, [fight.current]))
    entry.change(fight.encounter, may_open=False)
