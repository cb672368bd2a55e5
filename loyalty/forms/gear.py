"""Typing gear in, and putting it right."""

from dataclasses import replace
from decimal import Decimal

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm, EditForm
from campaign.core.forms.fields import MoneyField, as_validation, set_choices
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.reads import characters_in
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC
from npcs.models.gear import Claim, GearRules, Item, gear_rules
from npcs.rules import gear as limits
from npcs.rules.gear import GearReader, Typed
from npcs.rules.load import MOST_WEIGHT, PARTS, UNITS
from npcs.rules.text import fold
from npcs.services import gear

from ..models import Contract
from ..reads.gear import GearLine, as_lines

OWN, PARTY = "own", "party"
LONGEST_LIST, EXAMPLE_VALUE = 4000, 1200


class OwnerForm(CampaignForm):
    def offer_owners(self, *, is_carried: bool, present: Character | None = None) -> None:
        everyone = characters_in(self.campaign)
        self.owners = {
            str(each.pk): each for each in everyone if not each.retired or each == present
        }
        named = {key: f"{each}’s" for key, each in self.owners.items()}
        own = {OWN: "Their own"} if is_carried else {}
        set_choices(self.fields["whose"], own | {PARTY: "The party’s"} | named)


class AddGearForm(OwnerForm):
    text = forms.CharField(
        label="Gear",
        max_length=LONGEST_LIST,
        widget=forms.TextInput(
            {
                "class": "wide",
                "autocomplete": "off",
                "placeholder": "6 torches, rope, potion of healing (lent)",
            }
        ),
    )
    whose = forms.ChoiceField(label="Unless marked, it is")

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, npc: NPC | None, *, from_sheet: bool
    ) -> None:
        self.sheet_text = gear.gear_text(npc) if npc and from_sheet else ""
        super().__init__(data, campaign, initial={"text": self.sheet_text})
        self.npc, self.from_sheet, self.rules = npc, from_sheet, gear_rules(campaign)
        rules = self.rules
        self.reader = GearReader(
            campaign.coinage, rules.measure, rules.torch_turns, rules.oil_turns
        )
        serving = Contract.objects.serving().filter(bond__npc=npc).select_related("bond__character")
        contract = serving.first() if npc else None
        self.employer = contract.bond.character if contract and not contract.party else None
        self.offer_owners(is_carried=npc is not None)
        self.fields["text"].help_text = (
            f"Brackets may say more of each piece: ring (lent, weighs 1, worth "
            f"{campaign.format_money(EXAMPLE_VALUE)}, secret: cursed). Anything else in them is "
            "part of the name, which players may see."
        )

    def clean_text(self) -> str:
        with as_validation():
            self._items(self.cleaned_data["text"], PARTY)
        return str(self.cleaned_data["text"])

    def lines(self) -> list[GearLine]:
        """For the preview, which also shows why the text cannot be read."""
        text = self.data.get("text", "") if self.is_bound else self.sheet_text
        if not text.strip() or len(text) > LONGEST_LIST or "\0" in text:
            return []
        whose = self.data.get("whose", OWN)
        return as_lines(self._items(text, whose), self.rules)

    def save(self, entry: OpenEntry) -> None:
        items = self._items(self.cleaned_data["text"], self.cleaned_data["whose"])
        if self.npc and self.from_sheet:
            gear.itemise(entry, npc=self.npc, items=items)
        else:
            gear.add_items(entry, items=items)

    def _items(self, text: str, whose: str) -> list[Item]:
        return [self._item(typed, whose) for typed in self.reader.read(text)]

    def _item(self, typed: Typed, whose: str) -> Item:
        if typed.is_lent is None:
            typed = replace(typed, is_lent=whose != OWN)
        is_own = self.npc and not typed.is_lent
        return Item(
            name=typed.name,
            quantity=typed.quantity,
            carrier=self.npc,
            claim=Claim.OWN if is_own else Claim.LENT,
            owner=None if is_own else self._lender(typed.lender, whose),
            weight=typed.weight,
            value=typed.value,
            light=typed.light,
            note=typed.note,
        )

    def _lender(self, name: str, whose: str) -> Character | None:
        if not name:
            return self.employer if whose == OWN else self.owners.get(whose)
        if fold(name) in ("party", "the party"):
            return None
        named = [each for each in self.owners.values() if fold(each.name) == fold(name)]
        if len(named) != 1:
            raise Refusal(f"“{name}” is not the name of just one character in play.")
        return named[0]


class ItemForm(OwnerForm):
    name = forms.CharField(max_length=limits.LONGEST_NAME)
    quantity = forms.IntegerField(min_value=1, max_value=limits.MOST_PIECES)
    whose = forms.ChoiceField(label="It is")
    weight = forms.DecimalField(
        min_value=0, max_value=MOST_WEIGHT, decimal_places=2, required=False
    )
    value = MoneyField(label="Value of each", required=False, help_text="Players never see it.")
    light = forms.IntegerField(
        label="Turns of light from each", min_value=0, max_value=limits.MOST_TURNS, required=False
    )
    note = forms.CharField(
        label="GM’s note",
        max_length=limits.LONGEST_NOTE,
        required=False,
        widget=forms.TextInput({"class": "wide"}),
        help_text="Players never see it.",
    )
    AS_TYPED = ("name", "quantity", "value", "light", "note")

    def __init__(self, data: QueryDict | None, campaign: Campaign, item: Item) -> None:
        initial = {name: getattr(item, name) for name in self.AS_TYPED}
        initial["whose"] = OWN if item.claim == Claim.OWN else str(item.owner_id or PARTY)
        initial["weight"] = None if item.weight is None else Decimal(item.weight) / PARTS
        super().__init__(data, campaign, initial=initial)
        self.item = item
        self.fields["weight"].label = f"Weight of each, in {gear_rules(campaign).measure.many}"
        self.offer_owners(is_carried=item.carrier is not None, present=item.owner)

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        anothers = Claim.STOLEN if self.item.claim == Claim.STOLEN else Claim.LENT
        gear.edit_item(
            entry,
            item=self.item,
            claim=Claim.OWN if given["whose"] == OWN else anothers,
            owner=self.owners.get(given["whose"]),
            weight=None if given["weight"] is None else int(given["weight"] * PARTS),
            **{name: given[name] for name in self.AS_TYPED},
        )


class GearRulesForm(EditForm[GearRules]):
    layout = Layout(Fold("Light", "torch_turns", "oil_turns"))

    class Meta:
        model = GearRules
        fields = ("unit", "capacity", "torch_turns", "oil_turns")
        help_texts = {
            "capacity": "Blank for the usual: "
            + ", ".join(unit.format(unit.usual_capacity * PARTS) for unit in UNITS.values())
            + "."
        }

    def save_to(self, entry: OpenEntry) -> None:
        gear.set_gear_rules(entry, **self.cleaned_data)
