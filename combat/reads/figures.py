from ..models import Combatant
from ..sheets import Sheets


def armour_of(sheets: Sheets, who: Combatant) -> str:
    armour = sheets.prowess(who).armour_class
    return "" if armour is None else f"{19 - armour} [{armour}]"


def attack_of(sheets: Sheets, who: Combatant) -> str:
    prowess = sheets.prowess(who)
    return f"{prowess.to_hit:+}, {prowess.damage}" if prowess.damage else ""


def can_strike(who: Combatant) -> bool:
    return who.game in ("d20", "oldschool")
