"""The forms that players fill in. Their choices name nothing that a player may not see."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaign.core.forms.base import CampaignForm, GuardsEdits
from campaign.core.forms.fields import MoneyField
from campaign.core.models import Campaign
from npcs.rules.roles import ROLES

from ..models import Advert, Project, Request
from ..reads.requests import Wish
from ..standing import rules_of


class ForThisWeek(CampaignForm):
    """Does not let a form that was opened for one week be filed, unseen, for the next."""

    week = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, campaign: Campaign, initial: dict[str, Any] | None) -> None:
        super().__init__(data, campaign, initial=(initial or {}) | {"week": campaign.week})

    def clean(self) -> dict[str, Any] | None:
        week = self.campaign.week
        if self.cleaned_data.pop("week", None) not in (None, week):
            self.redraw_with(week=week)
            raise forms.ValidationError(
                f"That week is over. Save again to ask this for week {week}."
            )
        return None


class RequestForm(ForThisWeek):
    duty = forms.ChoiceField(label="This week", required=False)
    task = forms.CharField(
        label="Their task", max_length=200, required=False, help_text="Like “scout the north road”."
    )
    standing = forms.BooleanField(label="Every week, until I change it", required=False)
    pay = forms.ChoiceField(
        label="Wages", choices=[("", "Pay as usual"), *Request.Pay.choices], required=False
    )
    amount = MoneyField(label="If only part, how much", required=False)
    bonus = MoneyField(required=False)
    aim = forms.ChoiceField(
        label="Try to", choices=[("", "Leave them be"), *Request.Aim.choices], required=False
    )
    field_order = ["duty", "task", "standing", "aim", "bonus"]

    def __init__(
        self, data: Any, campaign: Campaign, wish: Wish | None, projects: QuerySet[Project]
    ) -> None:
        initial = {name: value for name, value in asdict(wish).items() if value} if wish else {}
        initial["duty"] = initial.get("project") or (
            "rest" if initial.get("order") == "rest" else ""
        )
        super().__init__(data, campaign, initial=initial)
        self.projects = {str(project.pk): project for project in projects}
        work = [(key, f"Work on {project}") for key, project in self.projects.items()]
        self.fields["duty"].choices = [("", "A task, or nothing special"), ("rest", "Rest"), *work]  # type: ignore[attr-defined]
        if not rules_of(campaign).has_influence:
            del self.fields["aim"]

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        if self.errors:
            return None
        given = self.cleaned_data
        duty, project = given.pop("duty"), self.projects.get(self.data.get("duty", ""))
        if duty and given["task"] and "task" in self.changed_data:
            raise forms.ValidationError("Give them one thing to do: the task, or what you picked.")
        pay = given["pay"] or ("part" if given["amount"] else "")
        if pay == "part" and given["amount"] is None:
            raise forms.ValidationError("Say how much of their wages to pay.")
        return given | {
            "order": "project" if project else duty or ("task" if given["task"] else ""),
            "task": "" if duty else given["task"],
            "project": project,
            "pay": pay,
            "amount": given["amount"] if pay == "part" else 0,
            "bonus": given["bonus"] or 0,
        }


class WantedForm(ForThisWeek):
    role = forms.CharField(
        label="Wanted", max_length=60, required=False, help_text="Blank for nobody."
    )
    means = forms.ChoiceField(label="By", choices=Advert.Means.choices)

    def __init__(self, data: Any, campaign: Campaign, **options: Any) -> None:
        super().__init__(data, campaign, **options)
        self.suggest("role", list(ROLES))


class NoteForm(GuardsEdits, forms.Form):
    text = forms.CharField(
        label="Your notes", widget=forms.Textarea({"rows": 8}), max_length=10_000, required=False
    )
