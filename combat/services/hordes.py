"""Volleys from a horde, and turns and area effects against one."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted, listed, signed

from ..fight import Fight
from ..models import Combatant
from ..rules.cleaving import Attacker, cut_through
from ..rules.hordes import EFFECTS, SAVES, Blast, blast, check_caught
from ..rules.volleys import Target, check_attacks, loose_volley
from .harm import land_hits, lose_members
from .log import dice_cup, real_dice, tell, throw


class Aim(NamedTuple):
    attacks: int
    target: Target


def volley(
    entry: OpenEntry,
    *,
    fight: Fight,
    combatant: Combatant,
    aims: Mapping[Combatant, Aim],
    damage: Notation,
    dodgers: Collection[Combatant] = (),
    faces: Sequence[int] = (),
) -> None:
    attacks = sum(aim.attacks for aim in aims.values())
    check_attacks(attacks, combatant.standing)
    for each in fight.everyone:
        if each in dodgers or each.dodging_id == combatant.pk:
            entry.change(each, dodging=combatant if each in dodgers else None)
    said, untouched, working = [], [], real_dice(faces)
    with dice_cup(faces) as roll:
        for victim, aim in aims.items():
            shots = loose_volley(aim.attacks, aim.target, damage, roll)
            if shots.tried_deflecting:
                entry.change(victim, deflected_in=fight.encounter.round)
            if shots.wounds:
                said.append(land_hits(entry, fight, victim, shots.wounds))
            else:
                untouched.append(victim.name)
            working += [f"At {victim}: {shots.faces}", *shots.working]
    if untouched:
        said.append(f"{listed(untouched)} {'are' if len(untouched) > 1 else 'is'} untouched.")
    heading = f"{combatant}: {counted(attacks, 'attack')}."
    tell(entry, fight, " ".join([heading, *said]), working=working)


def attack_horde(
    entry: OpenEntry,
    *,
    fight: Fight,
    combatant: Combatant,
    horde: Combatant,
    attacker: Attacker,
    in_reach: int,
    beyond: int | None = None,
    defence: str = "armour_class",
    faces: Sequence[int] = (),
) -> None:
    in_reach = min(in_reach, horde.standing)
    beyond = min(horde.standing - in_reach, horde.standing if beyond is None else beyond)
    armour_class = getattr(horde.horde, defence)
    with dice_cup(faces) as roll:
        turn = cut_through(attacker, armour_class, in_reach=in_reach, beyond=beyond, roll=roll)
    result = lose_members(entry, fight, horde, turn.felled)
    attacks = f"{counted(attacker.attacks, 'attack')} at {signed(attacker.to_hit)}"
    text = f"{combatant} makes {attacks}. {result}"
    tell(entry, fight, text, working=real_dice(faces) + turn.working)


def blast_horde(
    entry: OpenEntry,
    *,
    fight: Fight,
    combatant: Combatant,
    caught: int,
    damage: Notation,
    save: str = "",
    dc: int | None = None,
    negates: bool = False,
    effect: str = "",
    faces: Sequence[int] = (),
) -> None:
    check_caught(caught, combatant.standing)
    if save and dc is None:
        raise Refusal("A save needs its DC.")
    horde = combatant.horde
    with dice_cup(faces) as roll:
        amount, working = throw(damage, roll)
        fallen, saves = blast(horde, Blast(amount, save, dc or 0, negates, effect), caught, roll)
    if saves:
        working.append(f"{SAVES[save]} {signed(getattr(horde, save))} against {dc}: {saves}")
    immune = f" They are immune: {EFFECTS[effect].lower()}." if horde.is_immune_to(effect) else ""
    result = lose_members(entry, fight, combatant, fallen)
    text = f"{amount:,} damage over {caught:,} of them.{immune} {result}"
    tell(entry, fight, text, working=real_dice(faces) + working)
