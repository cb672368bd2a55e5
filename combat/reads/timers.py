"""The ten-second timer. A page holds only when it began, so the count causes no redraw."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from ..fight import Fight
from ..models import Combatant, CombatantKind, Timer, Visibility
from ..rules.conflicts import SECONDS_TO_DECIDE, is_timed
from ..rules.vitals import FIGHTING


class Countdown(NamedTuple):
    began: str  # in milliseconds by the server's clock; blank until it is first started
    seconds: int = SECONDS_TO_DECIDE


def timed_among(fight: Fight, combatants: Iterable[Combatant]) -> list[Combatant]:
    if fight.encounter.closed or not is_timed(fight.encounter.difficulty):
        return []
    return [each for each in combatants if each.kind == CombatantKind.CHARACTER and each.is_active]


def gm_countdown(fight: Fight) -> Countdown | None:
    if not (timed := timed_among(fight, fight.acting)):
        return None
    return _since(Timer.objects.filter(combatant__in=timed).values_list("began", flat=True))


def players_countdown(difficulty: str, marked: Iterable[UUID | None]) -> Countdown | None:
    """`marked` is whose turn players see it to be. A timer would tell the side and state of one
    who is only named."""
    if not is_timed(difficulty):
        return None
    timed = Combatant.objects.filter(
        pk__in=marked, kind=CombatantKind.CHARACTER, status=FIGHTING, visibility=Visibility.FULL
    )
    starts = list(timed.values_list("timer__began", flat=True))
    return _since(starts) if starts else None


def _since(starts: Iterable[datetime | None]) -> Countdown:
    latest = max(filter(None, starts), default=None)
    return Countdown(str(round(latest.timestamp() * 1000)) if latest else "")
