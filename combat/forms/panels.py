"""What the panel of every check in a fight has."""

from collections.abc import Sequence

from django.http import QueryDict

from campaign.core.forms.checks import CheckForm

from ..fight import Fight
from ..models import Combatant


class FightCheckForm(CheckForm[Combatant]):
    def __init__(self, data: QueryDict, fight: Fight, subjects: Sequence[Combatant]) -> None:
        self.fight = fight
        super().__init__(data, fight.campaign, subjects)

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return len(combatants) == 1
