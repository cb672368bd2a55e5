"""The panels of the checks that are made in a fight."""

from collections.abc import Sequence

from django import forms

from campaign.core.forms.checks import Inputs
from campaign.core.forms.controls import Modifier, Switch
from campaign.core.models import Campaign
from npcs.forms.rolls import extra_dice

from ..checks.swarms import SwarmAction
from ..models import Combatant, CombatantKind
from .hack100 import AttackForm
from .morale import MORALE_FORMS
from .panels import FightCheckForm
from .shinobi import ActionRollForm, DefenceRollForm
from .strikes import StrikeForm


class SwarmActionForm(FightCheckForm):
    defines = SwarmAction
    up_front = ("rating", "difficulty", "dice", "alone", "unraised")

    rating = Modifier("Attribute and skill", initial=2)
    difficulty = forms.IntegerField(label="TD", min_value=0, max_value=99, initial=16)
    dice = extra_dice("Other dice")
    alone = Switch("Working together is no help in this")
    unraised = Switch("This does not use their raised attribute")

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return [each.kind for each in combatants] == [CombatantKind.SWARM]

    def prepare(self) -> None:
        swarm = self.subjects[0].swarm
        if not swarm.coordinated:
            del self.fields["alone"]
        if not swarm.raised:
            del self.fields["unraised"]

    def define(self, inputs: Inputs) -> SwarmAction:
        return SwarmAction(
            fight=self.fight,
            own_terms=self.own_terms(),
            rating=inputs["rating"] or 0,
            difficulty=inputs["difficulty"],
            other_dice=int(inputs["dice"]),
            alone=inputs.get("alone", False),
            unraised=inputs.get("unraised", False),
        )


def fight_check_forms(campaign: Campaign) -> dict[str, type[FightCheckForm]]:
    morale = MORALE_FORMS[campaign.morale_rules]
    offered = (StrikeForm, AttackForm, ActionRollForm, DefenceRollForm, SwarmActionForm, morale)
    return {form.defines.kind: form for form in offered}
