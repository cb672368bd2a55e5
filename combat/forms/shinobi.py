"""The panels of a character's rolls in a Shinobi conflict."""

from django import forms

from campaign.core.forms.checks import FollowUp, Inputs
from campaign.core.forms.controls import Modifier, Phrase, Pills, Switch
from campaign.core.rules.refusal import Refusal
from campaign.core.services.checks import Result

from ..checks.shinobi import USUAL_EFFECT, WITH_CONSEQUENCES, ActionRoll, DefenceRoll
from ..models import Combatant, Side
from ..reads.clocks import label_of
from ..sheets import Sheets
from .conflicts import GRADE_CHOICES
from .fields import one_of
from .panels import FightCheckForm


class PoolForm(FightCheckForm):
    own_label = "GM’s dice"

    pool = Pills({str(size): str(size) for size in range(9)}, "Dice pool", "2")
    modifier = Modifier("Other dice, + or −", -9, 9)


class ActionRollForm(PoolForm):
    defines = ActionRoll
    up_front = ("pool", "opponent", "skill", "clock")

    skill = Phrase("Foe’s skill", 200)
    grade = Pills(GRADE_CHOICES, "If unrated, it is")
    to_effect = Modifier("Rank and skill into Effect", 0, 9, hint="0")
    effect = Modifier("Effect before that", 0, 20, initial=USUAL_EFFECT)
    pierces = Switch("It gets past any armour clock")

    def prepare(self) -> None:
        self.foes = [each for each in self.fight.active if each.side == Side.FOES]
        self.sheets = Sheets(self.foes)
        first = next((each.seat for each in self.foes), None)
        self.fields["opponent"] = one_of("Against", self.foes, nobody="Nobody", initial=first)
        self.clocks = {str(clock.number): clock for clock in self.fight.running_clocks}
        names = {number: label_of(self.fight, clock) for number, clock in self.clocks.items()}
        self.fields["clock"] = forms.ChoiceField(
            label="Ticks",
            choices={"theirs": "The foe’s health clock"} | names | {"none": "No clock"},
            initial="theirs",
        )
        self.order_fields(["pool", "opponent", "skill", "clock"])

    def prepare_to_draw(self) -> None:
        sheets = map(self.sheets.shinobi, self.foes)
        self.suggest("skill", sorted({skill for sheet in sheets for skill in sheet.proficiencies}))

    def define(self, inputs: Inputs) -> ActionRoll:
        return ActionRoll(
            fight=self.fight,
            own_terms=self.own_terms(),
            pool=int(inputs["pool"]),
            sheets=self.sheets,
            opponent=inputs["opponent"],
            skill=inputs["skill"],
            grade=inputs["grade"],
            to_effect=inputs["to_effect"] or 0,
            effect=USUAL_EFFECT if inputs["effect"] is None else inputs["effect"],
            clock="theirs" if inputs["clock"] == "theirs" else self.clocks.get(inputs["clock"]),
            pierces=inputs["pierces"],
        )

    def follow_ups(self, result: Result[Combatant]) -> list[FollowUp]:
        fight, given = self.fight, self.cleaned_data
        if not (
            fight.difficulty and fight.actions_left and result.roll.outcome in WITH_CONSEQUENCES
        ):
            return []
        foe = given["opponent"]
        url = fight.address(
            "combat:consequence",
            at=result.subject.seat,
            by=foe.seat if foe and foe.is_active else "",
            skill=given["skill"],
            grade=given["grade"],
        )
        return [FollowUp("Spend an action on a consequence", url)]


class DefenceRollForm(PoolForm):
    """Against the oldest consequence that hangs over them."""

    defines = DefenceRoll
    up_front = ("pool",)

    def prepare(self) -> None:
        waiting = (each for each in self.fight.pending if each.target in self.subjects)
        self.consequence = next(waiting, None)

    @property
    def stakes(self) -> object:
        """Another consequence may take the same dice, and cost more."""
        return super().stakes, self.consequence and self.consequence.pk

    def define(self, inputs: Inputs) -> DefenceRoll:
        if not self.consequence:
            raise Refusal(f"{self.subjects[0]} has nothing to defend against.")
        return DefenceRoll(
            fight=self.fight,
            own_terms=self.own_terms(),
            pool=int(inputs["pool"]),
            consequence=self.consequence,
        )
