"""What is done with gear: with one stack, with all that a parting left open, or by a player."""

from collections.abc import Sequence
from typing import ClassVar

from crispy_forms.layout import Layout
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.controls import Pills
from campaign.core.forms.fields import MoneyField, set_choices
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC
from npcs.models.gear import Claim, Fate, Item
from npcs.rules.gear import MOST_PIECES
from npcs.services import gear
from npcs.services.gear import Lots

from ..models import Contract
from ..reads.gear import last_ended
from ..reads.player_gear import SeenLine
from ..rules.gear import answers_for, likely_answer
from ..services.gear import give, sell, settle_gear

CHANGES_OWNER = "A loan stays a loan. What is their own becomes the other’s."


def _recipient(contracts: QuerySet[Contract], *, but: NPC | None) -> forms.Field:
    people = NPC.objects.filter(pk__in=contracts.values("bond__npc")).order_by("folded_name", "id")
    return forms.ModelChoiceField(people.exclude(pk=but.pk) if but else people, empty_label=None)


class ActForm(CampaignForm):
    """Something done with a stack, or with part of it."""

    verb: ClassVar[str]
    intro = ""

    def __init__(self, data: QueryDict | None, campaign: Campaign, item: Item) -> None:
        super().__init__(data, campaign)
        self.item = item
        self.fields["quantity"] = forms.IntegerField(
            label="How many",
            min_value=1,
            max_value=MOST_PIECES,
            initial=self.usual_quantity(),
            widget=None if item.quantity > 1 else forms.HiddenInput,
        )
        self.prepare()

    def usual_quantity(self) -> int:
        return max(self.item.quantity, 1)

    def prepare(self) -> None:
        """Fit the fields to the item."""

    def ask_to_whom(self) -> None:
        serving = Contract.objects.serving().filter(campaign=self.campaign)
        self.fields["to"] = _recipient(serving, but=self.item.carrier)
        self.order_fields(["to", "quantity"])

    @property
    def lots(self) -> Lots:
        return {self.item: self.cleaned_data["quantity"]}

    def save(self, entry: OpenEntry) -> None:
        raise NotImplementedError


class HandForm(ActForm):
    verb = "Hand over"

    def prepare(self) -> None:
        self.intro = CHANGES_OWNER if self.item.carrier else "It is lent, and keeps its owner."
        self.ask_to_whom()

    def save(self, entry: OpenEntry) -> None:
        gear.hand_over(entry, lots=self.lots, to=self.cleaned_data["to"])


class GiveForm(ActForm):
    verb = "Give"
    is_good_treatment = forms.BooleanField(label="Count it as good treatment", required=False)

    def prepare(self) -> None:
        carrier = self.item.carrier
        self.intro = f"It becomes {f'{carrier}’s' if carrier else 'their'} own."
        is_serving = not carrier or Contract.objects.serving().filter(bond__npc=carrier).exists()
        self.initial["is_good_treatment"] = is_serving
        self.order_fields(["quantity"])
        if not carrier:
            self.ask_to_whom()

    def save(self, entry: OpenEntry) -> None:
        to = self.item.carrier or self.cleaned_data["to"]
        give(entry, lots=self.lots, to=to, is_good_treatment=self.cleaned_data["is_good_treatment"])


class TakeForm(ActForm):
    verb = "Take"

    def prepare(self) -> None:
        owner = self.item.owner
        self.intro = f"The party holds it for {owner}." if owner else "It goes to the party."

    def save(self, entry: OpenEntry) -> None:
        gear.take_back(entry, lots=self.lots)


class UseForm(ActForm):
    verb = "Use up"

    def usual_quantity(self) -> int:
        return 1

    def save(self, entry: OpenEntry) -> None:
        gear.part_with(entry, lots=self.lots, fate=Fate.USED)


class StrikeForm(ActForm):
    verb = "Strike off"
    intro = "For what is lost, was typed by mistake, or goes onto a character’s own sheet."

    def save(self, entry: OpenEntry) -> None:
        gear.part_with(entry, lots=self.lots, fate=Fate.STRUCK)


class SellForm(ActForm):
    verb = "Sell"
    price = MoneyField(label="Price for the lot")

    def prepare(self) -> None:
        item = self.item
        self.intro = f"The money goes to {item.owner or 'the party'}."
        if item.owner and item.owner.retired:
            self.intro += " If they are dead, it goes to their heir, or else to the party."
        if item.claim != Claim.LENT:
            self.intro = f"{item.carrier} keeps the money."
        self.order_fields(["quantity"])
        if item.value is not None:
            self.fields["price"].required = False
            value = self.campaign.format_money(item.value)
            self.fields["price"].help_text = f"Blank for its value, {value} each."

    def save(self, entry: OpenEntry) -> None:
        count, price = self.cleaned_data["quantity"], self.cleaned_data["price"]
        price = count * (self.item.value or 0) if price is None else price
        sell(entry, item=self.item, count=count, price=price)


ACTS: dict[str, type[ActForm]] = {
    "hand": HandForm,
    "give": GiveForm,
    "take": TakeForm,
    "use": UseForm,
    "sell": SellForm,
    "strike": StrikeForm,
}


class SettleForm(CampaignForm):
    def __init__(
        self, data: QueryDict | None, campaign: Campaign, npc: NPC, items: Sequence[Item]
    ) -> None:
        super().__init__(data, campaign)
        answers, contract = answers_for(is_dead=npc.dead), last_ended(npc)
        likely = likely_answer(contract.ending if contract else "", is_dead=npc.dead)
        self.fields["answer"] = Pills(answers, "All of it", likely)
        self.items = {f"item_{item.pk.hex}": item for item in items}
        if len(items) > 1:
            for name, item in self.items.items():
                self.fields[name] = forms.ChoiceField(
                    label=f"{item}, {item.whose}",
                    choices={"": "As above"} | answers,
                    required=False,
                )
            self.layout = Layout(Fold("Except", *self.items))

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        answers = {item: given.get(name) or given["answer"] for name, item in self.items.items()}
        settle_gear(entry, answers=answers)


class PassForm(CampaignForm):
    """A player's. It knows the gear only as they see it."""

    line = forms.ChoiceField(
        label="What", error_messages={"invalid_choice": "They no longer carry that."}
    )
    quantity = forms.IntegerField(
        label="How many", min_value=1, required=False, help_text="Blank for all."
    )

    def __init__(
        self,
        data: QueryDict | None,
        campaign: Campaign,
        npc: NPC,
        lines: Sequence[SeenLine],
        retinue: QuerySet[Contract],
        picked: str,
    ) -> None:
        super().__init__(data, campaign, initial={"line": picked})
        self.lines = {line.key: line for line in lines if line.looks.may_be_handed}
        labels = {key: f"{line}, {line.looks.whose}" for key, line in self.lines.items()}
        set_choices(self.fields["line"], labels)
        self.fields["to"] = _recipient(retinue, but=npc)
        self.order_fields(["line", "to"])

    def save(self, entry: OpenEntry) -> None:
        line = self.lines[self.cleaned_data["line"]]
        wanted = self.cleaned_data["quantity"] or line.quantity
        if wanted > line.quantity:
            raise Refusal(f"Choose from 1 to {line.quantity:,} of “{line.looks.name}”.")
        items, lots = Item.objects.in_bulk(line.stacks), {}
        for key, quantity in line.stacks.items():
            if taken := min(wanted, quantity):
                lots[items[key]] = taken
                wanted -= taken
        gear.hand_over(entry, lots=lots, to=self.cleaned_data["to"])
