from collections.abc import Sequence
from typing import Any

from crispy_forms.layout import Layout
from django import forms

from ..models import Campaign, Character, Membership, Purse
from ..rules.people import Traits
from .base import CampaignForm, EditForm
from .fields import MoneyField
from .layout import Fold


class CharacterForm(EditForm[Character]):
    layout = Layout(Fold("More", "gods", "infamy", "retired"))

    player = forms.ModelChoiceField(
        Membership.objects.select_related("user").order_by("user__username"),
        required=False,
        empty_label="Nobody who signs in",
    )

    class Meta:
        model = Character
        fields = [*Traits._fields, "retired"]
        help_texts = {"gods": "A cleric’s god. Hirelings may worship or despise it."}

    def __init__(
        self, data: Any, campaign: Campaign, character: Character | None, traits: Sequence[str]
    ) -> None:
        super().__init__(
            data, campaign, character, initial={"player": character and character.played_by}
        )
        self.keep_fields("name", "player", *traits, *(["retired"] if character else []))


class PurseForm(CampaignForm):
    balance = MoneyField(
        label="In the purse",
        required=False,
        help_text="Leave blank to keep no purse: wages are then marked paid and totalled.",
    )
    added = MoneyField(label="Add", required=False)
    taken = MoneyField(label="Take out", required=False)

    def __init__(self, data: Any, campaign: Campaign, purse: Purse) -> None:
        super().__init__(data, campaign, initial={"balance": purse.balance})

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        balance, added, taken = (self.cleaned_data[name] for name in ("balance", "added", "taken"))
        if added or taken:
            balance = (balance or 0) + (added or 0) - (taken or 0)
        return {"balance": balance}
