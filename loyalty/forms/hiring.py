"""Taking someone into service, or passing them to another employer."""

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import DayField, MoneyField
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.rules.money import Wage
from npcs.models import NPC

from ..models import Contract
from ..services.hiring import answered_advert, hire, transfer
from ..services.opening import MOST_MISSED
from ..services.pay import advance_on_leaving
from ..services.terms import ContractTerms, Opening
from ..standing import rules_of
from .contracts import SETTLE
from .fields import LoyaltyDice
from .terms import RARE_TERMS, TermsFields


class EmployerFields(forms.Form):
    employer = forms.ModelChoiceField(Character.objects.filter(retired=False), empty_label=None)
    party = forms.BooleanField(
        label="For the whole party, with the employer as leader", required=False
    )


def _shows_sheet() -> forms.BooleanField:
    return forms.BooleanField(
        label="Show their sheet to the employer",
        required=False,
        help_text="Stats, gear and experience. Never loyalty, morale or your notes.",
    )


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
    shows_sheet = _shows_sheet()
    field_order = [
        "name", "employer", "role", "description", "wage", "normal_wage", "party", "shows_sheet",
    ]  # fmt: skip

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
        initial["shows_sheet"] = npc is None or answered_advert(npc)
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
            shows_sheet=given["shows_sheet"],
        )


class TransferForm(EmployerFields, CampaignForm):
    shows_sheet = _shows_sheet()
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
            shows_sheet=given["shows_sheet"],
            loyalty_dice=given.get("loyalty_dice", ()),
        )
