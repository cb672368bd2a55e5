"""Carrying out the aftermath's proposals, on sheets and contracts."""

from dataclasses import replace
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from loyalty.models import Contract
from loyalty.services.captives import surrender
from loyalty.services.contracts import change_terms
from loyalty.services.morale import falter
from loyalty.services.terms import ContractTerms
from npcs.models import NPC
from npcs.rules.sheets.kaernest import KaernestSheet, Wound
from npcs.services import store_npc
from npcs.services.people import store_max_health

from ..arrival import as_on_sheet
from ..fight import Fight
from ..models import Arrival, Combatant, Consequence, Fighter
from ..rules.effects import DISARMED, PINNED
from ..rules.vitals import HELPLESS, PASSIVE
from .conflicts import take_consequence
from .persons import give_own_sheet

FLEETING = {PINNED, DISARMED, HELPLESS, PASSIVE}


class Closing(NamedTuple):
    entry: OpenEntry
    captor: Character | None


def keep_max_health(sheet: Fighter | NPC, most: int, closing: Closing) -> None:
    if isinstance(sheet, Fighter):
        closing.entry.change(sheet, max_health=most)
    else:
        store_max_health(closing.entry, sheet, most)


def keep_wounds(sheet: Fighter | NPC, most: int | None, changed: Arrival, closing: Closing) -> None:
    """The damage counts from `most`. A sheet with another maximum gets the same health."""
    entry, changed = closing.entry, changed.copy()
    if "damage" in changed and most:
        own = as_on_sheet(entry.campaign, sheet)["max_health"] or most
        changed["damage"] = max(changed["damage"] + own - most, 0)
        most = own
    if isinstance(sheet, Fighter):
        since = {"hurt_on": entry.campaign.day} if "damage" in changed else {}
        entry.change(sheet, **changed, **since)
        return
    conditions, stats = changed.get("conditions", sheet.conditions), sheet.stats
    if "wounds" in changed and isinstance(stats, KaernestSheet):
        wounds = tuple(map(Wound.parse, changed["wounds"]))
        store_npc(entry, sheet, stats=replace(stats, wounds=wounds))
    elif "wounds" in changed:  # no other sheet has a place for them
        conditions = list(dict.fromkeys(conditions + changed["wounds"]))
    entry.change(sheet, conditions=conditions)
    if "damage" in changed and most:
        entry.change(sheet, max_health=most, health=most - changed["damage"])


def suffer_waiting(
    fight: Fight, consequence: Consequence, sheet: Fighter | NPC | None, closing: Closing
) -> None:
    """It is taken undefended, and what lasts of it is added to their sheet."""
    entry, who = closing.entry, consequence.target
    wounds, conditions = len(who.wounds), set(who.conditions) | FLEETING
    take_consequence(entry, fight=fight, consequence=consequence)
    if not sheet:
        return
    now, changed = as_on_sheet(entry.campaign, sheet), Arrival()
    if gained := who.wounds[wounds:]:
        changed["wounds"] = now["wounds"] + gained
    if gained := [each for each in who.conditions if each not in conditions]:
        changed["conditions"] = list(dict.fromkeys(now["conditions"] + gained))
    keep_wounds(sheet, None, changed, closing)


def cut_band(contract: Contract, left: int, closing: Closing) -> None:
    change_terms(
        closing.entry, contract=contract, terms=replace(ContractTerms.of(contract), headcount=left)
    )


def record_flight(contract: Contract, how: str, for_good: bool, closing: Closing) -> None:
    falter(closing.entry, bond=contract.bond, how=how, for_good=for_good)


def lose_to_enemy(npc: NPC, contract: Contract, closing: Closing) -> None:
    surrender(closing.entry, npc=npc, contract=contract, captor=None)


def take_captive(
    who: Combatant, npc: NPC | None, contract: Contract | None, closing: Closing
) -> None:
    npc = npc or give_own_sheet(closing.entry, who)
    surrender(closing.entry, npc=npc, contract=contract, captor=closing.captor)


def thin_band(contract: Contract, deserters: int, closing: Closing) -> None:
    cut_band(contract, contract.headcount - deserters, closing)
