"""How much players see of each row."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..fight import Fight
from ..models import Combatant, Visibility
from .log import tell


def set_visibility(
    entry: OpenEntry, *, fight: Fight, combatants: Sequence[Combatant], visibility: str
) -> None:
    if not combatants:
        raise Refusal("Nobody is hidden.")
    for combatant in combatants:
        entry.change(combatant, visibility=visibility)
    if fight.current in combatants and visibility != Visibility.HIDDEN:
        entry.change(fight.encounter, shown_turn=fight.current, shown_round=fight.encounter.round)
    seen = Visibility(visibility).label.lower()
    tell(entry, fight, f"Of {listed(list(map(str, combatants)))}, players see {seen}.")
