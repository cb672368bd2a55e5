from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import as_validation

from ..fight import Fight
from ..models import Combatant, CombatantKind, EncounterClock

Values = dict[str, Any]


class FightForm(CampaignForm):
    """A dialog over an encounter, about the combatant or clock that its address names."""

    title = ""  # with {combatant} or {clock} for their name
    intro = ""
    button = "Save"
    preview = ""  # a template
    kinds: tuple[str, ...] = tuple(CombatantKind)  # of combatant that it suits

    initial: Values
    combatant: Combatant
    clock: EncounterClock | None = None

    def __init__(self, data: Any, fight: Fight, asked: Mapping[str, Any], **subject: Any) -> None:
        super().__init__(data, fight.campaign)
        self.fight, self.asked = fight, asked
        vars(self).update(subject)
        self.title = self.title.format(**subject)
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the fight."""

    def arguments(self, values: Values) -> Values:
        """The service's, from the valid fields."""
        return values

    def start_from(self, row: object) -> None:
        self.initial |= {name: getattr(row, name) for name in self.fields if hasattr(row, name)}

    def drop(self, *names: str) -> None:
        self.keep_fields(*(name for name in self.fields if name not in names))

    def clean(self) -> Values | None:
        super().clean()
        with as_validation():
            return None if self.errors else self.arguments(self.cleaned_data)

    @cached_property
    def given(self) -> Values:
        """For a preview: the fields that are valid so far, typed or as they started."""
        values = {}
        for name, field in self.fields.items():
            with suppress(forms.ValidationError):
                values[name] = field.clean(self[name].value())
        return values
