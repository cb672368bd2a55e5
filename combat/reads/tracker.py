"""The GM's screen."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from campaign.core.rules.checks import total
from npcs.rules.sheets.hack100 import Hack100Sheet

from ..fight import Fight
from ..models import Combatant, CombatantKind, Line, Side, Visibility
from ..rules.effects import POSITIONS
from ..rules.vitals import STATUSES

VEILS: dict[str, str] = {Visibility.HIDDEN: "Hidden", Visibility.NAMED: "Name only"}


class TrackerLink(NamedTuple):
    label: str
    url: str


class TrackerRow(NamedTuple):
    """Plain text throughout, because a template takes long over numbers."""

    name: str
    card_url: str
    harm_url: str
    style: str
    initiative: str
    veil: str
    vitals: str
    fullness: str  # out of 100, or blank
    notes: str
    action: TrackerLink | None


class Vitals(NamedTuple):
    words: str
    fullness: str = ""


def rows_of(fight: Fight) -> Iterator[TrackerRow]:
    horde_sides = {each.side for each in fight.active if each.kind == CombatantKind.HORDE}
    for each in fight.everyone:
        vitals = vitals_of(fight, each)
        yield TrackerRow(
            each.name,
            fight.address("combat:card", each.seat),
            fight.address("combat:harm", each.seat),
            _style_of(fight, each),
            "" if each.initiative is None else str(each.initiative),
            VEILS.get(each.visibility, ""),
            vitals.words,
            vitals.fullness,
            " · ".join(notes_on(fight, each)),
            next(attacks_of(fight, each, horde_sides), None) if each.is_active else None,
        )


def _style_of(fight: Fight, who: Combatant) -> str:
    classes = [who.side]
    if who.pk == fight.encounter.turn_id:
        classes.append("current")
    if not who.is_active:
        classes.append("out")
    return " ".join(classes)


def vitals_of(fight: Fight, who: Combatant) -> Vitals:
    if who.is_group:
        left, most = who.standing, who.size
    elif who.max_health:
        left, most = who.max_health - who.damage, who.max_health
    elif clocks := fight.health_clocks(who):
        most = sum(clock.size for clock in clocks)
        left = most - sum(clock.ticks for clock in clocks)
    elif who.damage:
        return Vitals(f"{who.damage:,} damage")
    else:
        return Vitals("Wounded" if who.wounds else "")
    words = f"{left:,} of {most:,}".replace("-", "−")
    return Vitals(f"{words} standing" if who.is_group else words, str(max(100 * left // most, 0)))


def stat_lines_of(who: Combatant) -> dict[str, str]:
    if who.kind == CombatantKind.HORDE:
        return who.horde.lines()
    if who.kind == CombatantKind.SWARM:
        return who.swarm.lines()
    return {}


def notes_on(fight: Fight, who: Combatant) -> Iterator[str]:
    yield who.side.capitalize()
    if not who.is_active:
        yield STATUSES[who.status]
    if who.kind == CombatantKind.HORDE:
        yield f"Horde, AC {who.horde.armour_class}"
    elif who.kind == CombatantKind.SWARM:
        yield "Fractured swarm" if who.fracture else "Swarm"
        yield f"Defense {total(who.swarm.defense)}"
    if who.is_group and who.damage:
        yield f"{who.damage:,} damage on the one in front"
    if who.leader_id:
        yield f"Led by {fight.find(who.leader_id)}"
    if fight.encounter.difficulty and who.side == Side.PARTY:
        yield POSITIONS[who.position]
        if who.chakra is not None:
            yield f"{who.chakra} chakra"
        if who.hindrance:
            yield f"−{who.hindrance} Effect"
    yield from who.conditions
    yield from who.wounds


def attacks_of(fight: Fight, who: Combatant, horde_sides: set[str]) -> Iterator[TrackerLink]:
    """What they can do on their turn, the likeliest first."""
    if who.kind == CombatantKind.HORDE:
        yield TrackerLink("Volley", fight.address("combat:volley", who.seat))
    elif who.kind == CombatantKind.SWARM:
        yield TrackerLink("Act", fight.address("combat:check", "swarm", who.seat))
    elif fight.encounter.difficulty and who.side == Side.PARTY:
        yield TrackerLink("Roll", fight.address("combat:check", "action", who.seat))
    if who.game == Hack100Sheet.key and who.kind != CombatantKind.HORDE:
        yield TrackerLink("Attack", fight.address("combat:check", "attack", who.seat))
    if who.kind != CombatantKind.HORDE and horde_sides - {who.side}:
        yield TrackerLink("Fight horde", fight.address("combat:onslaught", who.seat))


def log_of(fight: Fight) -> QuerySet[Line, Mapping[str, object]]:
    """Newest first. The dice are fetched only when they are asked for."""
    has_dice = ExpressionWrapper(Q(roll__isnull=False) | ~Q(working=""), BooleanField())
    lines = Line.objects.filter(encounter=fight.encounter.pk).order_by("-sequence")
    return lines.values("id", "entry_id", "round", "text", has_dice=has_dice)
