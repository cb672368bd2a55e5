"""One blow in a d20 or old-school game, from the roll to the fall."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, total
from campaign.core.rules.dice import read_face
from campaign.core.rules.notation import parse_notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.checks import Verdict

from ..models import Combatant
from ..rules.routines import Blow
from ..rules.strikes import HIT, LEAST_DAMAGE, OUTCOMES, called_strike, strike
from ..services.harm import land_hits
from .base import FightCheck


@dataclass
class TypedDamage:
    """What was rolled at the table. Each hit takes what it needs, and any more is rolled."""

    faces: deque[int] = field(default_factory=deque)
    dealt: deque[int] = field(default_factory=deque)

    @property
    def left(self) -> list[int]:
        return [*self.faces, *self.dealt]

    def take(self, damage: str) -> tuple[int, str] | None:
        """An amount with its working, unless there is neither one typed nor dice to roll."""
        if self.dealt:
            amount = self.dealt.popleft()
            return amount, f"Damage {amount:,}, as typed."
        if not damage:
            return None
        dice, real = parse_notation(damage), " (real dice)" if self.faces else ""
        faces = [
            read_face(self.faces.popleft(), die.sides) if self.faces else roll_die(die.sides)
            for die in dice.dice
        ]
        amount = max(dice.total(faces), LEAST_DAMAGE)
        return amount, f"Damage {amount:,}" + (f": {dice} shows {faces}{real}." if faces else ".")


@dataclass(frozen=True, kw_only=True)
class Strike(FightCheck):
    """It writes no line of its own: `services.strikes` tells of all an action's blows in one."""

    kind, title = "strike", "Attack"

    blow: Blow
    target: Combatant
    armour_class: int | None  # only a ruling can do without it
    called: int | None = None  # the total, if that is all that a player said
    typed_damage: TypedDamage = field(default_factory=TypedDamage)

    def check(self, subject: Combatant) -> Check:
        if self.armour_class is None:
            return Check(OUTCOMES, self._no_armour_class)
        if self.called is not None:
            return called_strike(self.called + total(self.own_terms), self.armour_class)
        bonus = (*filter(None, [self.blow.bonus]), *self.own_terms)
        return strike(subject.name, bonus, self.target.name, self.armour_class)

    def _no_armour_class(self, *_: object) -> NoReturn:
        raise no_armour_class([self.target])

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        """The verdict's sentence is what came of a hit, and its effects the damage's working."""
        if roll.outcome != HIT.key:
            return Verdict("")
        if not (taken := self.typed_damage.take(self.blow.damage)):
            if self.blow.lacks_damage:
                raise no_damage([subject])
            return Verdict("")
        amount, working = taken
        return Verdict(land_hits(entry, self.fight, self.target, [amount]), working)


def no_armour_class(targets: Sequence[Combatant]) -> Refusal:
    names = listed([each.name for each in targets])
    return Refusal(f"There is no armour class for {names}. Type it, ascending, beside the name.")


def no_damage(attackers: Sequence[Combatant]) -> Refusal:
    names = listed([each.name for each in attackers])
    return Refusal(f"There is no damage for {names}. Type it, like 1d6.")
