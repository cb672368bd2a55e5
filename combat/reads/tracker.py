"""The GM's screen."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from campaign.core.rules.words import out_of
from loyalty.standing import morale_of
from npcs.rules.sheets.hack100 import Hack100Sheet

from ..fight import Fight
from ..models import Combatant, CombatantKind, Side, Visibility
from ..rules.effects import POSITIONS
from ..rules.vitals import STATUSES
from ..sheets import Sheets
from ..troops import Troops
from .figures import armour_of, attack_of, can_strike

VEILS: dict[str, str] = {Visibility.HIDDEN: "Hidden", Visibility.NAMED: "Name only"}


class TrackerLink(NamedTuple):
    label: str
    url: str


class TrackerRow(NamedTuple):
    """Plain text throughout, because a template takes long over numbers."""

    seat: str
    name: str
    card_url: str
    harm_url: str
    style: str
    initiative: str
    veil: str
    notes: str
    armour: str
    attack: str
    morale: str
    vitals: str
    fullness: str  # out of 100, or blank
    action: TrackerLink | None
    suits: str  # the actions that the bar may offer when they are ticked


class Section(NamedTuple):
    """By side, each side has its own. Otherwise there is one, without a title."""

    title: str
    side: str
    roll: int | None
    rows: list[TrackerRow]


class Vitals(NamedTuple):
    words: str
    fullness: str = ""


def sections_of(fight: Fight) -> list[Section]:
    rows = dict(zip(fight.everyone, _rows_of(fight), strict=True))
    if not fight.encounter.by_side:
        return [Section("", "", None, list(rows.values()))]
    rolls = fight.encounter.side_rolls
    return [
        Section(Side(side).label, side, rolls.get(side), [rows[each] for each in members])
        for side, members in groupby(rows, attrgetter("side"))
    ]


def _rows_of(fight: Fight) -> Iterator[TrackerRow]:
    everyone, by_side, acting = fight.everyone, fight.encounter.by_side, fight.acting
    troops = Troops(fight.campaign, everyone)
    sheets = Sheets(everyone, troops.npcs)
    morale, horde_sides = morale_of(fight.campaign), fight.horde_sides
    for each in everyone:
        vitals = vitals_of(fight, each)
        notes = [*whose(troops, each), *notes_on(fight, each)]
        yield TrackerRow(
            str(each.seat),
            each.name,
            fight.address("combat:card", each.seat),
            fight.address("combat:harm", each.seat),
            _style_of(each, is_acting=each in acting),
            "" if by_side or each.initiative is None else str(each.initiative),
            VEILS.get(each.visibility, ""),
            " · ".join(notes if by_side else [each.side.capitalize(), *notes]),
            armour_of(sheets, each),
            attack_of(sheets, each),
            morale.rating(troops.troop(each)) if each.checks_morale else "",
            vitals.words,
            vitals.fullness,
            next(attacks_of(fight, each, horde_sides), None) if each.is_active else None,
            " ".join(_suited_to(each)),
        )


def _suited_to(who: Combatant) -> Iterator[str]:
    if can_strike(who):
        yield "attack"
    if who.checks_morale:
        yield "morale"
    if who.is_group:
        yield "merge"


def whose(troops: Troops, who: Combatant) -> Iterator[str]:
    if bond := troops.service(who):
        yield "The party’s" if bond.contract.party else f"{bond.character}’s"


def _style_of(who: Combatant, *, is_acting: bool) -> str:
    classes = [who.side]
    if is_acting:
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
    words = out_of(left, most)
    return Vitals(f"{words} standing" if who.is_group else words, str(max(100 * left // most, 0)))


def stat_lines_of(sheets: Sheets, who: Combatant) -> dict[str, str]:
    """For those without an NPC's stat block."""
    if who.kind == CombatantKind.HORDE:
        return who.horde.lines()
    if who.kind == CombatantKind.SWARM:
        return who.swarm.lines()
    if who.sheet_id:
        return {}
    prowess = sheets.prowess(who)
    return {
        "Armour": armour_of(sheets, who),
        "Attack": attack_of(sheets, who),
        "Feats": ", ".join(prowess.feats),
    }


def notes_on(fight: Fight, who: Combatant) -> Iterator[str]:
    if not who.is_active:
        yield STATUSES[who.status]
    if who.kind == CombatantKind.HORDE:
        yield "Horde"
    elif who.kind == CombatantKind.SWARM:
        yield "Fractured swarm" if who.fracture else "Swarm"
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
    for name in who.conditions:
        last = who.last_rounds.get(name)
        yield f"{name} through round {last}" if last else name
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
    if can_strike(who):
        yield TrackerLink("Attack", fight.address("combat:check", "strike", who.seat))
    if who.kind != CombatantKind.HORDE and horde_sides - {who.side}:
        yield TrackerLink("Fight horde", fight.address("combat:onslaught", who.seat))
