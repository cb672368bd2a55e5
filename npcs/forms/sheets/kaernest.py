from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.layout import Step

from ...rules.sheets.kaernest import TIERS, WIDEST, KaernestSheet, Score, Wound
from ..fields import Entries, Number, Words
from ..people import DOCTRINE
from .base import SheetForm


def _score(label: str) -> Number:
    return Number(label, -WIDEST, WIDEST)


class KaernestForm(SheetForm):
    kind = KaernestSheet
    layout = Layout(
        Step("Who they are", "name", "occupation", "description"),
        Step("How they meet trouble", *DOCTRINE, hint="These matter more than the numbers."),
        Step(
            "Attributes",
            "finesse",
            "presence",
            "will",
            "other_attributes",
            hint="Most adults have 1 or 2, and a professional 3 where it counts.",
        ),
        Step(
            "Skills",
            "evasion",
            "discipline",
            "resolve",
            "morale",
            "other_skills",
            hint="Any that is not listed is +0.",
        ),
        Step(
            "Defense and observation",
            "tier",
            "shield",
            "observing_attribute",
            "observing_skill",
            hint="A minion uses static values. An elite or a boss rolls.",
        ),
        Step("Harm and notes", "hit_points", "wounds", "notes"),
    )

    tier = forms.ChoiceField(label="Standing", choices=TIERS, required=False)
    finesse = _score("Finesse")
    presence = _score("Presence")
    will = _score("Will")
    other_attributes = Entries("Other attributes", Score.parse, "Might 2, Wits -1")
    evasion = _score("Evasion")
    discipline = _score("Discipline")
    resolve = _score("Resolve")
    morale = _score("Morale")
    other_skills = Entries("Other skills", Score.parse, "Observation 2, Spears 1")
    shield = Number("Shield", 0, WIDEST)
    observing_attribute = Words("Attribute for observing")
    observing_skill = Words("Skill for observing")
    hit_points = Number("Health", 1, 99_999)
    wounds = Entries("Wounds", Wound.parse, "cut brow, broken arm (severe)")
