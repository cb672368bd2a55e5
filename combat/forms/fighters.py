"""A character's fighting sheet, and the campaign's reading of the horde rules."""

from crispy_forms.layout import Layout
from django.http import QueryDict

from campaign.core.forms.base import EditForm
from campaign.core.forms.fields import as_validation
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.forms.fields import Entries, Number
from npcs.forms.sheets.hack100 import FIELD_NAMES
from npcs.rules.sheets.hack100 import HIGHEST, Hack100Sheet, Item, Rating
from npcs.rules.sheets.registry import dump, load

from ..arrival import damage_today
from ..models import Fighter, HordeRules
from ..rules.cleaving import FEATS
from ..rules.games import GAMES, Game
from ..services import fighters
from .fields import DiceField, ticks

ABILITIES = ("Hand-to-Hand", "Ranged", "Agility", "Toughness", "Willpower")
AGAINST_HORDES = ("armour_class", "reflex", "to_hit", "weapon_damage", "feats")
HACK100 = (*(FIELD_NAMES[ability] for ability in ABILITIES), "specialisms", "equipment")


def _layout_for(game: Game) -> Layout:
    """What the game has no use for, or works out by itself, is folded away."""
    folds = []
    if game.has_abilities:
        folds.append(Fold("If not from their abilities", "max_health", "initiative_bonus"))
    if not game.has_hordes:
        folds.append(Fold("Against hordes", *AGAINST_HORDES))
    if not game.has_abilities:
        folds.append(Fold("Hack100", *HACK100))
    if not game.wants_difficulty:
        folds.append(Fold("Shinobi conflicts", "position", "chakra"))
    return Layout(*folds, Fold("Carried from earlier fights", "damage", "conditions", "wounds"))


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

    def __init__(self, data: QueryDict | None, campaign: Campaign, row: Fighter) -> None:
        sheet = load(Hack100Sheet, row.hack100)
        initial: dict[str, object] = {
            FIELD_NAMES[each.name]: each.value for each in sheet.abilities
        }
        initial |= {"specialisms": sheet.specialisms, "equipment": sheet.equipment}
        initial |= {"conditions": tuple(row.conditions), "wounds": tuple(row.wounds)}
        initial["damage"] = damage_today(campaign, row)
        super().__init__(data, campaign, row, initial=initial)
        for ability in ABILITIES:
            self.fields[FIELD_NAMES[ability]] = Number(f"{ability}, %", 0, HIGHEST)
        self.order_fields([name for name in self.fields if name not in HACK100] + list(HACK100))
        self.layout = _layout_for(GAMES[campaign.sheet])

    def clean_weapon_damage(self) -> str:
        return str(self.cleaned_data["weapon_damage"] or "")

    def clean_conditions(self) -> list[str]:
        return list(self.cleaned_data["conditions"])

    def clean_wounds(self) -> list[str]:
        return list(self.cleaned_data["wounds"])

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        values = self.cleaned_data
        typed = {ability: values[FIELD_NAMES[ability]] for ability in ABILITIES}
        abilities = [Rating(name, value) for name, value in typed.items() if value is not None]
        with as_validation():
            self.hack100 = Hack100Sheet(
                abilities=tuple(abilities),
                specialisms=values["specialisms"],
                equipment=values["equipment"],
            )

    def save_to(self, entry: OpenEntry) -> None:
        columns = {name: self.cleaned_data[name] for name in self.Meta.fields}
        fighters.save_fighter(
            entry, character=self.instance.character, hack100=dump(self.hack100), **columns
        )


class HordeRulesForm(EditForm[HordeRules]):
    class Meta:
        model = HordeRules
        fields = ["generous_attacks"]

    def save_to(self, entry: OpenEntry) -> None:
        fighters.set_horde_rules(entry, generous_attacks=self.cleaned_data["generous_attacks"])
