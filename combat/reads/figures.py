"""How hard someone is to hit, and how they hit, in a few words. Blank where it is not known."""

from campaign.core.rules.checks import total
from campaign.core.rules.words import signed
from npcs.rules.sheets.kaernest import STATIC_BASE, KaernestSheet
from npcs.rules.sheets.statline import BOTH_WAYS

from ..models import Combatant, CombatantKind
from ..rules.games import GAMES
from ..rules.hack100 import armour_terms, best_weapon
from ..rules.routines import in_words
from ..sheets import Sheets


def can_strike(who: Combatant) -> bool:
    """Whether they attack with a d20 against an armour class. A horde has its volley."""
    return who.is_active and who.kind != CombatantKind.HORDE and GAMES[who.game].rolls_to_hit


def armour_of(sheets: Sheets, who: Combatant) -> str:
    if who.kind == CombatantKind.SWARM:
        return f"Defense {total(who.swarm.defense)}"
    if who.kind != CombatantKind.HORDE:
        if GAMES[who.game].has_abilities:
            worn = total(armour_terms(sheets.hack100(who)))
            return f"Armour {signed(worn)}" if worn else ""
        if isinstance(stats := sheets.stats(who), KaernestSheet):
            return f"Defense {_defense(stats)}"
        if not GAMES[who.game].rolls_to_hit and who.armour_class is None:
            return ""  # that of a sheet which was typed for another game
    ascending = sheets.armour_class(who)
    return "" if ascending is None else _armour_class(ascending, who.game)


def _armour_class(ascending: int, game: str) -> str:
    both_ways = GAMES[game].counts_armour_down
    words = f"{BOTH_WAYS - ascending} [{ascending}]" if both_ways else str(ascending)
    return f"AC {words}".replace("-", "−")


def attack_of(sheets: Sheets, who: Combatant) -> str:
    if who.kind == CombatantKind.HORDE:
        horde = who.horde
        return f"19 or 20, {horde.melee_damage or horde.ranged_damage}"
    if GAMES[who.game].has_abilities:
        sheet = sheets.hack100(who)
        weapon = best_weapon(sheet)
        damage = f" [{weapon.damage:+}]" if weapon.damage else ""
        return f"{weapon.name} {sheet.values[weapon.rolled_with or 'Hand-to-Hand']}%{damage}"
    return in_words(sheets.routines(who)[0], named=False) if GAMES[who.game].rolls_to_hit else ""


def _defense(sheet: KaernestSheet) -> str:
    """Elites and bosses roll for it."""
    if sheet.tier == "minion":
        return str(total((STATIC_BASE, *sheet.defense)))
    return f"2d12 {signed(total(sheet.defense))}"
