"""What a kind of creature gives the rows that are of it."""

from contextlib import suppress
from typing import NamedTuple

from campaign.core.rules.checks import total
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC
from npcs.rules.hit_dice import average, read_hit_dice
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.rules.sheets.statline import StatLine

from .models import Combatant
from .models.encounters import MOST_HEALTH
from .rules.hordes import Horde
from .rules.volleys import parse_damage
from .sheets import Sheets


class Vigour(NamedTuple):
    """The dice to roll for each one's health, or else the one figure for all, if any."""

    dice: Notation | None = None
    figure: int | None = None


def vigour_of(creature: NPC, *, rolled: bool) -> Vigour:
    stats = creature.stats
    dice = read_hit_dice(stats.hit_dice) if isinstance(stats, StatLine) else None
    if dice and dice.handfuls and rolled:
        return Vigour(dice=dice)
    return Vigour(figure=creature.max_health or (as_health(average(dice)) if dice else None))


def as_health(points: int) -> int:
    return min(max(points, 1), MOST_HEALTH)


def horde_stats(creature: NPC) -> dict[str, object]:
    """The printed stat line, with the armour, Reflex and damage that its sheet gives."""
    one = Combatant(creature=creature, game=creature.sheet or creature.campaign.sheet)
    prowess, usual = Sheets([one]).prowess(one), Horde()
    stats: dict[str, object] = {"creature": creature.name}
    if (armour := prowess.armour_class) is not None:
        stats |= {
            "armour_class": armour,
            "flat_footed": min(armour, usual.flat_footed),
            "touch": min(armour, usual.touch),
            "reflex": prowess.reflex,
        }
    with suppress(Refusal):
        damage = str(parse_damage(prowess.damage))
        stats |= {"melee": "attack", "melee_damage": damage, "ranged": "", "ranged_damage": ""}
    return stats


def swarm_stats(npc: NPC) -> dict[str, int]:
    """One member's ratings, as far as their sheet gives them."""
    totals = {
        "against_authority": npc.morale_against_authority,
        "against_fear": npc.morale_against_fear,
    }
    ratings = swarm_ratings(npc.stats) if isinstance(npc.stats, KaernestSheet) else {}
    return ratings | {name: value for name, value in totals.items() if value is not None}


def swarm_ratings(sheet: KaernestSheet) -> dict[str, int]:
    return {
        "evasion": total(sheet.defense),
        "observation": total(sheet.observation),
        "against_authority": total(sheet.against_authority),
        "against_fear": total(sheet.against_fear),
    }
