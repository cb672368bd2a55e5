from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.urls import reverse

from campaign.core.forms.checks import CheckForm, FollowUp, Modifier, Result
from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind, Person, Roll
from campaign.core.rules.checks import Side, Term, nonzero
from campaign.core.rules.dice import D20
from campaign.core.rules.people import Traits
from campaign.core.rules.words import signed

from ..models import Bond, Event, Kind
from ..pairs import Cast
from ..rules.orders import OBEYS
from ..rules.standing import Gauge, Nerve
from ..services.history import happening
from ..standing import gauges_of, rules_of

SKILLS = {
    "diplomacy": "Diplomacy",
    "intimidate": "Intimidate",
    "sense_motive": "Sense Motive",
    "bluff": "Bluff",
}


class BondCheck(CheckForm[Bond]):
    """A check on how an NPC stands with a character: their employer, unless another is named."""

    for_groups: ClassVar[bool] = False
    difficulty_input: ClassVar[str] = ""  # the one input that the week's desk offers
    by_label: ClassVar[str] = "Character"  # blank if only the employer can matter
    skills: ClassVar[tuple[str, ...]] = ()  # those of a character's that it may use

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        """Whether to offer its tab."""
        return cls.for_groups or len(cast.npcs) == 1

    @classmethod
    def tab_title(cls, cast: Cast) -> str:
        return cls.title

    def __init__(self, data: QueryDict, cast: Cast) -> None:
        self.cast = cast
        self.orders: dict[Any, str] = {}  # by NPC, when each has an order of their own
        self._gauges: dict[Any, dict[str, Gauge]] = {}
        self.blank_skills: dict[str, tuple[Person, str]] = {}  # those in use, by their field
        asked = data.get("by") if self.by_label else None
        named = next((each for each in cast.characters.values() if str(each.pk) == asked), None)
        super().__init__(data, cast.campaign, cast.pairs(named))

    def prepare(self) -> None:
        for character in {bond.character for bond in self.subjects}:
            self.ask_if_blank(character, *self.skills)
        if not self.by_label:
            return
        cast, named = self.cast, self.subjects[0].character if self.subjects else None
        characters = [
            (str(each.pk), each.name)
            for each in cast.characters.values()
            if not each.retired or each == named
        ]
        self.fields["by"] = forms.ChoiceField(
            label=self.by_label, choices=[("", "Their employer"), *characters], required=False
        )

    def clean(self) -> dict[str, Any] | None:
        if not self.subjects:
            raise forms.ValidationError(
                "Add a character first, under Party."
                if self.cast.npcs
                else "Nobody is with the party."
            )
        if self.subjects[1:] and not self.for_groups:
            raise forms.ValidationError("This check is for one NPC at a time.")
        if dead := next((bond for bond in self.subjects if bond.npc.dead), None):
            raise forms.ValidationError(f"{dead} is dead.")
        return super().clean()

    def ask_if_blank(self, person: Person, *skills: str) -> None:
        for skill in skills:
            if getattr(person, skill) is None:
                name, label = f"{skill}-{person.pk}", f"{person}’s {SKILLS[skill]}"
                self.fields[name] = Modifier(label, help_text="Blank, so +0")
                self.on_demand = [*self.on_demand, name]

    def asked_now(self) -> list[str]:
        if not self.forecasts:
            return [name for name in self.on_demand if name in self.data]
        self.comparison  # noqa: B018 (its other options may use other skills)
        return sorted(self.blank_skills, key=lambda name: str(self.fields[name].label))

    def skill_side(self, person: Person, skill: str, terms: Sequence[Term] = ()) -> Side:
        """A skill that the sheet leaves blank is taken on the spot."""
        traits = person.traits
        if (name := f"{skill}-{person.pk}") in self.fields:
            self.blank_skills[name] = person, skill
            traits = traits._replace(**{skill: self.cleaned_data[name]})
        return skill_side(traits, skill, terms)

    def roll(self, entry: OpenEntry) -> list[Result]:
        results = super().roll(entry)
        for name, (person, skill) in self.blank_skills.items():
            if (typed := self.cleaned_data[name]) is not None:
                entry.change(person, **{skill: typed})
                entry.say(
                    EntryKind.PEOPLE, f"{self.fields[name].label} is {signed(typed)}.", person
                )
        return results

    def gauges(self, bond: Bond) -> dict[str, Gauge]:
        """As they stood before this check."""
        if bond.pk not in self._gauges:
            self._gauges[bond.pk] = {
                each.scale.key: each for each in gauges_of(self.campaign, bond)
            }
        return self._gauges[bond.pk]

    def order_to(self, bond: Bond) -> str:
        return self.orders.get(bond.npc_id) or str(self.cleaned_data["what"])

    def nerve(self, bond: Bond) -> Nerve:
        return rules_of(self.campaign).nerve(list(self.gauges(bond).values()))

    def save_side(self, bond: Bond, save: str, *terms: Term) -> Side:
        gauge = self.gauges(bond)[save]
        return Side(bond.npc.name, D20, (Term(gauge.scale.title, gauge.value), *terms))

    @contextmanager
    def recording(
        self,
        entry: OpenEntry,
        bond: Bond,
        roll: Roll,
        detail: str,
        *,
        kind: Kind = Kind.CHECK,
        told: str = "",
    ) -> Iterator[Event]:
        if self.orders and roll.outcome == OBEYS.key:
            told = ""  # that the week rolled for them at all would give their loyalty away
        words = {"title": roll.label, "detail": detail, "tone": roll.tone, "told": told}
        with happening(entry, bond, kind, roll=roll, **words) as event:
            yield event

    def endings(self, bond: Bond, choices: Mapping[str, str]) -> list[FollowUp]:
        """Buttons that end a service. No result ends one by itself."""
        contract = self.cast.contract(bond.npc)
        if not contract:
            return []
        url = reverse("loyalty:end", args=[self.campaign.slug, contract.pk])
        return [FollowUp(label, f"{url}?ending={ending}") for label, ending in choices.items()]

    def next_check(self, label: str, kind: str, bond: Bond, **inputs: str) -> FollowUp:
        url = reverse("loyalty:check", args=[self.campaign.slug, kind])
        query = urlencode({"switch": "", "who": bond.npc_id, "by": bond.character_id, **inputs})
        return FollowUp(label, f"{url}?{query}", is_check=True)


def secrecy() -> forms.BooleanField:
    return forms.BooleanField(label="Keep this from the players", required=False)


def skill_side(person: Traits, skill: str, terms: Sequence[Term] = ()) -> Side:
    bonus = getattr(person, skill)
    label = f"{SKILLS[skill]}, left blank" if bonus is None else SKILLS[skill]
    return Side(person.name, D20, (Term(label, bonus or 0), *nonzero(*terms)))


def is_exempt(bond: Bond, inputs: Mapping[str, Any]) -> bool:
    """Cohorts make no checks unless the GM forces one."""
    return bond.is_serving and bond.contract.cohort and not inputs.get("force")


COHORT_EXEMPT = "A cohort makes no checks unless you force one."


class SparesCohorts(BondCheck):
    force = forms.BooleanField(label="Make a cohort roll too", required=False)

    def prepare(self) -> None:
        super().prepare()
        if any(is_exempt(bond, {}) for bond in self.subjects):
            self.up_front = (*self.up_front, "force")
        else:
            del self.fields["force"]
