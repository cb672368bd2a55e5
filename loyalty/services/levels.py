"""A new level, with all that comes with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.dice import read_face
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC
from npcs.rules.levels import has_outgrown, level_after
from npcs.rules.sheets.base import Sheet
from npcs.services.experience import require_experience
from npcs.services.people import edit_npc, store_max_health

from ..models import Contract, EventKind
from .contracts import change_terms
from .history import note
from .sheets import changing_sheet
from .terms import ContractTerms

MOST_HEALTH = 99_999


@dataclass(frozen=True)
class HealthGain:
    dice: Notation  # a plain number, if it was typed
    faces: Sequence[int] = ()  # of real dice

    def throw(self) -> tuple[int, str]:
        """The points, which are at least 1, and how they came about."""
        if not self.dice.dice:
            return max(self.dice.constant, 1), "typed"
        faces = self.faces or [roll_die(die.sides) for die in self.dice.dice]
        how = f"{self.dice}, {'real dice' if self.faces else 'rolled'}"
        return max(self.dice.total(faces), 1), f"{how}: {' '.join(map(str, faces))}"

    @classmethod
    def by_real_dice(cls, dice: Notation, typed: Sequence[int]) -> "HealthGain":
        faces = [read_face(face, die.sides) for face, die in zip(typed, dice.dice, strict=False)]
        faces += typed[len(faces) :]
        dice.total(faces)  # refuses what these dice cannot show
        return cls(dice, faces)


def outgrowing(contract: Contract | None, level: int | None) -> str:
    """The warning, if that level is above their employer's."""
    if not contract or not has_outgrown(level, (employer := contract.bond.character).level):
        return ""
    return f"At level {level}, {contract} has outgrown {employer}, who is level {employer.level}."


def level_up(
    entry: OpenEntry,
    *,
    npc: NPC,
    contract: Contract | None,
    level: int,
    health: HealthGain | None = None,
    stats: Sheet | None = None,
    terms: ContractTerms | None = None,
    **fields: object,
) -> None:
    """`stats` and `fields` are whatever else changes on their sheet. Wounds stay as they are."""
    require_experience(entry.campaign)
    if npc.dead:
        raise Refusal(f"{npc} is dead.")
    if level < level_after(npc.level):
        raise Refusal(f"{npc}’s next level is {level_after(npc.level)}.")
    with changing_sheet(entry, npc):
        edit_npc(entry, npc=npc, stats=stats, level=level, **{"next_level_at": None} | fields)
    detail = _gain_health(entry, npc, health) if health else ""
    if not contract:
        return
    note(entry, contract.bond, EventKind.STANDING, title=f"Reached level {level}", detail=detail)
    if terms:
        change_terms(entry, contract=contract, terms=terms)
    if warning := outgrowing(contract, level):
        entry.say(EntryKind.PEOPLE, warning)


def _gain_health(entry: OpenEntry, npc: NPC, gain: HealthGain) -> str:
    points, how = gain.throw()
    old = npc.max_health or 0
    if old + points > MOST_HEALTH:
        raise Refusal(f"Health is at most {MOST_HEALTH:,}.")
    store_max_health(entry, npc, old + points)
    detail = f"Health {f'{old} → ' if old else ''}{npc.max_health} ({how})"
    entry.say(EntryKind.PEOPLE, f"{detail}.")
    return detail
