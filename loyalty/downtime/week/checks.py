"""The check that a matter on the desk comes to, as the GM has ruled on it."""

import re
from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check
from campaign.core.rules.refusal import Refusal
from campaign.core.services.checks import checks_for, perform
from campaign.core.services.rolls import TypedFaces
from loyalty.cast import Cast
from loyalty.checks.base import BondCheck
from loyalty.checks.registry import checks_of
from loyalty.models import Bond

from ..reads.matters import Matter


@dataclass(frozen=True)
class DeskCheck:
    definition: BondCheck
    bond: Bond
    check: Check
    level: str
    ruling: str
    real_dice: list[TypedFaces]

    def make(self, entry: OpenEntry) -> Roll:
        [result] = perform(
            entry, self.definition, [self.bond], real_dice=[self.real_dice], ruling=self.ruling
        )
        return result.roll


def check_for(cast: Cast, matter: Matter) -> DeskCheck:
    kind = checks_of(cast.campaign)[matter.check]
    brief = matter.brief._replace(level=matter.ruling.get("level", ""))
    definition = kind.from_brief(cast, brief)
    assert matter.npc_id
    bond = next(bond for bond in cast.bonds[matter.npc_id] if bond.is_serving)
    [check] = checks_for(definition, [bond])
    # An outcome that was declared under other rules leaves it to the dice.
    ruling = matter.mode if any(each.key == matter.mode for each in check.outcomes) else ""
    typed = matter.ruling.get("dice", "") if matter.mode == "yes" else ""  # else it is not on show
    faces = _faces(typed, check, matter.name) if typed else []
    return DeskCheck(definition, bond, check, kind.level_of(brief), ruling, faces)


def _faces(typed: str, check: Check, name: str) -> list[TypedFaces]:
    """They are typed in the order in which the panel asks for them."""
    faces = [int(face) for face in re.findall(r"\d+", typed)]
    needed = sum(side.dice.number for side in check.sides)
    if needed and len(faces) != needed:
        raise Refusal(f"Type {needed} faces for {name}’s check, or none.")
    return [[faces.pop(0) for _ in range(side.dice.number)] for side in check.sides]
