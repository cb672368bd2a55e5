"""Preparing an encounter again, as it stood before any blow."""

from collections.abc import Iterable
from copy import deepcopy
from uuid import UUID

from django.db import models

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from npcs.rules.text import free_names

from ..fight import Fight
from ..models import Combatant, Encounter, EncounterClock, Purpose, Side, Visibility
from .arrivals import catch_up_everyone
from .encounters import prepare_encounter
from .roster import give_seats, names_for

# What the GM prepares. Every other column starts afresh.
ENCOUNTER = ("notes", "secret", "by_side", "difficulty", "actions", "shrinks", "tension")
ROW = (
    "name", "kind", "side", "visibility", "character_id", "npc_id", "creature_id", "faction_id",
    "joined_in_service", "game", "initiative_bonus", "size", "max_health", "death_depth",
    "armour_class", "to_hit", "weapon_damage", "morale_score", "base_ability", "shinobi_rank",
    "stats",
)  # fmt: skip
CLOCK = ("name", "size", "purpose", "waiting", "visibility")
# Someone with a sheet of their own starts as it gave them, and then catches up with it.
FROM_THE_SHEET = {"size", "status", "damage", "conditions", "wounds", "position", "chakra"}


def copy_encounter(entry: OpenEntry, *, fight: Fight) -> Encounter:
    original = fight.encounter
    taken = Encounter.objects.filter(campaign=fight.campaign).values_list("name", flat=True)
    [name] = free_names(original.name, 1, set(taken))
    with entry.quietly():
        again = Fight(fight.campaign, prepare_encounter(entry, name=name))
        entry.change(again.encounter, **_values(original, ENCOUNTER))
        rows = _copy_rows(entry, fight, again)
        _copy_clocks(entry, fight, again, rows)
        catch_up_everyone(entry, again)
    entry.say(EntryKind.FIGHT, f"The encounter {original} was copied as {name}.")
    return again.encounter


def _copy_rows(entry: OpenEntry, fight: Fight, again: Fight) -> dict[UUID | None, Combatant]:
    """By the keys of the originals. The parts of a hired band have one copy."""
    originals = sorted(fight.everyone, key=lambda each: each.seat)
    fresh: dict[UUID, Combatant] = {}
    for old in originals:
        fresh.setdefault(old.npc_id or old.pk, _fresh(old, begun=bool(fight.encounter.round)))
    give_seats(entry, again, list(fresh.values()))
    for row in again.seated:
        if row.npc_id and row.creature:  # whoever became a person is one of a kind again
            entry.change(row, npc=None, name=names_for(again, row.creature.name, 1)[0])
    copies: dict[UUID | None, Combatant] = {
        old.pk: fresh[old.npc_id or old.pk] for old in originals
    }
    for old in originals:
        if (leader := copies.get(old.leader_id)) and leader is not copies[old.pk]:
            entry.change(copies[old.pk], leader=leader)
    return copies


def _fresh(old: Combatant, *, begun: bool) -> Combatant:
    arrival = {} if old.creature_id else deepcopy(old.arrival)
    as_given = {name: value for name, value in arrival.items() if name in FROM_THE_SHEET}
    row = Combatant(arrival=arrival, **_values(old, ROW) | as_given)
    row.standing = row.size
    if begun and row.side != Side.PARTY:  # what one fight revealed, the next has not
        row.visibility = Visibility.HIDDEN
    return row


def _copy_clocks(
    entry: OpenEntry, fight: Fight, again: Fight, rows: dict[UUID | None, Combatant]
) -> None:
    clocks = [each for each in fight.clocks if not each.owner_id or each.owner_id in rows]
    has_a_phase = set()
    for number, old in enumerate(clocks, 1):
        clock = EncounterClock(encounter=again.encounter, number=number, **_values(old, CLOCK))
        clock.owner = rows.get(old.owner_id)
        if fight.encounter.round:
            clock.visibility = Visibility.HIDDEN
            if old.owner_id and old.purpose == Purpose.HEALTH:  # later phases wait again
                clock.waiting |= old.owner_id in has_a_phase
                has_a_phase.add(old.owner_id)
        again.all_clocks.append(entry.add(clock))


def _values(row: models.Model, names: Iterable[str]) -> dict[str, object]:
    return {name: deepcopy(getattr(row, name)) for name in names}
