from contextlib import suppress
from dataclasses import fields
from typing import Any

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import DayField, MoneyField, WageField
from campaign.core.forms.layout import Fold
from campaign.core.models import Campaign, Character
from campaign.core.rules.money import Wage
from npcs.models import NPC

from ..models import Contract, Whereabouts
from ..services.contracts import ENDINGS
from ..services.terms import ContractTerms, Opening
from ..standing import pay_ratio, rules_of
from .fields import LoyaltyDice

RARE_PAY = {0: "No", 1: "Uncommon", 2: "Rare", 3: "Very rare", 4: "Priceless"}
RARE_TERMS = ("period", "until", "headcount", "share", "in_kind", "rare_pay", "cohort", "deferring")
CHOSEN_ENDINGS = ("dismissed", "left", "deserted", "betrayed")
SETTLE = "Pay all that is owed now"


class EmployerFields(forms.Form):
    employer = forms.ModelChoiceField(Character.objects.filter(retired=False), empty_label=None)
    party = forms.BooleanField(
        label="For the whole party, with the employer as leader", required=False
    )


class TermsFields(CampaignForm):
    role = forms.CharField(max_length=60, required=False)
    wage = WageField(required=False, help_text="For each head. Blank for a volunteer.")
    normal_wage = WageField(
        label="Normal wage", required=False, help_text="The going rate, to judge the pay by."
    )
    period = forms.TypedChoiceField(label="Payday", coerce=int, required=False)
    until = DayField(label="Serves until", required=False, help_text="A date, or “in 8 weeks”.")
    headcount = forms.IntegerField(
        min_value=1, max_value=10_000, initial=1, required=False, help_text="For a band."
    )
    share = forms.IntegerField(
        label="Treasure share, %",
        min_value=0,
        max_value=1000,
        required=False,
        help_text="100 is a full share.",
    )
    in_kind = forms.CharField(label="Paid in kind", max_length=200, required=False)
    rare_pay = forms.TypedChoiceField(
        label="With rare or magic things", choices=RARE_PAY, coerce=int, required=False
    )
    cohort = forms.BooleanField(label="A cohort, who makes no loyalty checks", required=False)
    deferring = forms.BooleanField(label="Pay is deferred by agreement", required=False)

    def __init__(self, data: Any, campaign: Campaign, terms: ContractTerms, **initial: Any) -> None:
        super().__init__(data, campaign, initial=vars(terms) | initial)
        calendar = campaign.calendar
        periods = {calendar.spans[unit] for unit in ("day", "week", "fortnight", "month")}
        self.fields["period"].choices = [  # type: ignore[attr-defined]
            (days, calendar.every(days).replace("a ", "every ", 1).capitalize())
            for days in sorted(periods | {terms.period})
        ]
        usual = [
            campaign.format_wage(Wage(each))
            for each in (campaign.trained_wage, campaign.untrained_wage)
        ]
        self.suggest("wage", usual)
        self.suggest("normal_wage", usual)

    def pay_percent(self) -> int | None:
        """The wage as typed, against the normal one, unless they are equal or unreadable."""
        with suppress(forms.ValidationError):
            wage, normal = (
                self.fields[name].clean(self[name].value()) for name in ("wage", "normal_wage")
            )
            if wage and normal and (ratio := pay_ratio(wage, normal)) not in (None, 1):
                return round(100 * (ratio or 0))
        return None

    def clean_until(self) -> int | None:
        until: int | None = self.cleaned_data["until"]
        if until is not None and until <= self.campaign.day and until != self.initial["until"]:
            raise forms.ValidationError(
                f"{self.campaign.calendar.format(until)} is not ahead. Give its year."
            )
        return until

    def take_terms(self) -> ContractTerms:
        given = {each.name: self.cleaned_data.pop(each.name) for each in fields(ContractTerms)}
        if given["wage"] is None:
            given["normal_wage"] = None  # a volunteer is not badly paid
        defaults: dict[str, Any] = {"period": self.campaign.week_length, "until": given["until"]}
        return ContractTerms(**defaults | {name: value for name, value in given.items() if value})


class TermsForm(TermsFields):
    def __init__(self, data: Any, campaign: Campaign, contract: Contract, wage: str = "") -> None:
        super().__init__(data, campaign, ContractTerms.of(contract))
        if wage:  # a suggestion, shown in place of the stored one
            self.initial["wage"] = wage

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        return None if self.errors else {"terms": self.take_terms()}


