"""Taking rows off the list. They keep their seats, and all that befell them still counts."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..fight import Fight
from ..models import Combatant
from ..rules.vitals import REMOVED
from .harm import befall
from .log import tell
from .turns import pass_turn


def remove(entry: OpenEntry, *, fight: Fight, combatants: Sequence[Combatant]) -> None:
    leaving = [each for each in combatants if each.status != REMOVED]
    if not leaving:
        raise Refusal("They are off the list already.")
    for each in leaving:
        befall(entry, fight, each, status=REMOVED, removed_as=each.status)
    said, working = f"Taken off the list: {listed(list(map(str, leaving)))}.", list[str]()
    if fight.is_someones_turn and not fight.acting:
        following, working = pass_turn(entry, fight)
        said += f" {following}"
    tell(entry, fight, said, *leaving, working=working)
