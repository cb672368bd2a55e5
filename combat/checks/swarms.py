from collections.abc import Sequence

from django import forms

from campaign.core.forms.checks import Inputs, Modifier, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Side, Term, nonzero, total
from npcs.forms.rolls import extra_dice
from npcs.rules import kaernest

from ..models import Combatant, Kind
from .base import FightCheck


class SwarmAction(FightCheck):
    """The swarm's one roll, with whichever benefits still hold."""

    kind, title = "swarm", "Act"
    up_front = ("rating", "difficulty", "dice", "alone", "unraised")

    rating = Modifier("Attribute and skill", initial=2)
    difficulty = forms.IntegerField(label="TD", min_value=0, max_value=99, initial=16)
    dice = extra_dice("Other dice")
    alone = forms.BooleanField(label="Working together is no help in this", required=False)
    unraised = forms.BooleanField(label="This does not use their raised attribute", required=False)

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return [each.kind for each in combatants] == [Kind.SWARM]

    def prepare(self) -> None:
        self.swarm = self.subjects[0].swarm
        if not self.swarm.coordinated:
            del self.fields["alone"]
        if not self.swarm.raised:
            del self.fields["unraised"]

    def check(self, subject: Combatant, inputs: Inputs) -> Check:
        together = Term("Working together", int(not inputs.get("alone", True)))
        causes = nonzero(together, Term("The situation", int(inputs["dice"])))
        rise = () if inputs.get("unraised", True) else self.swarm.rise(self.swarm.raised)
        terms = (Term("Attribute and skill", inputs["rating"] or 0), *rise, *self.own_terms())
        side = Side(subject.name, kaernest.dice_for(total(causes)), terms, causes)
        return kaernest.skill_roll(side, inputs["difficulty"])

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        return self.verdict(entry, roll, f"{subject} acts: {roll.label.lower()}.")
