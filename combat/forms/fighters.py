"""A character's fighting sheet."""

from collections.abc import Iterator
from dataclasses import replace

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
from ..models import Combatant, CombatantKind, Encounter, Fighter
from ..models.encounters import MOST_HEALTH
from ..rules.cleaving import FEATS
from ..rules.games import GAMES
from ..rules.vitals import REMOVED
from ..services import fighters
from .both_ways import DescendingArmour, Thac0
from .fields import DiceField, number, ticks

ABILITIES = ("Hand-to-Hand", "Ranged", "Agility", "Toughness", "Willpower")
ARMS = ("armour_class", "to_hit", "weapon_damage")
AGAINST_HORDES = ("reflex", "feats")
HACK100 = (*(FIELD_NAMES[ability] for ability in ABILITIES), "specialisms", "equipment")
CONFLICT = ("position", "chakra")
CARRIED = ("damage", "conditions", "wounds")


def _own_parts(campaign: Campaign) -> tuple[tuple[str, ...], list[Fold]]:
    """The fields of the campaign's game: those up front, and the rarer ones."""
    game = GAMES[campaign.sheet]
    if game.has_abilities:
        return HACK100, [Fold("If not from their abilities", "max_health", "initiative_bonus")]
    if game.wants_difficulty:
        return CONFLICT, [Fold("Health and initiative", "max_health", "initiative_bonus")]
    if game.counts_armour_down:
        return ("max_health", *ARMS), [Fold("For individual initiative", "initiative_bonus")]
    if game.has_hordes:
        return ("max_health", *ARMS, "initiative_bonus"), [Fold("Against hordes", *AGAINST_HORDES)]
    return ("max_health", "initiative_bonus"), []


def _needed_by_open_encounters(campaign: Campaign) -> Iterator[Fold]:
    """Any campaign may hold a horde, a conflict or an NPC from another game."""
    unfinished = Encounter.objects.filter(campaign=campaign, closed=False)
    rows = Combatant.objects.filter(encounter__in=unfinished, character=None)
    present = set(rows.exclude(status=REMOVED).values_list("kind", "game").distinct())
    games = [GAMES[game] for _, game in present]
    if any(kind == CombatantKind.HORDE for kind, _ in present):
        yield Fold("Against hordes", *ARMS, *AGAINST_HORDES)
    if any(game.has_hordes for game in games):
        yield Fold("Against d20 and old-school NPCs", *ARMS)
    if any(game.has_abilities for game in games):
        yield Fold("Against Hack100 NPCs", *HACK100)
    if unfinished.exclude(difficulty="").exists():
        yield Fold("In a Shinobi conflict", *CONFLICT)


class FighterForm(EditForm[Fighter]):
    """It asks only what the campaign has a use for, and leaves the rest as it is stored."""

    damage = number("Damage carried", 0, MOST_HEALTH)
    weapon_damage = DiceField("Damage", help_text="Like 1d8+3.")
    feats = ticks("Feats", {feat: feat for feat in FEATS})
    conditions = Entries("Conditions", str, "")
    wounds = Entries("Wounds", str, "")
    specialisms = Entries("Specialisms that do damage", Rating.parse, "Firebolt 45% [+4]")
    equipment = Entries("Weapons and armour", Item.parse, "sword [+3], mail [-2]")

    class Meta:
        model = Fighter
        fields = ["max_health", "initiative_bonus", *ARMS, *AGAINST_HORDES, *CONFLICT, *CARRIED]
        labels = {"armour_class": "Armour class", "to_hit": "Attack bonus"}
        help_texts = {"to_hit": "With everything counted. Blank for their base bonus."}

    def __init__(self, data: QueryDict | None, campaign: Campaign, row: Fighter) -> None:
        sheet = self.hack100 = load(Hack100Sheet, row.hack100)
        initial: dict[str, object] = {
            FIELD_NAMES[each.name]: each.value for each in sheet.abilities
        }
        initial |= {"specialisms": sheet.specialisms, "equipment": sheet.equipment}
        initial |= {"conditions": tuple(row.conditions), "wounds": tuple(row.wounds)}
        initial["damage"] = damage_today(campaign, row)
        super().__init__(data, campaign, row, initial=initial)
        for ability in ABILITIES:
            self.fields[FIELD_NAMES[ability]] = Number(f"{ability}, %", 0, HIGHEST)
        if GAMES[campaign.sheet].counts_armour_down:
            self.fields["armour_class"] = DescendingArmour(row.armour_class)
            self.fields["to_hit"] = Thac0(row.to_hit)
        self._lay_out()

    def _lay_out(self) -> None:
        up_front, folds = _own_parts(self.campaign)
        folds += _needed_by_open_encounters(self.campaign)
        folds.append(Fold("Carried from earlier fights", *CARRIED))
        shown = list(up_front)
        for fold in folds:  # each field goes in the first place that wants it
            fold.fields = [name for name in fold.fields if name not in shown]
            shown += fold.fields
        self.keep_fields(*shown)
        self.layout = Layout(*folds)

    def clean_damage(self) -> int:
        return self.cleaned_data["damage"] or 0

    def clean_weapon_damage(self) -> str:
        return str(self.cleaned_data["weapon_damage"] or "")

    def clean_conditions(self) -> list[str]:
        return list(self.cleaned_data["conditions"])

    def clean_wounds(self) -> list[str]:
        return list(self.cleaned_data["wounds"])

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        if self.errors or "equipment" not in values:
            return
        typed = {ability: values[FIELD_NAMES[ability]] for ability in ABILITIES}
        abilities = [Rating(name, value) for name, value in typed.items() if value is not None]
        abilities += [each for each in self.hack100.abilities if each.name not in typed]
        with as_validation():
            self.hack100 = replace(
                self.hack100,
                abilities=tuple(abilities),
                specialisms=values["specialisms"],
                equipment=values["equipment"],
            )

    def save_to(self, entry: OpenEntry) -> None:
        columns = {name: value for name, value in self.cleaned_data.items() if name not in HACK100}
        fighters.save_fighter(
            entry, character=self.instance.character, hack100=dump(self.hack100), **columns
        )
