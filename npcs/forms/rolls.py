"""What an NPC rolls from their sheet, in the panel that every check shares."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms

from campaign.core.forms.checks import CheckForm, Inputs, Modifier, Pills, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Side, Term, Terms, nonzero, total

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


class SheetRoll(CheckForm[NPC]):
    """`stat` is whatever was clicked in the stat block."""

    sheet: ClassVar[str]

    @classmethod
    def suits(cls, npc: NPC) -> bool:
        return True

    def attempt(self) -> str:
        return f"rolled {self.cleaned_data['stat']}"

    def apply(self, entry: OpenEntry, subject: NPC, roll: Roll) -> Verdict:
        return Verdict(f"{subject} {self.attempt()}: {roll.label.lower()}.")

    def offer(self, name: str, options: dict[str, str]) -> None:
        field: Any = self.fields[name]
        field.choices, field.initial = options, next(iter(options), None)


class TaskRoll(SheetRoll):
    sheet = Hack100Sheet.key
    kind = "task"
    title = "Task roll"
    up_front: tuple[str, ...] = ("stat", "difficulty")

    stat = forms.ChoiceField(label="Ability")
    difficulty = difficulties()

    def prepare(self) -> None:
        self.stats = self.subjects[0].stats_as(Hack100Sheet)
        self.offer("stat", {name: f"{name} {value}%" for name, value in self.stats.values.items()})

    def value(self, inputs: Inputs) -> Terms:
        ability = Term(inputs["stat"], self.stats.values[inputs["stat"]])
        return (ability, *nonzero(hack100.DIFFICULTIES[inputs["difficulty"]]), *self.own_terms())

    def check(self, subject: NPC, inputs: Inputs) -> Check:
        return hack100.task_roll(subject.name, self.value(inputs))


class OpposedRoll(TaskRoll):
    kind = "opposed"
    title = "Opposed roll"
    up_front = ("stat", "opponent", "defence")

    opponent = forms.CharField(label="Against", max_length=100, required=False, help_text="Whom")
    defence = forms.IntegerField(label="Their %", min_value=0, max_value=HIGHEST, initial=30)

    def check(self, subject: NPC, inputs: Inputs) -> Check:
        defender, defence = inputs["opponent"] or "Defender", Term("", inputs["defence"])
        return hack100.opposed_roll(subject.name, self.value(inputs), defender, (defence,))

    def attempt(self) -> str:
        return f"{super().attempt()} against {self.cleaned_data['opponent'] or 'a defender'}"


class Command(TaskRoll):
    kind = "command"
    title = "Command a beast"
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

    def clean(self) -> dict[str, Any] | None:
        beast = self.beasts.get(self.cleaned_data.get("beast", ""))
        if beast and self.cleaned_data.get("order") == "extreme" and self.sheet not in beast.sheets:
            raise forms.ValidationError(f"{beast} needs a Hack100 sheet, for its Willpower.")
        return super().clean()

    def check(self, subject: NPC, inputs: Inputs) -> Check:
        if inputs["order"] == "plain":
            return super().check(subject, inputs)
        beast = self.beasts[inputs["beast"]]
        will = Term("Willpower", beast.stats_as(Hack100Sheet).values["Willpower"])
        return hack100.opposed_roll(subject.name, self.value(inputs), beast.name, (will,))

    def apply(self, entry: OpenEntry, subject: NPC, roll: Roll) -> Verdict:
        beast = self.beasts[self.cleaned_data["beast"]]
        obeys = roll.outcome in (hack100.CRITICAL.key, hack100.SUCCESS.key, hack100.WIN.key)
        result = f"{beast} {'obeys' if obeys else 'does not obey'}."
        return Verdict(f"{subject} gave an order: {roll.label.lower()}. {result}", result)


def _dice(label: str) -> Pills:
    return Pills({str(n): str(n) for n in range(kaernest.MOST_EXTRA_DICE + 1)}, label)


class SkillRoll(SheetRoll):
    sheet = KaernestSheet.key
    kind = "skill"
    title = "Against a TD"
    up_front: tuple[str, ...] = (
        "attribute",
        "skill",
        "bonus",
        "penalty",
        "difficulty",
        "unhindered",
    )

    attribute = forms.ChoiceField(label="Attribute")
    skill = forms.CharField(label="Skill", max_length=200, required=False, help_text="Any, or none")
    bonus = _dice("Bonus dice")
    penalty = _dice("Penalty dice")
    difficulty = forms.IntegerField(label="TD", min_value=0, max_value=99, initial=16)
    unhindered = forms.BooleanField(label="Their severe wound does not hinder this", required=False)

    def prepare(self) -> None:
        self.stats = self.subjects[0].stats_as(KaernestSheet)
        attributes = {score.name: str(score) for score in self.stats.attributes}
        self.offer("attribute", attributes)
        clicked = self.data.get("stat", "")
        if clicked in attributes:
            self.start_with("attribute", clicked)
        else:
            self.start_with("attribute", self.stats.attribute_for(clicked))
            self.start_with("skill", clicked)
        if not self.stats.severely_wounded:
            del self.fields["unhindered"]

    def suggested(self, name: str) -> Sequence[str]:
        return [score.name for score in self.stats.skills] if name == "skill" else ()

    def is_hindered(self) -> bool:
        return self.stats.severely_wounded and not self.cleaned_data["unhindered"]

    def against(self, inputs: Inputs) -> Side | int:
        return int(inputs["difficulty"])

    def check(self, subject: NPC, inputs: Inputs) -> Check:
        extra = nonzero(
            Term("Bonus dice", int(inputs["bonus"])),
            Term("Penalty dice", -int(inputs["penalty"])),
            Term("Severe wound", -self.is_hindered()),
        )
        terms = self.stats.roll_terms(inputs["attribute"], inputs["skill"]) + self.own_terms()
        side = Side(subject.name, kaernest.dice_for(total(extra)), terms, extra)
        return kaernest.skill_roll(side, self.against(inputs))

    def attempt(self) -> str:
        return f"rolled {self.cleaned_data['skill'] or self.cleaned_data['attribute']}"


class Contest(SkillRoll):
    kind = "contest"
    title = "Against a roll"
    up_front = (*SkillRoll.up_front, "opponent", "their_bonus")

    opponent = forms.CharField(label="Against", max_length=100, required=False, help_text="Whom")
    their_bonus = Modifier("Who adds")
    their_dice = extra_dice("Their extra dice")

    def prepare(self) -> None:
        super().prepare()
        del self.fields["difficulty"]

    def against(self, inputs: Inputs) -> Side:
        terms = (Term("Attribute and skill", inputs["their_bonus"] or 0),)
        dice = kaernest.dice_for(int(inputs["their_dice"]))
        return Side(inputs["opponent"] or "Opponent", dice, terms)


ROLLS: dict[str, type[SheetRoll]] = {
    form.kind: form for form in (TaskRoll, OpposedRoll, Command, SkillRoll, Contest)
}
