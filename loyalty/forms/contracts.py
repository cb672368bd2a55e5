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
from ..services.opening import MOST_MISSED
from ..services.pay import advance_on_leaving
from ..services.terms import ContractTerms, Opening, usual_period
from ..standing import pay_ratio, rules_of
from .fields import LoyaltyDice

RARE_PAY = {0: "No", 1: "Uncommon", 2: "Rare", 3: "Very rare", 4: "Priceless"}
RARE_TERMS = ("period", "until", "headcount", "share", "in_kind", "rare_pay", "cohort", "deferring")
CHOSEN_ENDINGS = ("dismissed", "left", "deserted", "betrayed")
MOST_HEADS = 10_000
SETTLE = "Pay all that is owed now"
USUAL_PAYDAY = "Monthly for a monthly wage, else weekly"


def paydays(campaign: Campaign, *others: int) -> dict[str, str]:
    calendar = campaign.calendar
    periods = {calendar.spans[unit] for unit in ("day", "week", "fortnight", "month")}
    return {
        str(days): calendar.every(days).replace("a ", "every ", 1).capitalize()
        for days in sorted(periods | {*others})
    }


class EmployerFields(forms.Form):
    employer = forms.ModelChoiceField(Character.objects.filter(retired=False), empty_label=None)
    party = forms.BooleanField(
        label="For the whole party, with the employer as leader", required=False
    )


class TermsFields(CampaignForm):
    role = forms.CharField(max_length=60, required=False)
    wage = WageField(required=False, help_text="For each head. Blank for none.")
    normal_wage = WageField(
        label="Normal wage",
        required=False,
        help_text="The going rate, to judge the pay by. Blank for a volunteer.",
    )
    period = forms.TypedChoiceField(label="Payday", coerce=int, required=False)
    until = DayField(label="Serves until", required=False, help_text="A date, or “in 8 weeks”.")
    headcount = forms.IntegerField(
        min_value=1, max_value=MOST_HEADS, initial=1, required=False, help_text="For a band."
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
        set_choices(self.fields["period"], {"": USUAL_PAYDAY} | paydays(campaign, terms.period))
        if terms.period == usual_period(campaign, terms.wage):
            self.initial["period"] = ""  # and so it follows a change of wage
        usual = [
            campaign.format_wage(Wage(each))
            for each in (campaign.trained_wage, campaign.untrained_wage)
        ]
        self.suggest("wage", usual)
        self.suggest("normal_wage", usual)

    def pay_percent(self) -> int | None:
        """The wage as typed, against the normal one, unless they are equal or unreadable."""
        with suppress(forms.ValidationError):
            wage, normal, share, in_kind = (
                self.fields[name].clean(self[name].value())
                for name in ("wage", "normal_wage", "share", "in_kind")
            )
            otherwise_paid = bool(share or in_kind)
            ratio = pay_ratio(wage or Wage(), normal or Wage(), otherwise_paid=otherwise_paid)
            if ratio is not None and ratio != 1:
                return round(100 * ratio)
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
        wage = given["wage"] or Wage()
        return ContractTerms(
            role=given["role"],
            wage=wage,
            normal_wage=given["normal_wage"] or Wage(),
            period=given["period"] or usual_period(self.campaign, wage),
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


class OpeningFields(TermsFields):
    """The terms, with the past of someone who is already in service."""

    hired = DayField(label="Hired on", required=False, help_text="A date, or “30 weeks ago”.")
    paid_through = DayField(required=False, help_text="Today, if left blank.")
    arrears = MoneyField(label="Other arrears", required=False)
    missed = forms.IntegerField(
        label="Paydays missed", min_value=0, max_value=MOST_MISSED, required=False,
        help_text="Worked out from the debt, if left blank.",
    )  # fmt: skip
    loyalty_dice = LoyaltyDice()

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, terms: ContractTerms, **initial: object
    ) -> None:
        super().__init__(data, campaign, terms, **initial)
        rules = rules_of(campaign)
        for scale in rules.scales:
            self.fields[scale.key] = forms.IntegerField(
                label=f"{scale.title} now", min_value=-99, max_value=99, required=False
            )
        self.scale_keys = [scale.key for scale in rules.scales]
        self.opening_names = ("hired", "paid_through", "arrears", "missed", *self.scale_keys)
        if not rules.rolls_at_hiring:
            del self.fields["loyalty_dice"]

    def opening(self) -> Opening:
        given = self.cleaned_data
        return Opening(
            hired=given["hired"],
            paid_through=given["paid_through"],
            arrears=given["arrears"] or 0,
            missed=given["missed"],
            scores={key: given[key] for key in self.scale_keys if given.get(key) is not None},
            loyalty_dice=given.get("loyalty_dice", ()),
        )


class HireForm(EmployerFields, OpeningFields):
    name = forms.CharField(max_length=100)
    description = forms.CharField(label="What players see", max_length=2000, required=False)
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
        if "loyalty_dice" in self.fields and past and past.bond.loyalty_dice:
            hint = f"Only for a new employer: their roll toward {past.bond.character} stands."
            self.fields["loyalty_dice"].help_text = hint
        self.layout = Layout(
            Fold("More terms", *RARE_TERMS, "loyalty_dice"),
            Fold("Already in service", *self.opening_names),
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
    advance = forms.ChoiceField(
        choices={"follows": "Goes with them", "back": "Is handed back"}, required=False
    )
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
        if advance := advance_on_leaving(campaign, contract):
            self.fields["advance"].label = f"Their advance of {campaign.format_money(advance)}"
        else:
            del self.fields["advance"]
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
            hand_back=given.get("advance") == "back",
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
    hand_back = forms.BooleanField(
        required=False, help_text="Otherwise they keep it, and it counts if they are rehired."
    )

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, contract: Contract, ending: str
    ) -> None:
        super().__init__(
            data, campaign, initial={"ending": ending, "settle": ending == "dismissed"}
        )
        self.contract = contract
        if advance := advance_on_leaving(campaign, contract):
            money = campaign.format_money(advance)
            self.fields["hand_back"].label = f"They hand back their advance of {money}"
        else:
            del self.fields["hand_back"]

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        end_service(
            entry,
            contract=self.contract,
            ending=given["ending"],
            what=given["what"],
            settle=given["settle"],
            hand_back=given.get("hand_back", False),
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
