from functools import partial

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Campaign, Character, JournalledRow
from campaign.core.models.fields import ShapedJSON, json_field
from campaign.core.models.people import between
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.registry import load

from ..rules.effects import POSITIONS, RISKY
from ..rules.games import Game
from ..rules.vitals import DOWN, FIGHTING, Dying
from .encounters import MOST_HEALTH, Combatant, Side, optional_number


class Fighter(JournalledRow):
    """What fights need of a character, and what they carry from one to the next."""

    character = models.OneToOneField(Character, CHECKED_AT_COMMIT)
    max_health = optional_number("health when unhurt", 1, MOST_HEALTH)
    damage = models.BigIntegerField("damage carried", default=0, validators=between(0, MOST_HEALTH))
    hurt_on = models.IntegerField(default=0)  # the day from which that damage heals
    conditions = json_field(list[str], default=list, blank=True)
    wounds = json_field(list[str], default=list, blank=True)
    initiative_bonus = optional_number("initiative bonus", -99, 99)

    armour_class = optional_number("armour class, ascending", -20, 99)
    reflex = optional_number("Reflex save", -99, 99)
    to_hit = optional_number("full attack bonus", -99, 99)
    weapon_damage = models.CharField(max_length=100, blank=True)
    feats = json_field(list[str], default=list, blank=True)

    hack100 = ShapedJSON(Hack100Sheet, partial(load, Hack100Sheet), default=dict, blank=True)

    position = models.PositiveSmallIntegerField(
        "opening position", choices=POSITIONS, default=RISKY
    )
    chakra = optional_number("chakra left", 0, 999)

    def __str__(self) -> str:
        return f"{self.character}’s fighting sheet"


class Initiative(models.TextChoices):
    USUAL = "", "As the game has it"
    SIDE = "side", "One roll for each side"
    INDIVIDUAL = "individual", "Everyone rolls their own"


class FightRules(JournalledRow):
    """A campaign's rules for fights, once the GM has changed them."""

    initiative = models.CharField(max_length=10, choices=Initiative, blank=True)
    down_at = models.SmallIntegerField(
        "down", choices={0: "At 0 health", -1: "Below 0 health"}, default=0
    )
    dead_at = optional_number("dead at", -999, 0)  # blank for as each one's game has it
    gm_rules_death = models.BooleanField("Dead only when I say", default=False)
    nameless_die = models.BooleanField("Nameless foes simply die at 0", default=False)
    generous_attacks = models.BooleanField(
        "One attack, and one more for every 4 points of base attack bonus",
        default=False,
        help_text="Otherwise one for every 4 points: two at +9, as in the rules’ example.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_fight_ruling")]

    def __str__(self) -> str:
        return "The rules for fights"

    def goes_by_side(self, game: Game) -> bool:
        return self.initiative == Initiative.SIDE if self.initiative else game.by_side

    def dying(self, death_depth: int | None) -> Dying:
        """For someone whose game has them die that far below 0, or only when the GM says."""
        usual = None if death_depth is None else -death_depth
        dead_at = usual if self.dead_at is None else self.dead_at
        if dead_at is None or self.gm_rules_death:
            return Dying(self.down_at)
        return Dying(self.down_at, min(dead_at, self.down_at))

    def status_by_health(self, who: Combatant) -> str:
        """What their numbers alone would make them."""
        if who.is_group:
            return FIGHTING if who.standing else DOWN
        is_nameless_foe = who.side == Side.FOES and not any(who.people)
        dies_at_once = self.nameless_die and is_nameless_foe
        dying = Dying(dead_at=0) if dies_at_once else self.dying(who.death_depth)
        return dying.status_at(who.damage, who.max_health)

    def can_stand(self, who: Combatant) -> bool:
        return self.status_by_health(who) == FIGHTING


def fight_rules(campaign: Campaign) -> FightRules:
    """The defaults, unsaved, if the GM has changed nothing."""
    return FightRules.objects.filter(campaign=campaign).first() or FightRules()
