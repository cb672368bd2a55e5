"""A character's fighting sheet, and the campaign's reading of the horde rules."""

from typing import Any

from crispy_forms.layout import Layout

from campaign.core.forms.base import EditForm
from campaign.core.forms.fields import as_validation
from campaign.core.forms.layout import Fold
from campaign.core.models import Campaign
from npcs.forms.fields import Entries, Number
from npcs.forms.sheets.hack100 import FIELD_NAMES
from npcs.rules.sheets.hack100 import HIGHEST, Hack100Sheet, Item, Rating
from npcs.rules.sheets.registry import dump, load

from ..models import Fighter, HordeRules
from ..rules.cleaving import FEATS
from ..sheets import damage_today
from .fields import DiceField, ticks

ABILITIES = ("Hand-to-Hand", "Ranged", "Agility", "Toughness", "Willpower")
AGAINST_HORDES = ("armour_class", "reflex", "to_hit", "weapon_damage", "feats")
HACK100 = (*(FIELD_NAMES[ability] for ability in ABILITIES), "specialisms", "equipment")
# The title of each fold, with the games in which it lies open.
PARTS = {
    "Against hordes": (AGAINST_HORDES, ("d20", "oldschool")),
    "Hack100": (HACK100, ("hack100",)),
    "Shinobi conflicts": (("position", "chakra"), ("shinobi",)),
    "Carried from earlier fights": (("damage", "conditions", "wounds"), ()),
}


class FighterForm(EditForm[Fighter]):
    weapon_damage = DiceField("Damage", help_text="Like 1d8+3.")
    feats = ticks("Feats", {feat: feat for feat in FEATS})
    conditions = Entries("Conditions", str, "")
    wounds = Entries("Wounds", str, "")
    specialisms = Entries("Specialisms that do damage", Rating.parse, "Firebolt 45% [+4]")
    equipment = Entries("Weapons and armour", Item.parse, "sword [+3], mail [-2]")

    class Meta:
        model = Fighter
        fields = [
            *("max_health", "initiative_bonus", *AGAINST_HORDES, "position", "chakra"),
            *("damage", "conditions", "wounds"),
        ]

    def __init__(self, data: Any, campaign: Campaign, row: Fighter) -> None:
        sheet = load(Hack100Sheet, row.hack100)
        initial: dict[str, Any] = {FIELD_NAMES[name]: value for name, value, _ in sheet.abilities}
        initial |= {"specialisms": sheet.specialisms, "equipment": sheet.equipment}
        initial |= {"conditions": tuple(row.conditions), "wounds": tuple(row.wounds)}
        initial["damage"] = damage_today(campaign, row)
        super().__init__(data, campaign, row, initial=initial)
        for ability in ABILITIES:
            self.fields[FIELD_NAMES[ability]] = Number(f"{ability}, %", 0, HIGHEST)
        self.order_fields([name for name in self.fields if name not in HACK100] + list(HACK100))
        unused = {
            title: names for title, (names, games) in PARTS.items() if campaign.sheet not in games
        }
        folds = [Fold(title, *names) for title, names in unused.items()]
        if campaign.sheet == Hack100Sheet.key:
            folds.insert(0, Fold("If not from their abilities", "max_health", "initiative_bonus"))
        self.layout = Layout(*folds)

    def clean_weapon_damage(self) -> str:
        return str(self.cleaned_data["weapon_damage"] or "")

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        if self.errors:
            return None
        values = self.cleaned_data
        typed = {ability: values.pop(FIELD_NAMES[ability]) for ability in ABILITIES}
        with as_validation():
            sheet = Hack100Sheet(
                abilities=tuple(Rating(*pair) for pair in typed.items() if pair[1] is not None),
                specialisms=values.pop("specialisms"),
                equipment=values.pop("equipment"),
            )
        lists = {name: list(values[name]) for name in ("conditions", "wounds")}
        return values | lists | {"hack100": dump(sheet)}


class HordeRulesForm(EditForm[HordeRules]):
    class Meta:
        model = HordeRules
        fields = ["generous_attacks"]
