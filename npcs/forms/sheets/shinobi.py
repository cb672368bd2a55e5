from collections.abc import Mapping

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.layout import Step
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ...models import NPC
from ...rules.sheets import shinobi
from ...rules.sheets.shinobi import ShinobiSheet, Skill, SkillSet
from ...rules.text import fold
from ...services.sheets import name_skill_sets, skill_sets_of
from ..fields import Entries, Words
from .base import SheetForm

SETS = tuple(f"set_{number}" for number in range(1, 6))


def _choice(label: str, options: Mapping[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=options, required=False)


class ShinobiForm(SheetForm):
    kind = ShinobiSheet
    settings_route = "npcs:skill-sets"
    settings_label = "Rename the Skill Sets"
    layout = Layout(
        Step("Who they are", "name", "occupation", "description", "manner", "goal"),
        Step(
            "How formidable",
            "complexity",
            "shinobi_rank",
            "difficulty",
            hint="Change the complexity at any time: nothing that you typed is lost.",
        ),
        Step(
            "Skill Sets",
            *SETS,
            hint="From Standard up. Usually one Primary, two Standard, two Poor.",
        ),
        Step(
            "Skill points",
            "skills",
            hint="For a Complex NPC: three that define them, and defences.",
        ),
        Step("Style", "strengths", "weaknesses", "notes"),
    )

    complexity = _choice("Complexity", shinobi.COMPLEXITIES)
    shinobi_rank = _choice("Rank", {key: rank.label for key, rank in shinobi.RANKS.items()})
    difficulty = _choice("Conflict difficulty", shinobi.DIFFICULTIES)
    skills = Entries("Each with 0 to 5 points", Skill.parse, "Analyze 5, Resist 2")
    strengths = Words("Strengths", wide=True)
    weaknesses = Words("Weaknesses", wide=True)

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        self.set_names = dict(zip(SETS, skill_sets_of(campaign), strict=True))
        super().__init__(data, campaign, npc)
        for field, name in self.set_names.items():
            self.fields[field].label = name

    def to_fields(self, npc: NPC) -> dict[str, object]:
        grades = dict(npc.stats_as(ShinobiSheet).skill_sets)
        graded = {field: grades.get(name, "poor") for field, name in self.set_names.items()}
        return super().to_fields(npc) | graded

    def from_fields(self, values: Mapping[str, object]) -> dict[str, object]:
        sets = (
            SkillSet(name, str(values.get(key) or "poor")) for key, name in self.set_names.items()
        )
        return {**values, "skill_sets": tuple(sets)}


ShinobiForm.base_fields.update(
    {name: _choice("", {key: each.label for key, each in shinobi.GRADES.items()}) for name in SETS}
)


class SkillSetsForm(CampaignForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(
            data, campaign, initial=dict(zip(SETS, skill_sets_of(campaign), strict=True))
        )
        for number, name in enumerate(SETS, 1):
            self.fields[name] = forms.CharField(label=f"Skill Set {number}", max_length=40)

    def clean(self) -> None:
        names = list(self.cleaned_data.values())
        if len(set(map(fold, names))) < len(names):
            raise forms.ValidationError("Give each Skill Set its own name.")

    def save(self, entry: OpenEntry) -> None:
        name_skill_sets(entry, names=[self.cleaned_data[name] for name in SETS])
