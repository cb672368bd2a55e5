"""Who has been attacking whom, so that the next attack starts where the last left off."""

from collections.abc import Collection, Sequence

from ..fight import Fight
from ..models import Combatant, Line
from ..models.encounters import Aim

REMEMBERED = 300


def recent_aims(fight: Fight) -> list[Aim]:
    """Newest first."""
    lines = Line.objects.filter(encounter=fight.encounter.pk, aim__has_key="at")
    return list(lines.order_by("-sequence").values_list("aim", flat=True)[:REMEMBERED])


def likeliest_target(
    aims: Sequence[Aim], attackers: Collection[Combatant], targets: Sequence[Combatant]
) -> Combatant | None:
    """Whom they last attacked, or else whoever last attacked them, or else the first."""
    ours = {each.seat for each in attackers}
    standing = {each.seat: each for each in targets if each.is_active}
    seats = [aim["at"] for aim in aims if ours.intersection(aim["by"])]
    seats += [seat for aim in aims if aim["at"] in ours for seat in aim["by"]]
    return next((standing[seat] for seat in seats if seat in standing), next(iter(targets), None))
