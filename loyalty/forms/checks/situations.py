"""The inputs of each morale rule, for any form that makes a morale check."""

from collections import defaultdict

from django import forms

from campaign.core.forms.checks import CheckForm, Inputs
from campaign.core.forms.controls import Modifier, Phrase, Pills, Ticks
from campaign.core.rules.checks import Term
from campaign.core.rules.words import listed
from campaign.core.services.checks import Who

from ...checks.morale import PRESSURES, MoraleCheck, pressure_terms
from ...rules.kaernest_morale import BASE_TD, FACTORS, TRIGGERS, own_factors
from ...rules.morale import Situation
from ...standing import house_of

PENALTIES = {key: term.label for key, term in FACTORS.items() if term.value < 0}


class SituationForm(CheckForm[Who]):
    def morale_check(self, situation: Situation, cause: str) -> MoraleCheck[Who]:
        raise NotImplementedError


class TwoD6Situation(SituationForm[Who]):
    up_front = ("pressure",)

    pressure = Pills(PRESSURES, "Situation", "0")
    reason = Phrase("What tests them", 100)

    def define(self, inputs: Inputs) -> MoraleCheck[Who]:
        situation = Situation(pressure_terms(inputs["pressure"]) + self.own_terms())
        return self.morale_check(situation, inputs["reason"])


class TwoD12Situation(SituationForm[Who]):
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
    penalty = Ticks(PENALTIES, "Penalty dice")
    reason = Phrase("Your own trigger", 100)
    pairing = Pills(
        {"trigger": "By the trigger", "authority": "Authority", "fear": "Fear"}, "Challenged by"
    )
    difficulty = Modifier("Another TD", 1, 60, hint=str(BASE_TD))
    difficulty_reason = Phrase("Why the TD changes", 60)
    # Situations give dice here, never numbers.
    modifier = Modifier("Other dice, + or −", -5, 5)

    def prepare_to_draw(self) -> None:
        """Show the penalties that count without a tick, and for whom."""
        morale, counted = self.morale_check(Situation(), ""), defaultdict(list)
        for subject in self.subjects:
            for factor in own_factors(morale.troop(subject)):
                counted[factor].append(str(subject))
        for_all = [key for key, names in counted.items() if len(names) == len(self.subjects)]
        for_some = {
            key: f"{PENALTIES[key]} (already {listed(names)})"
            for key, names in counted.items()
            if key in PENALTIES and key not in for_all
        }
        buttons = self.fields["penalty"].widget
        buttons.choices, buttons.fixed = PENALTIES | for_some, for_all

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("difficulty") not in (None, BASE_TD) and not given.get("difficulty_reason"):
            raise forms.ValidationError(
                "The TD changes only for a stated reason. Give one, under More."
            )
        if given.get("trigger") == "own" and not given.get("reason"):
            raise forms.ValidationError("A check needs a trigger. Name your own, under More.")
        super().clean()

    def define(self, inputs: Inputs) -> MoraleCheck[Who]:
        changed = inputs["difficulty"] not in (None, BASE_TD)
        situation = Situation(
            trigger=inputs["trigger"],
            pairing=inputs["pairing"].removeprefix("trigger"),
            factors=[*inputs["bonus"], *inputs["penalty"]],
            other_dice=next(iter(self.own_terms()), Term("", 0)),
            difficulty=Term(inputs["difficulty_reason"], inputs["difficulty"]) if changed else None,
            critical_margin=house_of(self.campaign).critical_margin,
        )
        cause = inputs["reason"] or TRIGGERS[inputs["trigger"]].label.lower()
        return self.morale_check(situation, cause)
