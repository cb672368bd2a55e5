"""The forms that players fill in. Their choices name nothing that a player may not see."""

from collections.abc import Mapping
from dataclasses import asdict

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField, set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, Membership
from loyalty.models import Advert, Contract
from loyalty.standing import rules_of
from npcs.rules.roles import ROLES

from ..models import Project, Request
from ..reads.wishes import Wish
from ..services.requests import request, request_advert

UNNAMED = "private"  # the duty of one who works on somebody else's project


class RequestForm(CampaignForm):
    duty = forms.ChoiceField(label="This week", required=False)
    task = forms.CharField(
        label="Their task", max_length=200, required=False, help_text="Like “scout the north road”."
    )
    standing = forms.BooleanField(label="Every week, until I change it", required=False)
    pay = forms.ChoiceField(
        label="Wages",
        choices=[("", "Pay as usual"), *Request.Pay.choices],
        required=False,
        help_text="For this week, or for their next payday if none falls in it.",
    )
    amount = MoneyField(
        label="How much, for the whole week",
        required=False,
        widget=forms.TextInput({"class": "if-part"}),
    )
    bonus = MoneyField(required=False)
    aim = forms.ChoiceField(
        label="Try to", choices=[("", "Leave them be"), *Request.Aim.choices], required=False
    )
    field_order = ["duty", "task", "standing", "aim", "bonus"]

    def __init__(
        self,
        data: QueryDict | None,
        campaign: Campaign,
        wish: Wish | None,
        projects: QuerySet[Project],
    ) -> None:
        initial = {name: value for name, value in asdict(wish).items() if value} if wish else {}
        super().__init__(data, campaign, initial=initial)
        self.projects = {str(project.pk): project for project in projects}
        duties = {"": "A task, or nothing special", "rest": "Rest"}
        duties |= {key: f"Work on {project}" for key, project in self.projects.items()}
        if wish and wish.order == Request.Order.PROJECT:
            self.initial["duty"] = str(wish.project or UNNAMED)
            duties.setdefault(self.initial["duty"], f"Work on {wish.project_name}")
        elif wish and wish.order == Request.Order.REST:
            self.initial["duty"] = "rest"
        set_choices(self.fields["duty"], duties)
        if not rules_of(campaign).has_influence:
            del self.fields["aim"]

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("pay") != Request.Pay.PART:
            self.errors.pop("amount", None)  # it is not on show
        if self.errors:
            return
        if given["duty"] and given["task"] and "task" in self.changed_data:
            raise forms.ValidationError("Give them one thing to do: the task, or what you picked.")
        if given["pay"] == Request.Pay.PART and given["amount"] is None:
            raise forms.ValidationError("Say how much of their wages to pay.")

    def order(self) -> str:
        if duty := self.cleaned_data["duty"]:
            return Request.Order.REST if duty == "rest" else Request.Order.PROJECT
        return Request.Order.TASK if self.cleaned_data["task"] else ""

    def save(self, entry: OpenEntry, contract: Contract, asker: Membership | None) -> None:
        given = self.cleaned_data
        request(
            entry,
            contract=contract,
            standing=given["standing"],
            order=self.order(),
            task="" if given["duty"] else given["task"],
            project=self.projects.get(given["duty"]),
            pay=given["pay"],
            amount=given["amount"] if given["pay"] == Request.Pay.PART else 0,
            bonus=given["bonus"] or 0,
            aim=given.get("aim", ""),
            asker=asker,
        )


class WantedForm(CampaignForm):
    role = forms.CharField(
        label="Wanted", max_length=60, required=False, help_text="Blank for nobody."
    )
    means = forms.ChoiceField(label="By", choices=Advert.Means.choices)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, initial: Mapping[str, object] | None
    ) -> None:
        super().__init__(data, campaign, initial=initial)
        self.suggest("role", list(ROLES))

    def save(self, entry: OpenEntry, character: Character, asker: Membership | None) -> None:
        request_advert(entry, character=character, asker=asker, **self.cleaned_data)
