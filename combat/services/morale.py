"""What follows a morale check, and breaking a swarm without one."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.swarms import BREAKS
from ..rules.vitals import STATUSES
from .harm import befall
from .log import tell


def settle_morale(entry: OpenEntry, troop: Combatant, *, failed: bool) -> bool:
    """Returns whether a swarm fractured."""
    fractures = failed and troop.kind == CombatantKind.SWARM and not troop.fracture
    entry.change(troop, trigger="", trigger_reason="", wavering=failed)
    if fractures:
        entry.change(troop, fracture="morale")
    return fractures


def let_pass(entry: OpenEntry, *, fight: Fight, troops: Sequence[Combatant]) -> None:
    """Drop a prompt, with nothing rolled or changed."""
    for troop in troops:
        settle_morale(entry, troop, failed=False)
    tell(entry, fight, f"{listed(list(map(str, troops)))}: fighting on.")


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
