from collections.abc import Iterable
from contextlib import suppress

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import DayField, MoneyField, WageField, set_choices
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.rules.money import Wage
from npcs.models import NPC

from ..models import Contract, Whereabouts
from ..services.contracts import ENDINGS, change_terms, end_service, record_death, station
from ..services.hiring import hire, transfer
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

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, terms: ContractTerms, **initial: object
    ) -> None:
        super().__init__(data, campaign, initial=vars(terms) | initial)
        calendar = campaign.calendar
        periods = {calendar.spans[unit] for unit in ("day", "week", "fortnight", "month")}
        paydays = {
            str(days): calendar.every(days).replace("a ", "every ", 1).capitalize()
            for days in sorted(periods | {terms.period})
        }
        set_choices(self.fields["period"], paydays)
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

    def terms(self) -> ContractTerms:
        given = self.cleaned_data
        # A volunteer is not badly paid, so has no normal wage to fall short of.
        normal_wage = None if given["wage"] is None else given["normal_wage"]
        return ContractTerms(
            role=given["role"],
            wage=given["wage"] or Wage(),
            normal_wage=normal_wage or Wage(),
            period=given["period"] or self.campaign.week_length,
            headcount=given["headcount"] or 1,
            share=given["share"] or 0,
            in_kind=given["in_kind"],
            rare_pay=given["rare_pay"] or 0,
            cohort=given["cohort"],
            deferring=given["deferring"],
            until=given["until"],
        )


class TermsForm(TermsFields):
    def __init__(
        self, data: QueryDict | None, campaign: Campaign, contract: Contract, wage: str = ""
    ) -> None:
        super().__init__(data, campaign, ContractTerms.of(contract))
        self.contract = contract
        if wage:  # a suggestion, shown in place of the stored one
            self.initial["wage"] = wage

    def save(self, entry: OpenEntry) -> None:
        change_terms(entry, contract=self.contract, terms=self.terms())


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
        self, data: QueryDict | None, campaign: Campaign, npc: NPC | None, past: Contract | None
    ) -> None:
        usual = Wage(campaign.trained_wage)
        terms = ContractTerms(wage=usual, normal_wage=usual, period=campaign.week_length)
        initial: dict[str, object] = {}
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

    def opening(self) -> Opening:
        given = self.cleaned_data
        return Opening(
            hired=given["hired"],
            paid_through=given["paid_through"],
            arrears=given["arrears"] or 0,
            missed=given["missed"],
            scores={s.key: given[s.key] for s in self.scales if given[s.key] is not None},
            loyalty_dice=given.get("loyalty_dice", ()),
        )

    def save(self, entry: OpenEntry) -> Contract:
        given = self.cleaned_data
        return hire(
            entry,
            npc=self.npc or NPC(name=given["name"], description=given["description"]),
            employer=given["employer"],
            party=given["party"],
            terms=self.terms(),
            opening=self.opening(),
        )


class TransferForm(EmployerFields, CampaignForm):
    settle = forms.BooleanField(label=SETTLE, required=False, initial=True)
    place = forms.CharField(
        label="Where they are",
        max_length=100,
        required=False,
        help_text="The new employer’s players will read this.",
    )
    loyalty_dice = LoyaltyDice()

    def __init__(self, data: QueryDict | None, campaign: Campaign, contract: Contract) -> None:
        super().__init__(data, campaign, initial={"party": contract.party})
        self.contract = contract
        if contract.place:  # it may tell of a private errand, so it is not carried over unasked
            self.fields["place"].widget.attrs["placeholder"] = contract.place
        else:
            del self.fields["place"]
        if not rules_of(campaign).rolls_at_hiring:
            del self.fields["loyalty_dice"]

    def save(self, entry: OpenEntry) -> Contract:
        given = self.cleaned_data
        return transfer(
            entry,
            contract=self.contract,
            employer=given["employer"],
            party=given["party"],
            settle=given["settle"],
            place=given.get("place", ""),
            loyalty_dice=given.get("loyalty_dice", ()),
        )


class EndForm(CampaignForm):
    ending = forms.ChoiceField(
        label="How it ends",
        choices={key: label for key, label in ENDINGS.items() if key in CHOSEN_ENDINGS},
    )
    what = forms.CharField(label="What the players see", max_length=200, required=False)
    settle = forms.BooleanField(label=SETTLE, required=False)

    def save(self, entry: OpenEntry, contract: Contract) -> None:
        given = self.cleaned_data
        end_service(
            entry,
            contract=contract,
            ending=given["ending"],
            what=given["what"],
            settle=given["settle"],
        )


class DeathForm(CampaignForm):
    what = forms.CharField(label="How they died", max_length=200, required=False)

    def save(self, entry: OpenEntry, npc: NPC, contract: Contract | None) -> None:
        record_death(entry, npc=npc, contract=contract, what=self.cleaned_data["what"])


class StationForm(CampaignForm):
    whereabouts = forms.ChoiceField(choices=Whereabouts.choices)
    place = forms.CharField(label="Where", max_length=100, required=False)

    def save(self, entry: OpenEntry, contracts: Iterable[Contract]) -> None:
        given = self.cleaned_data
        station(entry, contracts=contracts, whereabouts=given["whereabouts"], place=given["place"])
