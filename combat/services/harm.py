"""Damage and healing, and the morale checks that they call for."""

from collections.abc import Sequence
from copy import copy

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import out_of

from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.hordes import dropped_by
from ..rules.vitals import (
    DEAD,
    DOWN,
    FIGHTING,
    REMOVED,
    SURRENDERED,
    loss_that_tests,
    status_after_blow,
    status_after_change,
    thin_out,
)
from .triggers import prompt_morale

# A combatant's ordeals.
HURT, FELL, RESCUED, SLAIN_CAPTIVE = "hurt", "fell", "rescued", "slain-captive"
TESTED_BY_LOSSES = {"2d6"}  # morale rules


def befall(entry: OpenEntry, fight: Fight, combatant: Combatant, **changes: object) -> None:
    """Change someone's state, noting who now owes a morale check. Nothing is rolled."""
    was, damage, wounds = combatant.status, combatant.damage, len(combatant.wounds)
    own, side = combatant.strength, fight.strength(combatant.side)
    entry.change(combatant, **changes)
    now, lost = combatant.status, combatant.strength.dead > own.dead
    ordeals = {
        HURT: lost or combatant.damage > damage or len(combatant.wounds) > wounds,
        FELL: was == FIGHTING and now == DOWN,
        RESCUED: was in (DOWN, DEAD) and now == FIGHTING and combatant.damage < damage,
        SLAIN_CAPTIVE: was == SURRENDERED and lost,
    }
    undergone = {*combatant.ordeals, *(name for name, so in ordeals.items() if so)}
    entry.change(combatant, ordeals=sorted(undergone))
    if not combatant.is_active:
        entry.change(combatant, triggers=[], wavering=False)
    if now == REMOVED or "side" in changes:
        return
    if fight.campaign.morale_rules in TESTED_BY_LOSSES:
        if combatant.is_group and (reason := loss_that_tests(own, combatant.strength)):
            prompt_morale(entry, [combatant], "own", reason)
        if reason := loss_that_tests(side, fight.strength(combatant.side)):
            alone = (c for c in fight.active if c.side == combatant.side and not c.is_group)
            prompt_morale(entry, alone, "own", reason)
    if was == FIGHTING and now != FIGHTING:
        followers = (each for each in fight.active if each.leader_id == combatant.pk)
        prompt_morale(entry, followers, "leader", "their leader is lost")


def land_hits(entry: OpenEntry, fight: Fight, target: Combatant, hits: Sequence[int]) -> str:
    """Returns what came of them, in words."""
    if target.kind == CombatantKind.HORDE:
        return lose_members(entry, fight, target, dropped_by(hits))
    if target.is_group:
        fallen, damage = thin_out(hits, target.damage, target.max_health)
        befall(entry, fight, target, damage=damage)
        return lose_members(entry, fight, target, fallen)
    state = set_damage(entry, fight, target, target.damage + sum(hits))
    return f"{target} takes {sum(hits):,}{state}."


def lose_members(entry: OpenEntry, fight: Fight, group: Combatant, fallen: int) -> str:
    """A negative number gets back up."""
    standing = min(max(group.standing - fallen, 0), group.size)
    change = standing - group.standing
    status = status_after_change(group.status, stood=group.standing > 0, stands=standing > 0)
    if change and not standing and status not in (DEAD, REMOVED):  # even after giving way
        status = DOWN
    befall(entry, fight, group, standing=standing, status=status)
    return f"{group}: {abs(change):,} {'back up' if change > 0 else 'down'}, {standing:,} standing."


def set_damage(entry: OpenEntry, fight: Fight, combatant: Combatant, damage: int) -> str:
    """More damage is a blow. Less is healing, and can raise those who are down."""
    was, after, rules = combatant.status, copy(combatant), fight.rules
    after.damage = damage
    if damage > combatant.damage:
        status = status_after_blow(was, rules.status_by_health(after))
    else:
        stood, stands = rules.can_stand(combatant), rules.can_stand(after)
        status = status_after_change(was, stood=stood, stands=stands)
    befall(entry, fight, combatant, damage=damage, status=status)
    return state_in_words(combatant, was)


def state_in_words(who: Combatant, status_before: str) -> str:
    """To follow what they took or healed: ' (3 of 8)', or ' (−2 of 8) and dies'."""
    most = who.max_health
    health = f" ({out_of(most - who.damage, most)})" if most else ""
    words = {DOWN: " and falls unconscious", DEAD: " and dies", FIGHTING: " and is back up"}
    return health + (words.get(who.status, "") if who.status != status_before else "")


def heal(entry: OpenEntry, fight: Fight, combatant: Combatant, amount: int) -> str:
    if combatant.status == DEAD:
        raise Refusal(f"{combatant} is dead. Undo the blow, or change their status first.")
    if combatant.is_group:
        return lose_members(entry, fight, combatant, -amount)
    amount = min(amount, combatant.damage)
    state = set_damage(entry, fight, combatant, combatant.damage - amount)
    return f"{combatant} heals {amount:,}{state}."
