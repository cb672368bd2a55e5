"""What a sheet gives a row as it joins an encounter."""

from campaign.core.models import Campaign
from loyalty.models import Contract
from loyalty.rules.recovery import recovery
from npcs.models import NPC
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.rules.sheets.registry import load

from .models import Arrival, CombatantKind, Fighter, fight_rules
from .rules.games import GAMES
from .rules.hack100 import death_depth
from .rules.vitals import DEAD, FIGHTING, Dying


def plain_hack100(base: int | None) -> Hack100Sheet:
    return Hack100Sheet(base=base) if base else Hack100Sheet()


def damage_today(campaign: Campaign, fighter: Fighter) -> int:
    days = max(campaign.day - fighter.hurt_on, 0)
    healed = recovery(campaign.sheet, fighter.character.level, days=days, resting=False)
    return max(fighter.damage - healed, 0)


def arrival_of_fighter(campaign: Campaign, fighter: Fighter) -> Arrival:
    values = game_values(campaign.sheet, load(Hack100Sheet, fighter.hack100))
    if fighter.max_health is not None:
        values["max_health"] = fighter.max_health
    if fighter.initiative_bonus is not None:
        values["initiative_bonus"] = fighter.initiative_bonus
    values |= {
        "name": fighter.character.name,
        "damage": damage_today(campaign, fighter),
        "conditions": fighter.conditions,
        "wounds": fighter.wounds,
        "position": fighter.position,
        "chakra": fighter.chakra,
    }
    values["status"] = _status_on_arrival(campaign, values)
    return values


def arrival_of_npc(campaign: Campaign, npc: NPC, contract: Contract | None) -> Arrival:
    stats = npc.stats
    hack100 = stats if isinstance(stats, Hack100Sheet) else Hack100Sheet()
    values = game_values(npc.sheet or campaign.sheet, hack100)
    heads = contract.headcount if contract else 1
    values |= {"name": npc.name, "conditions": npc.conditions, "damage": 0}
    values |= {
        "kind": CombatantKind.BAND if heads > 1 else CombatantKind.INDIVIDUAL,
        "size": heads,
        "standing": heads,
    }
    if npc.max_health is not None:
        hurt = heads == 1 and npc.health is not None
        values["max_health"] = npc.max_health
        values["damage"] = max(npc.max_health - (npc.health or 0), 0) if hurt else 0
    if isinstance(stats, KaernestSheet):
        values |= {"initiative_bonus": stats.finesse, "wounds": list(map(str, stats.wounds))}
    elif bonus := getattr(stats, "initiative", None):
        values["initiative_bonus"] = bonus
    values["status"] = DEAD if npc.dead else _status_on_arrival(campaign, values)
    return values


def as_on_sheet(campaign: Campaign, sheet: Fighter | NPC) -> Arrival:
    """How one person would arrive today."""
    if isinstance(sheet, Fighter):
        return arrival_of_fighter(campaign, sheet)
    return {"wounds": [], **arrival_of_npc(campaign, sheet, None)}


def game_values(game: str, hack100: Hack100Sheet) -> Arrival:
    """Hack100 works these out from abilities. In other games they are typed, or fixed."""
    if not GAMES[game].has_abilities:
        depth = GAMES[game].death_depth
        return {"game": game, "max_health": None, "initiative_bonus": 0, "death_depth": depth}
    return {
        "game": game,
        "max_health": hack100.max_health,
        "initiative_bonus": hack100.bonus("Agility"),
        "death_depth": death_depth(hack100),
    }


def _status_on_arrival(campaign: Campaign, values: Arrival) -> str:
    """Whoever lived through their last fight arrives no worse than down."""
    damage, most = values["damage"], values["max_health"]
    if most is None or damage < most:  # under any rules, so they need not be read for each row
        return FIGHTING
    return Dying(fight_rules(campaign).down_at).status_at(damage, most)
