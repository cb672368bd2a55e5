from collections.abc import Sequence

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from ..journal import OpenEntry
from ..models import Campaign, Character, Membership, Purse
from ..rules.people import Traits
from ..services.characters import add_character, edit_character, hand_over
from ..services.purses import set_purse, top_up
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
        self,
        data: QueryDict | None,
        campaign: Campaign,
        character: Character | None,
        traits: Sequence[str],
        *,
        is_dead: bool = False,
    ) -> None:
        super().__init__(
            data, campaign, character, initial={"player": character and character.played_by}
        )
        # The dead are out of play until their return, which also gives them back their estate.
        can_retire = character and not is_dead
        self.keep_fields("name", "player", *traits, *(["retired"] if can_retire else []))
        self.character = character

    def save_to(self, entry: OpenEntry) -> None:
        columns = dict(self.cleaned_data)
        player = columns.pop("player")
        if self.character is None:
            add_character(entry, player=player, **columns)
            return
        if player != self.character.played_by:
            hand_over(entry, character=self.character, player=player)
        edit_character(entry, character=self.character, **columns)


class PurseForm(CampaignForm):
    balance = MoneyField(
        label="In the purse",
        required=False,
        help_text="Leave all blank to keep no purse: wages are then marked paid and totalled.",
    )
    added = MoneyField(label="Add", required=False)
    taken = MoneyField(label="Take out", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, purse: Purse) -> None:
        super().__init__(data, campaign, initial={"balance": purse.balance})
        self.purse = purse

    def clean(self) -> None:
        is_unkept = self.purse.balance is None and self.cleaned_data.get("balance") is None
        if is_unkept and self.cleaned_data.get("taken") and not self.errors:
            self.add_error("taken", "This purse is not kept. Say first what is in it.")

    def save(self, entry: OpenEntry) -> None:
        balance, added, taken = (self.cleaned_data[name] for name in ("balance", "added", "taken"))
        if balance is None and (added or taken):
            if self.purse.balance is None:
                balance, added = added, None  # the first sum opens the purse
            else:
                balance = self.purse.balance  # the box was only cleared out of the way
        if balance != self.purse.balance:
            set_purse(entry, purse=self.purse, balance=balance)
        if change := (added or 0) - (taken or 0):
            top_up(entry, purse=self.purse, amount=change)
