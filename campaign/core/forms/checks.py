"""A check's form. It gathers the inputs of a definition, and shows the odds that they give."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Layout
from django import forms
from django.forms.utils import ErrorList
from django.http import QueryDict

from ..forecasts import DieBox, Forecast
from ..journal import OpenEntry
from ..models import Campaign
from ..rules.checks import Check, Outcome, Term, Terms, nonzero
from ..rules.refusal import Refusal
from ..rules.words import listed, percent
from ..services.checks import CheckDefinition, Result, Who, checks_for, perform
from ..services.rolls import TypedFaces
from .base import CampaignForm
from .controls import Modifier, Phrase, Pills
from .fields import as_validation
from .layout import Fold
from .rendering import StyledField

Inputs = Mapping[str, Any]  # a form's cleaned data
MOST_SUBJECTS = 250
MOST_SHOWN_SINGLY = 24


class FollowUp(NamedTuple):
    """What a result puts to the GM: a dialog to open, or another check to load."""

    label: str
    url: str
    is_check: bool = False


class PanelField(StyledField):
    @property
    def errors(self) -> ErrorList:
        """None, since they are listed with the odds, which are redrawn as the GM types."""
        return ErrorList()


class CheckForm(CampaignForm, Generic[Who]):
    """A subclass declares its fields, and makes a definition of them in `define`."""

    bound_field_class = PanelField

    defines: ClassVar[type[CheckDefinition[Any]]]
    # Inputs beyond these fold away under "More".
    up_front: tuple[str, ...] = ()
    # Inputs that are drawn only while `asked_now` names them.
    on_demand: Collection[str] = ()
    # Each option of these pills shows its chance of the check's first outcome.
    compared: ClassVar[str] = ""
    aside: ClassVar[str] = ""  # a template to draw beside the odds
    opening: ClassVar[str] = ""  # a template that draws the fields in `drawn_apart`, first
    drawn_apart: Collection[str] = ()
    closes: ClassVar[bool] = False  # its dialog closes, and the result is told in a message
    ruling_label: ClassVar[str] = "Just decide"
    own_label: ClassVar[str] = "GM’s modifier"  # when no reason is given

    modifier = Modifier("Your own modifier")
    modifier_label = Phrase("Reason for it", 60)

    def __init__(self, data: QueryDict, campaign: Campaign, subjects: Sequence[Who]) -> None:
        self.sent = data.copy()
        super().__init__(self.sent, campaign, use_required_attribute=False)
        self.subjects = subjects
        self.prepare()
        # Always bound, so that the odds show before anything is touched.
        for name, field in self.fields.items():
            was_unticked = "previewed" in data and isinstance(field, forms.BooleanField)
            if field.initial is not None and not was_unticked:
                self.sent.setdefault(name, str(field.initial))

    # For subclasses

    def prepare(self) -> None:
        """Fit the fields to the subjects."""

    def prepare_to_draw(self) -> None:
        """Add what only the whole panel needs, such as suggestions. New odds come without it."""

    def define(self, inputs: Inputs) -> CheckDefinition[Who]:
        raise NotImplementedError

    def follow_ups(self, result: Result[Who]) -> Sequence[FollowUp]:
        return ()

    def asked_now(self) -> Sequence[str]:
        return ()

    def own_terms(self) -> Terms:
        label = self.cleaned_data.get("modifier_label") or self.own_label
        return nonzero(Term(label, self.cleaned_data.get("modifier") or 0))

    # What was asked for

    def clean(self) -> None:
        if len(self.subjects) > MOST_SUBJECTS:
            raise forms.ValidationError(f"Tick at most {MOST_SUBJECTS} for one check.")
        if not self.errors:
            with as_validation():
                self.definition = self.define(self.cleaned_data)
                self.checks = checks_for(self.definition, self.subjects)

    @property
    def ruling(self) -> str:
        return self.sent.get("ruling", "")

    def perform(self, entry: OpenEntry) -> list[Result[Who]]:
        dice = self.real_dice()
        return perform(entry, self.definition, self.subjects, real_dice=dice, ruling=self.ruling)

    @property
    def has_die_boxes(self) -> bool:
        return not self.is_crowd

    def real_dice(self) -> list[list[TypedFaces]]:
        if self.sent.get("reveals", "dice") != "dice":
            return []  # they were typed and then put away
        return [[list(map(_face, side)) for side in each.boxes] for each in self.forecasts]

    @property
    def typed_dice(self) -> dict[str, str]:
        """By their box. They wait while an input is wrong, and there are no boxes to show."""
        return {name: self.data[name] for name in self.data if name.startswith("die-")}

    # The odds

    @cached_property
    def forecasts(self) -> list[Forecast]:
        if not self.is_valid():
            return []
        return [
            Forecast(
                str(subject), check, self.definition.advice(subject), self._boxes(place, check)
            )
            for place, (subject, check) in enumerate(zip(self.subjects, self.checks, strict=True))
        ]

    @property
    def outcomes(self) -> Sequence[Outcome]:
        """Those that the GM may declare."""
        return self.forecasts[0].check.outcomes if self.forecasts else ()

    @property
    def stakes(self) -> object:
        """All that the odds on show rest on."""
        return [(f.name, f.check.sides, f.check.target, f.check.reason) for f in self.forecasts]

    @property
    def is_crowd(self) -> bool:
        return len(self.subjects) > MOST_SHOWN_SINGLY

    @property
    def shown_forecasts(self) -> list[Forecast]:
        """In a crowd, those with the same odds and advice share one."""
        if not self.is_crowd:
            return self.forecasts
        alike = defaultdict(list)
        for forecast in self.forecasts:
            alike[forecast.check.stakes, forecast.check.reason, forecast.advice].append(forecast)
        groups = sorted(alike.values(), key=len, reverse=True)
        return [replace(each[0], name=listed([f.name for f in each]), boxes=()) for each in groups]

    @cached_property
    def alternatives(self) -> dict[str, CheckDefinition[Who]]:
        """The definition that each of the compared pills would give, for a lone subject."""
        pills = self.fields.get(self.compared)
        if not isinstance(pills, Pills) or len(self.forecasts) != 1:
            return {}
        return {key: self.define(self.cleaned_data | {self.compared: key}) for key in pills.options}

    @cached_property
    def comparison(self) -> dict[str, str]:
        pills = self.fields.get(self.compared)
        if not isinstance(pills, Pills) or self.subjects[1:]:
            return {}
        chances = dict.fromkeys(pills.options, "?")
        for key, definition in self.alternatives.items():
            check = definition.check(self.subjects[0])
            chances[key] = percent(check.odds()[check.outcomes[0]])
        return chances

    # The controls

    @cached_property
    def helper(self) -> FormHelper:
        self.prepare_to_draw()
        if self.compared and self.comparison:
            self.fields[self.compared].widget.chances = self.comparison
        own = ("modifier", "modifier_label")
        elsewhere = {*self.on_demand, *self.drawn_apart}
        names = [field.name for field in self.visible_fields() if field.name not in elsewhere]
        names.sort(key=lambda name: name in own)
        helper = FormHelper()
        helper.form_show_errors = False
        helper.layout = Layout(
            *(name for name in names if name in self.up_front),
            Div(*self.asked_now(), css_id=f"{self.scope}demanded", css_class="demanded"),
            Fold("More…", *(name for name in names if name not in self.up_front)),
        )
        return helper

    @property
    def demanded(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked_now()]

    @property
    def demands_changed(self) -> bool:
        return set(self.asked_now()) != {name for name in self.on_demand if name in self.data}

    def _boxes(self, place: int, check: Check) -> list[list[DieBox]]:
        boxes = []
        for number, side in enumerate(check.sides):
            label = f"{side.name}’s d{side.dice.sides}"
            names = [f"die-{place}-{number}-{die}" for die in range(side.dice.number)]
            boxes.append([DieBox(name, label, self.data.get(name, "")) for name in names])
        return boxes


def _face(box: DieBox) -> int | None:
    text = box.value.strip()
    if text and not (text.isdecimal() and len(text) <= 4):
        raise Refusal(f"{box.label} needs the number that it shows, or nothing.")
    return int(text) if text else None
