"""Damage and healing that a player marks. They read what is said here, so it holds no secret."""

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import out_of
from npcs.models import NPC

from ..arrival import as_on_sheet
from ..fight import Fight
from ..models import Arrival, Combatant, fight_rules
from ..rules.vitals import DEAD
from .arrivals import catch_up
from .harm import heal, land_hits
from .log import tell


def mark_row(entry: OpenEntry, *, fight: Fight, row: Combatant, change: int) -> None:
    """A `change` below zero is damage. The fight's own rules say who falls or dies."""
    if (
        row.npc and not row.is_group
    ):  # a level gained or a mark undone, since they joined, counts first
        now = as_on_sheet(fight.campaign, row.npc)
        health: Arrival = {"max_health": now["max_health"], "damage": now["damage"]}
        catch_up(entry, fight.rules, row, row.arrival | health)
    if change < 0:
        said = land_hits(entry, fight, row, [-change])
    elif row.damage:
        said = heal(entry, fight, row, change)
    else:
        raise Refusal(f"{row} is unhurt.")
    tell(entry, fight, _signed(entry, said), row)


def mark_sheet(entry: OpenEntry, *, npc: NPC, change: int) -> None:
    """Outside a fight, life and death are the GM's to say."""
    if npc.dead or npc.health is None or npc.max_health is None:
        raise Refusal(f"{npc} has no health to mark.")
    most = npc.max_health
    health = min(npc.health + change, most)
    if health == npc.health:
        raise Refusal(f"{npc} is unhurt.")
    dying = fight_rules(entry.campaign).dying(as_on_sheet(entry.campaign, npc)["death_depth"])
    if change < 0 and dying.status_at(most - health, most) == DEAD:
        raise Refusal(f"That would kill {npc}, which is for your GM to mark.")
    what = f"takes {-change:,}" if change < 0 else f"heals {health - npc.health:,}"
    entry.change(npc, health=health)
    entry.say(EntryKind.PEOPLE, _signed(entry, f"{npc} {what} ({out_of(health, most)})."), npc)


def _signed(entry: OpenEntry, said: str) -> str:
    return f"{said} Marked by {entry.actor.username}." if entry.actor else said
