from collections.abc import Sequence

from django.http import QueryDict

from campaign.core.forms.checks import CheckForm, FollowUp, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll

from ..fight import Fight
from ..models import Combatant
from ..services.log import tell


class FightCheck(CheckForm[Combatant]):
    """A check made in an encounter, which goes in its log."""

    def __init__(self, data: QueryDict, fight: Fight, subjects: Sequence[Combatant]) -> None:
        self.fight = fight
        super().__init__(data, fight.campaign, subjects)

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return len(combatants) == 1

    def verdict(
        self,
        entry: OpenEntry,
        roll: Roll,
        sentence: str,
        effects: str = "",
        follow_ups: Sequence[FollowUp] = (),
    ) -> Verdict:
        text = tell(entry, self.fight, f"{sentence} {effects}".strip(), roll=roll)
        return Verdict(text, effects, follow_ups)
