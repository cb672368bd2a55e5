"""The sample campaign's encounter, prepared to suit its game."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from campaign.core.journal import OpenEntry, open_entry
from campaign.core.models import Campaign, User
from combat.fight import Fight
from combat.models import CombatantKind, Encounter, Purpose, Visibility
from combat.rules.cleaving import CLEAVE, DEFLECT_ARROWS, DODGE, GREAT_CLEAVE, POWER_ATTACK
from combat.services.clocks import save_clock
from combat.services.conflicts import set_conflict
from combat.services.encounters import prepare_encounter
from combat.services.fighters import save_fighter
from combat.services.roster import add_nameless, add_party
from loyalty.cast import present
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.sheets.registry import dump

NOTES = "They want the mules, not a fight. Their chief gives up once it costs more than it pays."
CHIEF = "The raiders’ chief"


def _hack100(fighting: int, agility: int, *equipment: Item) -> dict[str, object]:
    abilities = (Rating("Hand-to-Hand", fighting), Rating("Agility", agility))
    return dump(Hack100Sheet(abilities=(*abilities, Rating("Toughness", 45)), equipment=equipment))


SHEETS: dict[str, dict[str, object]] = {
    "Isolde": {
        "max_health": 49, "armour_class": 20, "reflex": 5, "to_hit": 9, "weapon_damage": "1d8+3",
        "feats": [POWER_ATTACK, CLEAVE, GREAT_CLEAVE], "chakra": 8,
        "hack100": _hack100(60, 35, Item("longsword", 4), Item("mail", -2)),
    },
    "Corvin": {
        "max_health": 38, "armour_class": 17, "reflex": 10, "to_hit": 10, "weapon_damage": "1d6+2",
        "feats": [DODGE, DEFLECT_ARROWS], "initiative_bonus": 4, "chakra": 6,
        "hack100": _hack100(45, 60, Item("knife", 2), Item("leather jack", -1)),
    },
    "Maren": {
        "max_health": 36, "armour_class": 18, "reflex": 1, "to_hit": 5, "weapon_damage": "1d8+1",
        "feats": [POWER_ATTACK], "chakra": 10,
        "hack100": _hack100(40, 25, Item("hammer", 3), Item("mail", -2)),
    },
}  # fmt: skip


# Each one's name, size and purpose, and whether it is a later phase.
CHIEFS_CLOCKS = (
    ("Salt-crust armour", 4, Purpose.ARMOUR, False),
    ("The chief’s strength", 9, Purpose.HEALTH, False),
    ("The sandstorm jutsu", 6, Purpose.HEALTH, True),
)
LARGEST_ESCORT = 30
# What a game has no use for, or works out by itself.
BLANK = {"hack100": ["chakra", "max_health", "initiative_bonus"], "shinobi": ["max_health"]}


@dataclass(frozen=True)
class Ambush:
    campaign: Campaign
    gm: User
    encounter_id: UUID

    @contextmanager
    def step(self) -> Iterator[tuple[OpenEntry, Fight]]:
        """An entry of its own, with the fight loaded inside it so that it sees what changes."""
        with open_entry(self.campaign, actor=self.gm) as entry:
            yield entry, Fight(self.campaign, Encounter.objects.get(pk=self.encounter_id))


def prepare_fight(campaign: Campaign, gm: User) -> Encounter:
    """It is only prepared, so players see nothing of it."""
    blanks = dict.fromkeys(BLANK.get(campaign.sheet, ["chakra"]))
    for name in campaign.character_set.filter(name__in=SHEETS).values_list("name", flat=True):
        with open_entry(campaign, actor=gm) as entry:
            character = campaign.character_set.get(name=name)
            save_fighter(entry, character=character, **SHEETS[name] | blanks)
    with open_entry(campaign, actor=gm) as entry:
        encounter = prepare_encounter(entry, name="Ambush at the dry well", notes=NOTES)
    ambush = Ambush(campaign, gm, encounter.pk)
    with ambush.step() as (entry, fight):
        add_party(entry, fight=fight, with_hirelings=len(present(campaign)) <= LARGEST_ESCORT)
    FOES[campaign.sheet](ambush)
    return encounter


def _horde(ambush: Ambush) -> None:
    with ambush.step() as (entry, fight):
        add_nameless(
            entry,
            fight=fight,
            kind=CombatantKind.INDIVIDUAL,
            name=CHIEF,
            max_health=32,
            armour_class=16,
            to_hit=7,
            weapon_damage="1d8+3",
        )
    with ambush.step() as (entry, fight):
        add_nameless(entry, fight=fight, kind=CombatantKind.HORDE, name="Salt raiders", size=40)


def _band(ambush: Ambush) -> None:
    with ambush.step() as (entry, fight):
        [chief] = add_nameless(
            entry,
            fight=fight,
            kind=CombatantKind.INDIVIDUAL,
            name=CHIEF,
            max_health=14,
            armour_class=13,
            to_hit=2,
            weapon_damage="1d8",
            morale_score=8,
        )
    with ambush.step() as (entry, fight):
        add_nameless(
            entry,
            fight=fight,
            kind=CombatantKind.BAND,
            name="Salt raiders",
            size=8,
            max_health=4,
            armour_class=13,
            to_hit=0,
            weapon_damage="1d6",
            morale_score=8,
            leader=fight.at(chief.seat),
        )


def _skirmishers(ambush: Ambush) -> None:
    with ambush.step() as (entry, fight):
        [chief] = add_nameless(
            entry, fight=fight, kind=CombatantKind.INDIVIDUAL, name=CHIEF, base_ability=45
        )
    with ambush.step() as (entry, fight):
        add_nameless(
            entry,
            fight=fight,
            kind=CombatantKind.INDIVIDUAL,
            name="Raider",
            copies=3,
            base_ability=25,
            leader=fight.at(chief.seat),
        )


def _swarm(ambush: Ambush) -> None:
    stats = {"evasion": 3, "coordinated": True, "raised": "Finesse", "advantage": "The high ground"}
    with ambush.step() as (entry, fight):
        [chief] = add_nameless(
            entry, fight=fight, kind=CombatantKind.INDIVIDUAL, name=CHIEF, max_health=12
        )
    with ambush.step() as (entry, fight):
        add_nameless(
            entry,
            fight=fight,
            kind=CombatantKind.SWARM,
            name="Salt raiders",
            size=12,
            stats=stats,
            leader=fight.at(chief.seat),
        )


def _conflict(ambush: Ambush) -> None:
    with ambush.step() as (entry, fight):
        [chief] = add_nameless(
            entry, fight=fight, kind=CombatantKind.INDIVIDUAL, name=CHIEF, shinobi_rank="chunin"
        )
    with ambush.step() as (entry, fight):
        add_nameless(entry, fight=fight, kind=CombatantKind.BAND, name="Salt raiders", size=4)
    with ambush.step() as (entry, fight):
        set_conflict(entry, fight=fight, difficulty="high", shrinks=2)
    for name, size, purpose, waiting in CHIEFS_CLOCKS:
        with ambush.step() as (entry, fight):
            save_clock(
                entry,
                fight=fight,
                name=name,
                size=size,
                purpose=purpose,
                waiting=waiting,
                owner=fight.at(chief.seat),
                visibility=Visibility.FULL,
            )


FOES = {
    "d20": _horde,
    "oldschool": _band,
    "hack100": _skirmishers,
    "kaernest": _swarm,
    "shinobi": _conflict,
}
