from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.urls import reverse

from campaign.core.forms.checks import CheckForm, FollowUp
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Side, Term, nonzero
from campaign.core.rules.dice import D20
from campaign.core.rules.people import Traits

from ..models import Bond, Event, Kind
from ..pairs import Cast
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

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        """Whether to offer its tab."""
        return cls.for_groups or len(cast.npcs) == 1

    def __init__(self, data: QueryDict, cast: Cast) -> None:
        self.cast = cast
        self.orders: dict[Any, str] = {}  # by NPC, when each has an order of their own
        self._gauges: dict[Any, dict[str, Gauge]] = {}
        asked = data.get("by") if self.by_label else None
        named = next((each for each in cast.characters.values() if str(each.pk) == asked), None)
        super().__init__(data, cast.campaign, cast.pairs(named))

    def prepare(self) -> None:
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
        query = urlencode({"who": bond.npc_id, "by": bond.character_id, **inputs})
        return FollowUp(label, f"{url}?{query}", is_check=True)


def skill_side(person: Traits, skill: str, terms: Sequence[Term] = ()) -> Side:
    return Side(
        person.name, D20, (Term(SKILLS[skill], getattr(person, skill) or 0), *nonzero(*terms))
    )


def add_drift(entry: OpenEntry, bond: Bond, drift: Mapping[str, int]) -> None:
    moved = {key: bond.drift.get(key, 0) + change for key, change in drift.items()}
    entry.change(bond, drift=bond.drift | moved)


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
