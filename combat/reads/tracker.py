"""The GM's screen."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from campaign.core.rules.checks import total
from campaign.core.rules.words import listed
from loyalty.rules.kaernest_morale import TRIGGERS
from npcs.rules.sheets.hack100 import Hack100Sheet

from ..checks.morale import morale_url, seats_of
from ..fight import Fight
from ..models import Combatant, Kind, Line, Side, Visibility
from ..rules.effects import POSITIONS, in_words
from ..rules.vitals import STATUSES

VEILS = {Visibility.HIDDEN: "Hidden", Visibility.NAMED: "Name only"}


class Link(NamedTuple):
    label: str
    url: str


class Row(NamedTuple):
    """Plain text throughout, because a template takes long over numbers."""

    name: str
    url: str
    style: str
    initiative: str
    veil: str
    vitals: str
    fullness: str  # out of 100, or blank
    notes: str
    action: Link | None


class Prompt(NamedTuple):
    names: str
    seats: str
    reason: str
    url: str  # blank once the check has been failed


class Threat(NamedTuple):
    target: Combatant
    number: int
    bought: str
    is_next: bool  # a target's consequences are defended in order


def rows_of(fight: Fight) -> Iterator[Row]:
    horde_sides = {each.side for each in fight.active if each.kind == Kind.HORDE}
    for each in fight.everyone:
        vitals, fullness = vitals_of(fight, each)
        current = " current" * (each.pk == fight.encounter.turn_id)
        yield Row(
            each.name,
            f"{fight.url}{each.seat}/",
            f"{each.side}{current}{' out' * (not each.is_active)}",
            "" if each.initiative is None else str(each.initiative),
            VEILS.get(each.visibility, ""),  # type: ignore[call-overload]
            vitals,
            fullness,
            " · ".join(notes_on(fight, each)),
            next(attacks_of(fight, each, horde_sides), None) if each.is_active else None,
        )


def vitals_of(fight: Fight, who: Combatant) -> tuple[str, str]:
    if who.is_group:
        left, most = who.standing, who.size
    elif who.max_health:
        left, most = who.max_health - who.damage, who.max_health
    elif clocks := fight.health_clocks(who):
        most = sum(clock.size for clock in clocks)
        left = most - sum(clock.ticks for clock in clocks)
    else:
        return f"{who.damage:,} damage" if who.damage else "Wounded" * bool(who.wounds), ""
    words = f"{left:,} of {most:,}{' standing' * who.is_group}".replace("-", "−")
    return words, str(max(100 * left // most, 0))


def notes_on(fight: Fight, who: Combatant) -> Iterator[str]:
    yield who.side.capitalize()
    if not who.is_active:
        yield STATUSES[who.status]
    if who.kind == Kind.HORDE:
        yield f"Horde, AC {who.horde.armour_class}"
    elif who.kind == Kind.SWARM:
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


def attacks_of(fight: Fight, who: Combatant, horde_sides: set[str]) -> Iterator[Link]:
    """What they can do on their turn, the likeliest first."""
    if who.kind == Kind.HORDE:
        yield Link("Volley", f"{fight.url}{who.seat}/volley/")
    elif who.kind == Kind.SWARM:
        yield Link("Act", f"{fight.url}checks/swarm/{who.seat}/")
    elif fight.encounter.difficulty and who.side == Side.PARTY:
        yield Link("Roll", f"{fight.url}checks/action/{who.seat}/")
    if who.game == Hack100Sheet.key and who.kind != Kind.HORDE:
        yield Link("Attack", f"{fight.url}checks/attack/{who.seat}/")
    if who.kind != Kind.HORDE and horde_sides - {who.side}:
        yield Link("Fight horde", f"{fight.url}{who.seat}/onslaught/")


def prompts_in(fight: Fight) -> Iterator[Prompt]:
    """Individuals with one cause are asked together. A group is asked by itself."""

    def cause(who: Combatant) -> tuple[bool, str, str, str, int]:
        return who.wavering, who.side, who.trigger, who.trigger_reason, who.seat * who.is_group

    waiting = (each for each in fight.active if each.trigger or each.wavering)
    for (wavering, _, trigger, reason, _), group in groupby(sorted(waiting, key=cause), cause):
        troops = list(group)
        names, seats = listed([each.name for each in troops]), seats_of(troops)
        if wavering:
            yield Prompt(names, seats, "", "")
        else:
            why = reason or TRIGGERS[trigger].label.lower()
            yield Prompt(names, seats, why, morale_url(fight, troops))


def threats_in(fight: Fight) -> Iterator[Threat]:
    met = set()
    for each in fight.pending:
        yield Threat(each.target, each.number, in_words(each.items), each.target not in met)
        met.add(each.target)


def next_move(
    fight: Fight, rows: list[Row], prompts: list[Prompt], threats: list[Threat]
) -> Link | None:
    """What the table is waiting on, or else the action of whoever's turn it is."""
    moves = [Link("Defend", f"{fight.url}checks/defence/{each.target.seat}/") for each in threats]
    moves += [Link("Check morale", each.url) for each in prompts if each.url]
    moves += [row.action for row in rows if row.action and "current" in row.style]
    return next(iter(moves), None)


def log_of(fight: Fight) -> QuerySet[Line, Any]:
    """Newest first. The dice are fetched only when they are asked for."""
    has_dice = ExpressionWrapper(Q(roll__isnull=False) | ~Q(working=""), BooleanField())
    lines = Line.objects.filter(encounter=fight.encounter.pk).order_by("-sequence")
    return lines.values("id", "entry_id", "round", "text", has_dice=has_dice)
