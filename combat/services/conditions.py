"""Conditions, the rounds that they last, and named wounds."""

from collections import defaultdict
from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.words import counted, listed

from ..fight import Fight
from ..models import Combatant
from .harm import befall
from .log import tell
from .triggers import prompt_on_gaining


def set_conditions(
    entry: OpenEntry,
    *,
    fight: Fight,
    combatants: Sequence[Combatant],
    given: Sequence[str] = (),
    lifted: Sequence[str] = (),
    rounds: int | None = None,
    wounds: list[str] | None = None,
) -> None:
    """What is `given` lasts for `rounds`, or else until it is lifted."""
    changes = []
    if given:
        span = f" for {counted(rounds, 'round')}" if rounds else ""
        changes.append(listed(given, most=9) + span)
    if lifted:
        changes.append(f"no longer {listed(lifted, most=9)}")
    if wounds is not None and any(each.wounds != wounds for each in combatants):
        changes.append(listed(wounds, most=9) or "no wounds")
    if not changes:
        return
    for each in combatants:
        gained = [name for name in given if name not in each.conditions]
        conditions = [name for name in each.conditions if name not in lifted] + gained
        last_rounds = {n: last for n, last in each.last_rounds.items() if n not in given}
        if rounds:
            last_rounds |= dict.fromkeys(given, _last_round(fight, each, rounds))
        kept_wounds = each.wounds if wounds is None else wounds
        befall(entry, fight, each, conditions=conditions, wounds=kept_wounds)
        entry.change(each, last_rounds={n: last_rounds[n] for n in conditions if n in last_rounds})
        prompt_on_gaining(entry, each, gained)
    tell(entry, fight, f"{listed(list(map(str, combatants)))}: {'; '.join(changes)}.")


def wear_off(entry: OpenEntry, fight: Fight) -> str:
    """End the conditions whose last round is past. Returns them in words."""
    bearers = defaultdict(list)
    for each in fight.everyone:
        for name, last in each.last_rounds.items():
            if last < fight.encounter.round:
                if name in each.conditions:
                    bearers[name].append(each.name)
                conditions = [held for held in each.conditions if held != name]
                others = {held: end for held, end in each.last_rounds.items() if held != name}
                entry.change(each, conditions=conditions, last_rounds=others)
    return " ".join(f"{name} ends for {listed(names)}." for name, names in bearers.items())


def _last_round(fight: Fight, bearer: Combatant, rounds: int) -> int:
    """It covers that many of their turns, so this round counts only if theirs is still to come."""
    acts_from_pool = fight.is_someones_turn and bearer.is_active and not fight.takes_turns(bearer)
    return fight.encounter.round + rounds - (acts_from_pool or bearer in fight.waiting)
