from collections.abc import Mapping
from typing import ClassVar, TypedDict

from django import forms
from django.http import QueryDict
from django.urls import reverse

from campaign.core.forms.checks import CheckForm, FollowUp, Inputs
from campaign.core.forms.controls import Modifier, Switch
from campaign.core.models import Person
from campaign.core.rules.checks import Terms
from campaign.core.services.checks import Result

from ...cast import Cast
from ...checks.base import BondCheck, PersonsSkill, is_cohort
from ...models import Bond


class SharedInputs(TypedDict):
    """Those that every `BondCheck` takes."""

    cast: Cast
    own_terms: Terms
    secret: bool
    typed_skills: Mapping[PersonsSkill, int]


class BondCheckForm(CheckForm[Bond]):
    """Its subjects are each NPC's bond with their employer, unless another character is named."""

    defines: ClassVar[type[BondCheck]]
    definition: BondCheck
    by_label: ClassVar[str] = "Character"  # blank if only the employer can matter
    skills: ClassVar[tuple[str, ...]] = ()  # those of a character's that it may use
    # By outcome, the buttons that end a service, and how. No result ends one by itself.
    endings: ClassVar[Mapping[str, Mapping[str, str]]] = {}

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        """Whether to offer its tab."""
        return cls.defines.for_groups or len(cast.npcs) == 1

    @classmethod
    def tab_title(cls, cast: Cast) -> str:
        return cls.defines.title

    def __init__(self, data: QueryDict, cast: Cast) -> None:
        self.cast = cast
        self.blank_skills: dict[str, PersonsSkill] = {}  # by the field that asks for each
        self.on_demand = self.blank_skills
        asked = data.get("by") if self.by_label else None
        named = next((each for each in cast.characters.values() if str(each.pk) == asked), None)
        super().__init__(data, cast.campaign, cast.pairs(named))

    def prepare(self) -> None:
        for character in {bond.character for bond in self.subjects}:
            self.ask_if_blank(character, *self.skills)
        if self.by_label:
            choices = {"": "Their employer"} | self.character_choices()
            self.fields["by"] = forms.ChoiceField(
                label=self.by_label, choices=choices, required=False
            )

    def character_choices(self) -> dict[str, str]:
        named = self.subjects[0].character if self.subjects else None
        characters = self.cast.characters.values()
        return {str(each.pk): each.name for each in characters if not each.retired or each == named}

    def ask_if_blank(self, person: Person, *keys: str) -> None:
        for key in keys:
            if (skill := PersonsSkill(person, key)).is_blank:
                name = f"{key}-{person.pk}"
                self.fields[name] = Modifier(str(skill), hint="Blank, so +0")
                self.blank_skills[name] = skill

    def asked_now(self) -> list[str]:
        """The blank skills that this check uses, or would with another of the compared pills."""
        if not self.forecasts:
            return [name for name in self.blank_skills if name in self.data]
        definitions = [self.definition, *self.alternatives.values()]
        used = {
            skill
            for definition in definitions
            if isinstance(definition, BondCheck)
            for bond in self.subjects
            for skill in definition.skills_used(bond)
        }
        asked = [name for name, skill in self.blank_skills.items() if skill in used]
        return sorted(asked, key=lambda name: str(self.blank_skills[name]))

    def shared(self, inputs: Inputs) -> SharedInputs:
        skills = self.blank_skills.items()
        return SharedInputs(
            cast=self.cast,
            own_terms=self.own_terms(),
            secret=inputs.get("secret", False),
            typed_skills={
                skill: inputs[name] for name, skill in skills if inputs[name] is not None
            },
        )

    def clean(self) -> None:
        if not self.cast.npcs:
            raise forms.ValidationError("Nobody is with the party.")
        if not self.subjects:
            raise forms.ValidationError("Add a character first, under Party.")
        if self.subjects[1:] and not self.defines.for_groups:
            raise forms.ValidationError("This check is for one NPC at a time.")
        super().clean()

    def follow_ups(self, result: Result[Bond]) -> list[FollowUp]:
        choices = self.endings.get(result.roll.outcome, {})
        if not (choices and (contract := self.cast.contract(result.subject.npc))):
            return []
        keys = [self.campaign.slug, contract.pk]
        return [
            FollowUp(label, reverse("loyalty:end", args=keys, query={"ending": ending}))
            for label, ending in choices.items()
        ]

    def next_check(self, label: str, kind: str, bond: Bond, **inputs: str) -> FollowUp:
        query = {"switch": "", "who": str(bond.npc_id), "by": str(bond.character_id), **inputs}
        url = reverse("loyalty:check", args=[self.campaign.slug, kind], query=query)
        return FollowUp(label, url, is_check=True)


class SparesCohortsForm(BondCheckForm):
    force = Switch("Make a cohort roll too")

    def prepare(self) -> None:
        super().prepare()
        if any(map(is_cohort, self.subjects)):
            self.up_front = (*self.up_front, "force")
        else:
            del self.fields["force"]


def secrecy() -> Switch:
    return Switch("Keep this from the players")
