"""The inputs of each morale rule, for any form that makes a morale check."""

from collections import defaultdict
from typing import Any

from django import forms

from campaign.core.forms.checks import CheckForm, Inputs, Modifier, Pills, Ticks
from campaign.core.rules.checks import Check, Term, nonzero
from campaign.core.rules.words import listed

from ..rules.kaernest_morale import BASE_TD, FACTORS, TRIGGERS, own_factors
from ..rules.morale import Situation, Troop
from ..standing import house_of, morale_of
from .old_school import graded


class SituationForm(CheckForm[Any]):
    def situation(self, inputs: Inputs) -> Situation:
        raise NotImplementedError

    def troop(self, subject: Any) -> Troop:
        raise NotImplementedError

    def check(self, subject: Any, inputs: Inputs) -> Check:
        return morale_of(self.campaign).check(self.troop(subject), self.situation(inputs))

    def advice(self, subject: Any) -> str:
        conditions = listed(self.troop(subject).conditions).lower()
        return f"They are {conditions}." if conditions else ""

    def cause(self) -> str:
        """Why the check was made, for the record."""
        return str(self.cleaned_data["reason"])


class TwoD6Situation(SituationForm):
    up_front = ("pressure",)

    pressure = Pills(graded("Winning", "Hopeful", "Even", "Losing", "Hopeless"), "Situation", "0")
    reason = forms.CharField(label="What tests them", max_length=100, required=False)

    def situation(self, inputs: Inputs) -> Situation:
        return Situation(nonzero(Term("The situation", int(inputs["pressure"]))) + self.own_terms())


class TwoD12Situation(SituationForm):
    up_front = ("trigger", "bonus", "penalty")
    ruling_label = "The outcome is obvious"

    trigger = forms.ChoiceField(
        label="Trigger",
        choices={key: each.label for key, each in TRIGGERS.items()},
        initial="escalation",
    )
    bonus = Ticks(
        {key: term.label for key, term in FACTORS.items() if term.value > 0}, "Bonus dice"
    )
    penalty = Ticks(
        {key: term.label for key, term in FACTORS.items() if term.value < 0}, "Penalty dice"
    )
    reason = forms.CharField(label="Your own trigger", max_length=100, required=False)
    pairing = Pills(
        {"trigger": "By the trigger", "authority": "Authority", "fear": "Fear"}, "Challenged by"
    )
    difficulty = Modifier("Another TD", 1, 60, help_text=str(BASE_TD))
    difficulty_reason = forms.CharField(label="Why the TD changes", max_length=60, required=False)
    # Situations give dice here, never numbers.
    modifier = Modifier("Other dice, + or −", -5, 5)

    def clean(self) -> dict[str, Any] | None:
        given = self.cleaned_data
        if given.get("difficulty") not in (None, BASE_TD) and not given.get("difficulty_reason"):
            raise forms.ValidationError(
                "The TD changes only for a stated reason. Give one, under More."
            )
        if given.get("trigger") == "own" and not given.get("reason"):
            raise forms.ValidationError("A check needs a trigger. Name your own, under More.")
        return super().clean()

    def already_counted(self, name: str) -> dict[str, list[Any]]:
        counted = defaultdict(list)
        for subject in self.subjects if name == "penalty" else ():
            for factor in own_factors(self.troop(subject)):
                counted[factor].append(subject)
        return counted

    def advice(self, subject: Any) -> str:
        same_fact = TRIGGERS[self.cleaned_data["trigger"]].same_fact
        if same_fact not in self.cleaned_data["penalty"]:
            return super().advice(subject)
        unused = f"“{FACTORS[same_fact].label}” is the trigger itself, so it gives no die."
        return f"{super().advice(subject)} {unused}".strip()

    def situation(self, inputs: Inputs) -> Situation:
        changed = inputs["difficulty"] not in (None, BASE_TD)
        return Situation(
            trigger=inputs["trigger"],
            pairing=inputs["pairing"].removeprefix("trigger"),
            factors=[*inputs["bonus"], *inputs["penalty"]],
            other_dice=next(iter(self.own_terms()), Term("", 0)),
            difficulty=Term(inputs["difficulty_reason"], inputs["difficulty"]) if changed else None,
            critical_margin=house_of(self.campaign).critical_margin,
        )

    def cause(self) -> str:
        return super().cause() or TRIGGERS[self.cleaned_data["trigger"]].label.lower()
