"""The sample campaign's encounter, prepared to suit its game."""

from collections.abc import Callable
from typing import Any

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, User
from combat.fight import Fight
from combat.models import CombatantKind, Encounter, Purpose, Visibility
from combat.rules.cleaving import CLEAVE, DEFLECT_ARROWS, DODGE, GREAT_CLEAVE, POWER_ATTACK
from combat.services.clocks import save_clock
from combat.services.conflicts import set_conflict
from combat.services.roster import add_nameless, add_party, prepare_encounter, save_fighter
from loyalty.cast import present
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.sheets.registry import dump

NOTES = "They want the mules, not a fight. Their chief gives up once it costs more than it pays."
CHIEF = "The raiders’ chief"


def _hack100(fighting: int, agility: int, *equipment: Item) -> dict[str, Any]:
    abilities = (Rating("Hand-to-Hand", fighting), Rating("Agility", agility))
    return dump(Hack100Sheet(abilities=(*abilities, Rating("Toughness", 45)), equipment=equipment))


SHEETS: dict[str, dict[str, Any]] = {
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


LARGEST_ESCORT = 30
# What a game has no use for, or works out by itself.
BLANK = {"hack100": ["chakra", "max_health", "initiative_bonus"], "shinobi": ["max_health"]}


def prepare_fight(campaign: Campaign, gm: User) -> Encounter:
    """It is only prepared, so players see nothing of it."""
    for character in campaign.character_set.filter(name__in=SHEETS):
        sheet = SHEETS[character.name] | dict.fromkeys(BLANK.get(campaign.sheet, ["chakra"]))
        with open_entry(campaign, actor=gm) as entry:
            save_fighter(entry, character=character, **sheet)
    with open_entry(campaign, actor=gm) as entry:
        encounter = prepare_encounter(entry, name="Ambush at the dry well", notes=NOTES)

    def do(service: Callable[..., Any], **arguments: Any) -> Any:
        with open_entry(campaign, actor=gm) as entry:
            return service(
                entry, fight=Fight(campaign, Encounter.objects.get(pk=encounter.pk)), **arguments
            )

    crowd = len(present(campaign)) > LARGEST_ESCORT
    do(add_party, with_hirelings=not crowd)
    FOES[campaign.sheet](do)
    return encounter


def _horde(do: Callable[..., Any]) -> None:
    do(add_nameless, kind=CombatantKind.INDIVIDUAL, name=CHIEF, max_health=32, armour_class=16)
    do(add_nameless, kind=CombatantKind.HORDE, name="Salt raiders", size=40)


def _band(do: Callable[..., Any]) -> None:
    stats = {"armour_class": 13, "morale_score": 8}
    [chief] = do(add_nameless, kind=CombatantKind.INDIVIDUAL, name=CHIEF, max_health=14, **stats)
    do(
        add_nameless,
        kind=CombatantKind.BAND,
        name="Salt raiders",
        size=8,
        max_health=4,
        leader=chief,
        **stats,
    )


def _skirmishers(do: Callable[..., Any]) -> None:
    [chief] = do(add_nameless, kind=CombatantKind.INDIVIDUAL, name=CHIEF, base_ability=45)
    do(
        add_nameless,
        kind=CombatantKind.INDIVIDUAL,
        name="Raider",
        copies=3,
        base_ability=25,
        leader=chief,
    )


def _swarm(do: Callable[..., Any]) -> None:
    [chief] = do(add_nameless, kind=CombatantKind.INDIVIDUAL, name=CHIEF, max_health=12)
    stats = {"evasion": 3, "coordinated": True, "raised": "Finesse", "advantage": "The high ground"}
    do(
        add_nameless,
        kind=CombatantKind.SWARM,
        name="Salt raiders",
        size=12,
        leader=chief,
        stats=stats,
    )


def _conflict(do: Callable[..., Any]) -> None:
    [chief] = do(add_nameless, kind=CombatantKind.INDIVIDUAL, name=CHIEF, shinobi_rank="chunin")
    do(add_nameless, kind=CombatantKind.BAND, name="Salt raiders", size=4)
    do(set_conflict, difficulty="high", shrinks=2)
    seen = {"owner": chief, "visibility": Visibility.FULL}
    do(save_clock, name="Salt-crust armour", size=4, purpose=Purpose.ARMOUR, **seen)
    do(save_clock, name="The chief’s strength", size=9, **seen)
    do(save_clock, name="The sandstorm jutsu", size=6, waiting=True, **seen)


FOES = {
    "d20": _horde,
    "oldschool": _band,
    "hack100": _skirmishers,
    "kaernest": _swarm,
    "shinobi": _conflict,
}
