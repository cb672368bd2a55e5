"""The panels of the rolls on an NPC's sheet. `stat` is whatever was clicked in the stat block."""

from collections.abc import Mapping
from typing import ClassVar

from django import forms

from campaign.core.forms.checks import CheckForm, Inputs
from campaign.core.forms.controls import Modifier, Phrase, Pills, Switch
from campaign.core.forms.fields import set_choices
from campaign.core.rules.checks import Contender, Term

from ..checks import BeastCommand, Contest, OpposedRoll, SkillRoll, TaskRoll
from ..models import NPC
from ..reads.ties import beasts_of
from ..rules import hack100, kaernest
from ..rules.sheets.hack100 import HIGHEST, Hack100Sheet
from ..rules.sheets.kaernest import KaernestSheet


def difficulties() -> Pills:
    labels = {key: term.label for key, term in hack100.DIFFICULTIES.items()}
    return Pills(labels, "Difficulty", "normal")


def extra_dice(label: str) -> Pills:
    net = {"-2": "2 penalty", "-1": "1 penalty", "0": "None", "1": "1 bonus", "2": "2 bonus"}
    return Pills(net, label, "0")


class SheetRollForm(CheckForm[NPC]):
    sheet: ClassVar[str]

    @classmethod
    def suits(cls, npc: NPC) -> bool:
        return True

    def offer(self, name: str, options: Mapping[str, str]) -> None:
        set_choices(self.fields[name], options)
        self.fields[name].initial = next(iter(options), None)


class TaskRollForm(SheetRollForm):
    defines: ClassVar[type[TaskRoll]] = TaskRoll
    sheet = Hack100Sheet.key
    up_front: tuple[str, ...] = ("stat", "difficulty")

    stat = forms.ChoiceField(label="Ability")
    difficulty = difficulties()

    def prepare(self) -> None:
        self.stats = self.subjects[0].stats_as(Hack100Sheet)
        self.offer("stat", {name: f"{name} {value}%" for name, value in self.stats.values.items()})

    def define(self, inputs: Inputs) -> TaskRoll:
        return TaskRoll(
            own_terms=self.own_terms(), ability=inputs["stat"], difficulty=inputs["difficulty"]
        )


class OpposedRollForm(TaskRollForm):
    defines = OpposedRoll
    up_front = ("stat", "opponent", "defence")

    opponent = Phrase("Against", 100, hint="Whom")
    defence = forms.IntegerField(label="Their %", min_value=0, max_value=HIGHEST, initial=30)

    def define(self, inputs: Inputs) -> OpposedRoll:
        return OpposedRoll(
            own_terms=self.own_terms(),
            ability=inputs["stat"],
            difficulty=inputs["difficulty"],
            opponent=inputs["opponent"],
            defence=inputs["defence"],
        )


class BeastCommandForm(TaskRollForm):
    defines = BeastCommand
    up_front = ("beast", "stat", "order")

    beast = forms.ChoiceField(
        label="Beast", error_messages={"required": "Link them to one first, as its handler."}
    )
    order = Pills({"plain": "A plain one", "extreme": "Against its own interest"}, "Order")

    @classmethod
    def suits(cls, npc: NPC) -> bool:
        return beasts_of(npc).exists()

    def prepare(self) -> None:
        super().prepare()
        self.beasts = {str(beast.pk): beast for beast in beasts_of(self.subjects[0])}
        self.offer("beast", {key: beast.name for key, beast in self.beasts.items()})
        names = [rating.name for rating in self.stats.specialisms]
        handling = [name for name in names if "handl" in name.casefold()]
        self.fields["stat"].initial = [*handling, *names, "Influence"][0]

    def define(self, inputs: Inputs) -> BeastCommand:
        return BeastCommand(
            own_terms=self.own_terms(),
            ability=inputs["stat"],
            difficulty=inputs["difficulty"],
            beast=self.beasts[inputs["beast"]],
            is_extreme=inputs["order"] == "extreme",
        )


def _dice(label: str) -> Pills:
    return Pills({str(n): str(n) for n in range(kaernest.MOST_EXTRA_DICE + 1)}, label)


class SkillRollForm(SheetRollForm):
    defines: ClassVar[type[SkillRoll]] = SkillRoll
    sheet = KaernestSheet.key
    up_front: tuple[str, ...] = (
        "attribute",
        "skill",
        "bonus",
        "penalty",
        "difficulty",
        "unhindered",
    )

    attribute = forms.ChoiceField(label="Attribute")
    skill = Phrase("Skill", 200, hint="Any, or none")
    bonus = _dice("Bonus dice")
    penalty = _dice("Penalty dice")
    difficulty = forms.IntegerField(label="TD", min_value=0, max_value=99, initial=16)
    unhindered = Switch("Their severe wound does not hinder this")

    def prepare(self) -> None:
        self.stats = self.subjects[0].stats_as(KaernestSheet)
        self.offer("attribute", {score.name: str(score) for score in self.stats.attributes})
        pairing = self.stats.pairing_for(self.data.get("stat", ""))
        self.sent.setdefault("attribute", pairing.attribute)
        self.sent.setdefault("skill", pairing.skill)
        if not self.stats.severely_wounded:
            del self.fields["unhindered"]

    def prepare_to_draw(self) -> None:
        self.suggest("skill", self.stats.rolled_skills)

    def against(self, inputs: Inputs) -> Contender | int:
        return int(inputs["difficulty"])

    def define(self, inputs: Inputs) -> SkillRoll:
        return self.defines(
            own_terms=self.own_terms(),
            attribute=inputs["attribute"],
            skill=inputs["skill"],
            bonus_dice=int(inputs["bonus"]),
            penalty_dice=int(inputs["penalty"]),
            unhindered=inputs.get("unhindered", False),
            against=self.against(inputs),
        )


class ContestForm(SkillRollForm):
    defines = Contest
    up_front = (*SkillRollForm.up_front, "opponent", "their_bonus")

    opponent = Phrase("Against", 100, hint="Whom")
    their_bonus = Modifier("Who adds")
    their_dice = extra_dice("Their extra dice")

    def prepare(self) -> None:
        super().prepare()
        del self.fields["difficulty"]

    def against(self, inputs: Inputs) -> Contender:
        terms = (Term("Attribute and skill", inputs["their_bonus"] or 0),)
        dice = kaernest.dice_for(int(inputs["their_dice"]))
        return Contender(inputs["opponent"] or "Opponent", dice, terms)


ROLL_FORMS: dict[str, type[SheetRollForm]] = {
    form.defines.kind: form
    for form in (TaskRollForm, OpposedRollForm, BeastCommandForm, SkillRollForm, ContestForm)
}
