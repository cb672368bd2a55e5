"""The panel of a morale check in a fight, under each rule."""

from collections.abc import Sequence

from campaign.core.forms.checks import FollowUp
from campaign.core.services.checks import Result
from loyalty.forms.checks.situations import SituationForm, TwoD6Situation, TwoD12Situation
from loyalty.rules.morale import Situation
from loyalty.standing import morale_of

from ..checks.morale import FightMorale
from ..models import Combatant, CombatantKind
from ..rules.vitals import GIVING_WAY
from ..troops import Troops
from .panels import FightCheckForm


class FightMoraleForm(SituationForm[Combatant], FightCheckForm):
    defines = FightMorale

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return all(
            each.kind not in (CombatantKind.CHARACTER, CombatantKind.HORDE) for each in combatants
        )

    def prepare(self) -> None:
        self.troops = Troops(self.campaign, self.subjects)

    def morale_check(self, situation: Situation, cause: str) -> FightMorale:
        return FightMorale(fight=self.fight, troops=self.troops, situation=situation, cause=cause)

    def follow_ups(self, result: Result[Combatant]) -> list[FollowUp]:
        if result.roll.outcome not in morale_of(self.campaign).failures:
            return []
        who = result.subject.seat
        return [
            FollowUp(label, self.fight.address("combat:give-way", who=who, how=how))
            for how, label in GIVING_WAY.items()
        ]


class TwoD6FightMoraleForm(TwoD6Situation[Combatant], FightMoraleForm):
    pass


class TwoD12FightMoraleForm(TwoD12Situation[Combatant], FightMoraleForm):
    pass


MORALE_FORMS: dict[str, type[FightCheckForm]] = {
    "2d6": TwoD6FightMoraleForm,
    "2d12": TwoD12FightMoraleForm,
}
