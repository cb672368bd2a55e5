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
    show_turn(entry, fight)
    seen = Visibility(visibility).label.lower()
    tell(entry, fight, f"Of {listed(list(map(str, combatants)))}, players see {seen}.")


def show_turn(entry: OpenEntry, fight: Fight) -> None:
    """Move the players' marker to whoever is acting, unless that would give someone away."""
    encounter = fight.encounter
    if in_sight := [each for each in fight.acting if fight.shows_turn_of(each)]:
        sides = [side for side in encounter.acting_sides if any(c.side == side for c in in_sight)]
        entry.change(
            encounter, shown_round=encounter.round, shown_turn=fight.current, shown_sides=sides
        )
