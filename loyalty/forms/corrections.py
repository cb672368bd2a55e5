"""Mending a line of an account."""

from dataclasses import replace

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ..models import Event, EventKind
from ..services.corrections import correct_payment
from ..services.terms_corrections import correct_terms, typed_opening, typed_terms
from .hiring import OpeningFields
from .terms import RARE_TERMS, TermsFields


class ChangedHands(forms.BooleanField):
    def __init__(self) -> None:
        super().__init__(
            label="The coins paid since then really changed hands",
            required=False,
            help_text="They then stand, and the difference is an advance or a deferred debt.",
        )


class PaymentCorrection(CampaignForm):
    paid = MoneyField(label="What was really paid", help_text="0 voids it.")
    agreed = forms.BooleanField(
        label="The rest was deferred by agreement, not missed", required=False
    )
    changed_hands = ChangedHands()

    def __init__(self, data: QueryDict | None, campaign: Campaign, event: Event) -> None:
        super().__init__(data, campaign, initial={"paid": event.paid, "agreed": event.agreed})
        self.event = event
        if event.kind != EventKind.PAYDAY:
            del self.fields["agreed"]

    def save(self, entry: OpenEntry) -> None:
        correct_payment(entry, event=self.event, **self.cleaned_data)


class TermsCorrection(TermsFields):
    changed_hands = ChangedHands()
    field_order = ["wage", "normal_wage", "role"]
    layout = Layout(Fold("More terms", *RARE_TERMS), "changed_hands")

    def __init__(self, data: QueryDict | None, campaign: Campaign, event: Event) -> None:
        super().__init__(data, campaign, typed_terms(event))
        self.event, self.starts = event, event.day

    def save(self, entry: OpenEntry) -> None:
        changed_hands = self.cleaned_data["changed_hands"]
        correct_terms(entry, event=self.event, terms=self.terms(), changed_hands=changed_hands)


class HiringCorrection(OpeningFields):
    advance = MoneyField(label="Paid ahead", required=False)
    changed_hands = ChangedHands()
    field_order = ["wage", "normal_wage", "role"]

    def __init__(self, data: QueryDict | None, campaign: Campaign, event: Event) -> None:
        assert event.hiring
        terms, self.typed = typed_terms(event), typed_opening(event)
        past = vars(self.typed) | dict(self.typed.scores)
        past["arrears"] = max(self.typed.arrears, 0) or None
        past["advance"] = max(-self.typed.arrears, 0)
        past["loyalty_dice"] = " ".join(map(str, self.typed.loyalty_dice))
        super().__init__(data, campaign, terms, **past)
        self.event, self.starts = event, event.day
        # A standing can be corrected only on the scales that it was given on.
        for key in {*self.scale_keys} - event.hiring["by_the_rules"].keys():
            del self.fields[key]
        for key in {*self.scale_keys} & self.fields.keys():
            self.fields[key].label = str(self.fields[key].label).replace(" now", " on that day")
        if not past["advance"]:  # only an import gives one
            del self.fields["advance"]
        self.fields["paid_through"].help_text = "That day, if left blank."
        if "loyalty_dice" in self.fields:
            self.fields["loyalty_dice"].help_text = "All three, like 4 2 6."
        self.layout = Layout(
            Fold("More terms", *RARE_TERMS, "loyalty_dice"),
            Fold("Already in service", *self.opening_names, "advance"),
            "changed_hands",
        )

    def clean_loyalty_dice(self) -> list[int]:
        faces: list[int] = self.cleaned_data["loyalty_dice"] or list(self.typed.loyalty_dice)
        if 0 < len(faces) < 3:
            raise forms.ValidationError("Type all three faces.")
        return faces

    def save(self, entry: OpenEntry) -> None:
        given, opening = self.cleaned_data, self.opening()
        unasked = {key: score for key, score in self.typed.scores.items() if key not in given}
        opening = replace(
            opening,
            arrears=opening.arrears - (given.get("advance") or 0),
            scores=unasked | dict(opening.scores),
            loyalty_dice=given.get("loyalty_dice", self.typed.loyalty_dice),
        )
        correct_terms(
            entry,
            event=self.event,
            terms=self.terms(),
            opening=opening,
            changed_hands=given["changed_hands"],
        )
