"""What follows a morale check, and breaking a swarm without one."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from loyalty.rules.kaernest_morale import TRIGGERS
from loyalty.rules.morale import Situation
from loyalty.standing import morale_of

from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.swarms import BREAKS
from ..rules.triggers import unanswered
from ..rules.vitals import STATUSES
from .harm import befall
from .log import tell


def settle_morale(entry: OpenEntry, troop: Combatant, check: Situation, *, failed: bool) -> bool:
    """Returns whether a swarm fractured."""
    fractures = failed and troop.kind == CombatantKind.SWARM and not troop.fracture
    _answer(entry, troop, check)
    entry.change(troop, wavering=failed)
    if fractures:
        entry.change(troop, fracture="morale")
    return fractures


def let_pass(
    entry: OpenEntry, *, fight: Fight, troops: Sequence[Combatant], trigger: str = ""
) -> None:
    """Drop one prompt, with nothing rolled: that of the trigger, or else of a failed check."""
    if trigger and trigger not in TRIGGERS:
        raise Refusal("That is not a trigger of morale.")
    for troop in troops:
        if trigger:
            _answer(entry, troop, Situation(trigger=trigger))
        else:
            entry.change(troop, wavering=False)
    tell(entry, fight, f"{listed(list(map(str, troops)))}: fighting on.")


def _answer(entry: OpenEntry, troop: Combatant, check: Situation) -> None:
    entry.change(troop, triggers=unanswered(morale_of(entry.campaign), troop.triggers, check))


def give_way(
    entry: OpenEntry,
    *,
    fight: Fight,
    troops: Sequence[Combatant],
    how: str,
    ends_scene: bool = False,
) -> None:
    """To end the scene, the rest of their side does likewise. Characters decide for themselves."""
    sides = {troop.side for troop in troops} if ends_scene else set()
    rest = [
        each for each in fight.active if each.side in sides and each.kind != CombatantKind.CHARACTER
    ]
    leaving = [each for each in dict.fromkeys([*troops, *rest]) if each.is_active]
    if not leaving:
        raise Refusal("They are out of the fight already.")
    for troop in leaving:
        befall(entry, fight, troop, status=how)
    tell(entry, fight, f"{listed(list(map(str, leaving)))} {STATUSES[how].lower()}.")


def break_swarm(entry: OpenEntry, *, fight: Fight, combatant: Combatant, cause: str) -> None:
    """With no cause, it forms up again."""
    entry.change(combatant, fracture=cause)
    what = f"fractured: {BREAKS[cause]}" if cause else "formed up again"
    tell(entry, fight, f"{combatant} {what}.")
