"""Making one group of several, on the list or only for the count."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from uuid import UUID

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from loyalty.cast import Cast

from ..fight import Fight
from ..models import Combatant, CombatantKind, Side
from ..models.encounters import LARGEST_GROUP
from ..rules.vitals import DEAD, FIGHTING, REMOVED, SURRENDERED
from .initiative import count_as_acted
from .log import tell

# What the members of one group have in common, and how two groups differ in it.
SHARED = {
    "kind": "are different sorts of group",
    "side": "are on different sides",
    "npc_id": "are not parts of the same band",
    "creature_id": "are different kinds of creature",
    "faction_id": "are of different factions",
    "max_health": "differ in health",
    "armour_class": "differ in armour class",
    "to_hit": "differ in attack bonus",
    "weapon_damage": "differ in damage",
    "morale_score": "differ in morale",
    "base_ability": "differ in ability",
    "shinobi_rank": "differ in rank",
}
# What the row that stays takes from them all together.
POOLED = (
    "name", "visibility", "conditions", "last_rounds", "size", "standing", "damage", "wounds",
    "ordeals", "triggers", "wavering", "status",
)  # fmt: skip


def why_apart(one: Combatant, other: Combatant) -> str:
    """Blank if they can be merged."""
    for each in (one, other):
        if not each.is_group or each.status == REMOVED:
            return f"{each} is not a band, a horde or a swarm on the list."
    causes = [why for name, why in SHARED.items() if getattr(one, name) != getattr(other, name)]
    if not causes and _stat_line(one) != _stat_line(other):
        causes.append("have different stat lines")
    if _living(one) and _living(other) and one.status != other.status:
        causes.append("are not both in the fight")
    return f"{one} and {other} {causes[0]}." if causes else ""


def refuse_merging(groups: Sequence[Combatant]) -> None:
    if len(groups) < 2:
        raise Refusal("Tick at least two groups.")
    model = max(groups, key=_living)
    if cause := next(filter(None, (why_apart(model, each) for each in groups)), ""):
        raise Refusal(cause)
    if sum(each.size for each in groups) > LARGEST_GROUP:
        raise Refusal(f"A group has at most {LARGEST_GROUP:,} members.")


def merge_groups(entry: OpenEntry, *, fight: Fight, groups: Sequence[Combatant]) -> None:
    refuse_merging(groups)
    names, whole = listed([each.name for each in groups]), _absorb(entry, fight, groups)
    tell(entry, fight, f"{names} merged: {whole.standing:,} of {whole.size:,} standing.", whole)


def together(groups: Sequence[Combatant]) -> Combatant:
    """An unsaved row for them all, like the first but for its numbers and its state."""
    whole, living = copy(groups[0]), [each for each in groups if _living(each)]
    whole.size, whole.standing = sum(each.size for each in groups), sum(map(_living, groups))
    whole.damage = max((each.damage for each in living), default=0)
    largest = max(groups, key=_living)
    whole.conditions, whole.last_rounds = largest.conditions, largest.last_rounds
    whole.wounds = [wound for each in groups for wound in each.wounds]
    whole.ordeals = sorted({ordeal for each in groups for ordeal in each.ordeals})
    causes = [cause for each in living for cause in each.triggers]
    whole.triggers = [cause for n, cause in enumerate(causes) if cause not in causes[:n]]
    whole.wavering = any(each.wavering for each in living)
    statuses = [each.fate for each in living] or [whole.fate]
    whole.status, whole.removed_as = FIGHTING if FIGHTING in statuses else statuses[0], ""
    return whole


def rejoined(rows: Sequence[Combatant]) -> list[Combatant]:
    """With each hired band counted once, since all of its parts are on one contract."""
    wholes = {key: _as_hired(parts) for key, parts in _split_bands(rows).items()}
    return list(dict.fromkeys(wholes.get(row.npc_id, row) for row in rows))


def regroup_if_recounted(entry: OpenEntry, fight: Fight, cast: Cast) -> None:
    """A band's headcount may change after it is split, and only the GM can share that out."""
    bands = _split_bands(fight.everyone)
    for npc in (npc for npc in cast.npcs if npc.pk in bands):
        contract, parts = cast.contract(npc), bands[npc.pk]
        if contract and any(part.arrival.get("size") != contract.headcount for part in parts):
            _absorb(entry, fight, parts)
            tell(entry, fight, f"The headcount of {npc} has changed, so they are one band again.")


def _as_hired(parts: Sequence[Combatant]) -> Combatant:
    """A part that yields while the rest do not is lost to the payroll, like the dead."""
    yielded = [each for each in parts if each.side == Side.PARTY and each.fate == SURRENDERED]
    rest = [each for each in parts if each not in yielded]
    if not any(map(_living, rest)):
        return together(parts)
    whole = together(rest)
    whole.size += sum(each.size for each in yielded)
    return whole


def _split_bands(rows: Iterable[Combatant]) -> dict[UUID | None, list[Combatant]]:
    parts = defaultdict(list)
    for row in sorted(rows, key=lambda each: each.seat):
        parts[row.npc_id].append(row)
    return {key: rows for key, rows in parts.items() if key and len(rows) > 1}


def _absorb(entry: OpenEntry, fight: Fight, groups: Sequence[Combatant]) -> Combatant:
    """The row that stays is the one whose turn it is, if any, so that the round goes on from it."""
    whole, kept = together(groups), fight.current if fight.current in groups else None
    kept = kept or groups[0]
    entry.change(kept, **{name: getattr(whole, name) for name in POOLED})
    if any(map(fight.has_acted, groups)):
        count_as_acted(entry, fight, [kept])
    gone = {each.pk for each in groups if each is not kept}
    for each in fight.seated:
        if each.pk in gone:
            entry.change(each, status=REMOVED)
        elif each.leader_id in gone:
            entry.change(each, leader=None if each is kept else kept)
        if each.dodging_id in gone:
            entry.change(each, dodging=kept)
    for clock in (each for each in fight.all_clocks if each.owner_id in gone):
        entry.change(clock, owner=kept)
    for consequence in (each for each in fight.pending if each.target_id in gone):
        entry.change(consequence, target=kept)
    return kept


def _living(group: Combatant) -> int:
    return 0 if group.fate == DEAD else group.standing


def _stat_line(group: Combatant) -> object:
    if group.kind == CombatantKind.HORDE:
        return group.horde.lines()
    return group.swarm if group.kind == CombatantKind.SWARM else None
