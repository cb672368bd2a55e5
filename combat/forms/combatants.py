"""Adding and changing each kind of combatant."""

from dataclasses import fields

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from npcs.models import Faction
from npcs.reads.search import filtered
from npcs.rules.sheets.kaernest import KaernestSheet

from ..creatures import swarm_ratings, swarm_stats
from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.games import GAMES
from ..rules.hordes import TRAITS, Horde
from ..rules.swarms import ATTRIBUTES, Swarm
from ..rules.vitals import SETTABLE_STATUSES
from ..rules.volleys import parse_damage
from ..services import roster
from ..services.combatants import edit_combatant
from ..sheets import Sheets
from .base import FightForm
from .fields import DiceField, column, number, one_of, text, tick, ticks

NOT_FOR_CHARACTERS = ("faction", "morale_score", "base_ability", "shinobi_rank")
RARE = ("initiative_bonus", *NOT_FOR_CHARACTERS)
ATTACK = ("to_hit", "weapon_damage")
NOT_COLUMNS = ("copies", "like")


class CombatantForm(FightForm):
    """The fields of one kind of combatant, to add some or to change one."""

    button = "Add"
    kind: str = CombatantKind.INDIVIDUAL
    unused: tuple[str, ...] = ("size",)
    stat_line: type[Horde | Swarm] | None = None  # kept in `stats`
    layout = Layout(Fold("More", *RARE))

    name = column(Combatant, "name")
    size = column(Combatant, "size", initial=10)
    copies = number("Separate rows", 1, 30, 1)
    status = column(Combatant, "status", choices=SETTABLE_STATUSES.items())
    side = column(Combatant, "side")
    visibility = column(Combatant, "visibility")
    max_health = column(Combatant, "max_health")
    armour_class = column(Combatant, "armour_class")
    to_hit = column(Combatant, "to_hit")
    weapon_damage = DiceField("Damage dealt")
    initiative_bonus = column(Combatant, "initiative_bonus", required=False, initial=None)
    faction = forms.ModelChoiceField(Faction.objects.all(), required=False, empty_label="None")
    morale_score = column(Combatant, "morale_score")
    base_ability = column(Combatant, "base_ability")
    shinobi_rank = column(Combatant, "shinobi_rank")

    def __init__(
        self,
        data: QueryDict | None,
        fight: Fight,
        asked: QueryDict,
        edited: Combatant | None = None,
    ) -> None:
        self.edited = edited
        super().__init__(data, fight, asked)

    def prepare(self) -> None:
        if who := self.edited:
            self.title, self.button, self.intro = f"Change {who}", "Save", ""
            self.drop("copies", "faction", "visibility")
            self.start_from(who)
            leader = self.fight.find(who.leader_id)
            self.initial["leader"] = leader and leader.seat
        else:
            self.drop("status")
        if self.stat_line:
            for name, usual in vars(self.stat_line()).items():
                if name in self.fields:
                    self.fields[name].initial = usual
            self.start_from(self.stat_line(**who.stats if who else {}))
        others = [each for each in self.fight.everyone if each is not who]
        self.fields["leader"] = one_of("Led by", others, nobody="Nobody")
        if GAMES[self.campaign.sheet].counts_armour_down and not self.stat_line:
            self.fields["armour_class"].label = "Armour class, ascending"
        self.drop(*self.unused, *self._foreign_to_the_game())

    def _foreign_to_the_game(self) -> list[str]:
        game, who = GAMES[self.campaign.sheet], self.edited
        strikes = game.rolls_to_hit or bool(who and GAMES[who.game].rolls_to_hit)
        used = {
            **dict.fromkeys(ATTACK, strikes),
            "morale_score": self.campaign.morale_rules == "2d6",
            "base_ability": game.has_abilities,
            "shinobi_rank": game.has_ranks or self.fight.encounter.difficulty,
        }
        return [name for name, in_use in used.items() if not in_use]

    def clean_weapon_damage(self) -> str:
        return str(self.cleaned_data["weapon_damage"] or "")

    def save(self, entry: OpenEntry) -> None:
        if self.edited:
            self._change(entry, self.edited)
        else:
            self._add(entry)

    def _add(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        roster.add_nameless(
            entry,
            fight=self.fight,
            kind=self.kind,
            name=values["name"],
            copies=values["copies"],
            size=values.get("size", 1),
            base_ability=values.get("base_ability"),
            **self.columns(but=("name", "size", "base_ability")),
        )

    def _change(self, entry: OpenEntry, who: Combatant) -> None:
        columns = self.columns()
        if "initiative_bonus" in columns:  # only on joining does a blank leave it to the game
            columns["initiative_bonus"] = columns["initiative_bonus"] or 0
        edit_combatant(entry, fight=self.fight, combatant=who, kind=self.kind, **columns)

    def columns(self, *, but: tuple[str, ...] = ()) -> dict[str, object]:
        """The values for a combatant's columns, with those of a stat line gathered in `stats`."""
        stats = self.stats()
        left_out = {*NOT_COLUMNS, *stats, *but}
        columns = {name: value for name, value in self.cleaned_data.items() if name not in left_out}
        return columns | {"stats": stats} if stats else columns

    def stats(self) -> dict[str, object]:
        names = [each.name for each in fields(self.stat_line)] if self.stat_line else []
        return {name: self.cleaned_data[name] for name in names}


class CharacterCombatantForm(CombatantForm):
    kind = CombatantKind.CHARACTER
    unused = ("size", "leader", "armour_class", *ATTACK, *NOT_FOR_CHARACTERS)

    position = column(Combatant, "position")
    chakra = column(Combatant, "chakra")

    def prepare(self) -> None:
        super().prepare()
        if not self.fight.encounter.difficulty:
            self.drop("position", "chakra")


class IndividualForm(CombatantForm):
    title = "Add someone by name"
    intro = "For a foe who needs no NPC sheet."


class BandForm(CombatantForm):
    title, kind = "Add a band", CombatantKind.BAND
    intro = (
        "Several alike, on one row. With a health, each has that much; without, any hit fells one."
    )
    unused = ()


class HordeForm(CombatantForm):
    title, kind = "Add a faceless horde", CombatantKind.HORDE
    stat_line = Horde
    unused = ("max_health", "morale_score", "base_ability", "leader", *ATTACK)
    layout = Layout(
        Fold(
            "Stat line",
            *("creature", "challenge", "armour_class", "flat_footed", "touch", "speed"),
            *("melee", "melee_damage", "ranged", "ranged_damage"),
            *("fortitude", "reflex", "will", "abilities"),
        ),
        Fold("If they are not human", "traits", "special"),
        Fold("More", *RARE),
    )

    creature = text("Creature")
    challenge = text("Challenge rating", 10)
    armour_class = number("Armour class", -20, 99, 14)
    flat_footed = number("Flat-footed", -20, 99, 12)
    touch = number("Touch", -20, 99, 12)
    speed = number("Speed, ft", 0, 999, 30)
    melee = text("Melee weapon")
    melee_damage = DiceField("Melee damage", parse_damage)
    ranged = text("Ranged weapon")
    ranged_damage = DiceField("Ranged damage", parse_damage)
    fortitude = number("Fortitude", -99, 99, 0)
    reflex = number("Reflex", -99, 99, 2)
    will = number("Will", -99, 99, 0)
    abilities = text("Abilities")
    traits = ticks("Traits", {key: trait.label for key, trait in TRAITS.items()})
    special = text("Anything else", 500)

    def clean_melee_damage(self) -> str:
        return str(self.cleaned_data["melee_damage"] or "")

    def clean_ranged_damage(self) -> str:
        return str(self.cleaned_data["ranged_damage"] or "")

    def clean(self) -> None:
        values = self.cleaned_data
        if not (self.errors or values["melee_damage"] or values["ranged_damage"]):
            raise forms.ValidationError("A horde needs melee or ranged damage.")


class SwarmForm(CombatantForm):
    title, kind = "Add a swarm", CombatantKind.SWARM
    stat_line = Swarm
    unused = ("armour_class",)
    ratings = Fold(
        "One member’s ratings", "evasion", "observation", "against_authority", "against_fear"
    )
    layout = Layout(
        Fold("Benefits", "coordinated", "raised", "raised_by", "static_bonus", "advantage"),
        ratings,
        Fold("More", *ATTACK, *RARE),
    )

    coordinated = tick("A bonus die when they work together")
    raised = forms.ChoiceField(
        label="Raised attribute", choices={"": "None"} | {a: a for a in ATTRIBUTES}, required=False
    )
    raised_by = number("Raised by", 1, 9, 1)
    static_bonus = number("Static values higher by", 0, 20, 0)
    advantage = text("An advantage of place or story", 200)
    evasion = number("Finesse + Evasion + shield", -99, 99, 1)
    observation = number("Observation: attribute + skill", -99, 99, 1)
    against_authority = number("Morale + Discipline + Presence", -99, 99, 2)
    against_fear = number("Morale + Resolve + Will", -99, 99, 2)

    def prepare(self) -> None:
        super().prepare()
        if who := self.edited:
            if who.kind == CombatantKind.BAND:
                self._form_up(who)
            return
        if GAMES[self.campaign.sheet].has_swarms:
            sheets = filtered(self.campaign, {}).filter(sheet=KaernestSheet.key)
            self.fields["like"] = forms.ModelChoiceField(
                sheets.only("name", "sheets"),
                label="Rated like",
                required=False,
                empty_label="As below",
            )

    def _form_up(self, band: Combatant) -> None:
        self.title = f"{band} as a swarm"
        self.keep_fields(*(each.name for each in fields(Swarm)), "leader")
        self.layout = Layout(self.ratings)
        if npc := Sheets([band]).npc(band):
            self.initial.update(swarm_stats(npc))

    def clean(self) -> None:
        """An NPC to be rated like overrules the ratings, and gives a health left blank."""
        values = self.cleaned_data
        if not self.errors and (like := values.get("like")):
            sheet = like.stats_as(KaernestSheet)
            values.update(swarm_ratings(sheet), max_health=values["max_health"] or sheet.max_health)


FORMS: dict[str, type[CombatantForm]] = {
    form.kind: form
    for form in (CharacterCombatantForm, IndividualForm, BandForm, HordeForm, SwarmForm)
}