class HireForm(EmployerFields, TermsFields):
    name = forms.CharField(max_length=100)
    description = forms.CharField(label="What players see", max_length=2000, required=False)
    hired = DayField(label="Hired on", required=False, help_text="A date, or “30 weeks ago”.")
    paid_through = DayField(required=False, help_text="Today, if left blank.")
    arrears = MoneyField(label="Other arrears", required=False)
    missed = forms.IntegerField(
        label="Paydays missed", min_value=0, max_value=9999, required=False,
        help_text="Worked out from the debt, if left blank.",
    )  # fmt: skip
    loyalty_dice = LoyaltyDice()
    field_order = ["name", "employer", "role", "description", "wage", "normal_wage", "party"]

    def __init__(
        self, data: Any, campaign: Campaign, npc: NPC | None, past: Contract | None
    ) -> None:
        usual = Wage(campaign.trained_wage)
        terms = ContractTerms(wage=usual, normal_wage=usual, period=campaign.week_length)
        initial: dict[str, Any] = {}
        if npc and (applicant := npc.applications.filter(waiting=True).first()):
            terms = ContractTerms.from_stored(applicant.asks)
            initial = {"employer": applicant.character_id, "party": applicant.party}
        elif past:
            terms = ContractTerms.of(past)
            initial = {"employer": past.bond.character_id, "party": past.party}
        super().__init__(data, campaign, terms, **initial)
        self.npc = npc
        if npc:
            del self.fields["name"], self.fields["description"]
        self.scales = rules_of(campaign).scales
        for scale in self.scales:
            self.fields[scale.key] = forms.IntegerField(
                label=f"{scale.title} now", min_value=-99, max_value=99, required=False
            )
        opening = ("hired", "paid_through", "arrears", "missed", *(s.key for s in self.scales))
        if not rules_of(campaign).rolls_at_hiring:
            del self.fields["loyalty_dice"]
        elif past and past.bond.loyalty_dice:
            hint = f"Only for a new employer: their roll toward {past.bond.character} stands."
            self.fields["loyalty_dice"].help_text = hint
        self.fields["period"].initial = campaign.week_length
        self.layout = Layout(
            Fold("More terms", *RARE_TERMS, "loyalty_dice"), Fold("Already in service", *opening)
        )

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        given = self.cleaned_data
        scores = {s.key: given[s.key] for s in self.scales if given[s.key] is not None}
        return {
            "npc": self.npc or NPC(name=given["name"], description=given["description"]),
            "employer": given["employer"],
            "party": given["party"],
            "terms": self.take_terms(),
            "opening": Opening(
                given["hired"],
                given["paid_through"],
                given["arrears"] or 0,
                given["missed"],
                scores,
                given.get("loyalty_dice", ()),
            ),
        }


class TransferForm(EmployerFields, CampaignForm):
    settle = forms.BooleanField(label=SETTLE, required=False, initial=True)
    place = forms.CharField(
        label="Where they are",
        max_length=100,
        required=False,
        help_text="The new employer’s players will read this.",
    )
    loyalty_dice = LoyaltyDice()

    def __init__(self, data: Any, campaign: Campaign, contract: Contract) -> None:
        super().__init__(data, campaign, initial={"party": contract.party})
        if contract.place:  # it may tell of a private errand, so it is not carried over unasked
            self.fields["place"].widget.attrs["placeholder"] = contract.place
        else:
            del self.fields["place"]
        if not rules_of(campaign).rolls_at_hiring:
            del self.fields["loyalty_dice"]


class EndForm(CampaignForm):
    ending = forms.ChoiceField(
        label="How it ends",
        choices={key: label for key, label in ENDINGS.items() if key in CHOSEN_ENDINGS},
    )
    what = forms.CharField(label="What the players see", max_length=200, required=False)
    settle = forms.BooleanField(label=SETTLE, required=False)


class DeathForm(CampaignForm):
    what = forms.CharField(label="How they died", max_length=200, required=False)


class StationForm(CampaignForm):
    whereabouts = forms.ChoiceField(choices=Whereabouts.choices)
    place = forms.CharField(label="Where", max_length=100, required=False)
