"""Adding several foes alike: of a kind from the bestiary, or known only by a name."""

from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC
from npcs.rules.nouns import singular
from npcs.rules.text import LONGEST_STEM

from ..arrival import arrival_of_npc, game_values, plain_hack100
from ..creatures import Vigour, as_health, horde_stats, swarm_stats, vigour_of
from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..models.encounters import LARGEST_GROUP
from .log import throw
from .roster import Placing, join, names_for, refuse_crowding

ONE = Notation(constant=1)


@dataclass(frozen=True)
class Batch:
    of: NPC | str  # a kind of creature, or a name
    number: Notation | None = None
    shape: str = CombatantKind.INDIVIDUAL  # a row for each, or one group
    printed: bool = False  # hit points, in place of rolled ones

    @property
    def creature(self) -> NPC | None:
        return self.of if isinstance(self.of, NPC) else None

    @property
    def is_group(self) -> bool:
        return self.shape != CombatantKind.INDIVIDUAL

    @property
    def most(self) -> int:
        number = self.number or ONE
        return number.total([die.sides if die.sign > 0 else 1 for die in number.dice])

    @property
    def row_name(self) -> str:
        if isinstance(self.of, NPC):
            return f"{self.of.name[:LONGEST_STEM]} {self.shape}" if self.is_group else self.of.name
        name = singular(self.of) if self.most > 1 and not self.is_group else self.of
        return (name[0].upper() + name[1:])[:LONGEST_STEM]

    @property
    def vigour(self) -> Vigour:
        """A group's members share one figure, and a horde's have none."""
        if not self.creature or self.shape == CombatantKind.HORDE:
            return Vigour()
        return vigour_of(self.creature, rolled=not (self.printed or self.is_group))

    def check(self, fight: Fight) -> None:
        """By the most that the dice could show, so that no roll is refused once it is made."""
        if self.most < 1:
            raise Refusal("Add at least one.")
        if self.is_group and not self.number:
            raise Refusal(f"Say how many are in the {self.shape}, like “10 {self.of}”.")
        if self.is_group and self.most > LARGEST_GROUP:
            raise Refusal(f"A {self.shape} has at most {LARGEST_GROUP:,} members.")
        refuse_crowding(fight, 1 if self.is_group else self.most)


def add_batch(entry: OpenEntry, *, fight: Fight, batch: Batch, placing: Placing) -> None:
    batch.check(fight)
    count, working = throw(batch.number or ONE)
    count = max(count, 1)
    size, copies = (count, 1) if batch.is_group else (1, count)
    columns = _columns(fight, batch) | placing.settled()._asdict()
    columns |= {"kind": batch.shape, "size": size, "standing": size}
    vigour, joining = batch.vigour, []
    for name in names_for(fight, batch.row_name, copies):
        row = Combatant(**columns | {"name": name})
        if vigour.dice:
            points, [shown] = throw(vigour.dice)
            row.max_health = as_health(points)
            working.append(f"{name}: {shown}, for {row.max_health:,} hp")
        elif batch.creature or batch.shape == CombatantKind.HORDE:
            row.max_health = vigour.figure
        joining.append(row)
    join(entry, fight, joining, rolled=working)


def _columns(fight: Fight, batch: Batch) -> dict[str, object]:
    if not (creature := batch.creature):
        return dict(game_values(fight.campaign.sheet, plain_hack100(None)))
    columns = {
        **arrival_of_npc(fight.campaign, creature, None),
        "creature": creature,
        "faction_id": creature.faction_id,
        "morale_score": creature.morale_score,
    }
    if batch.shape == CombatantKind.HORDE:
        columns["stats"] = horde_stats(creature)
    elif batch.shape == CombatantKind.SWARM:
        columns["stats"] = swarm_stats(creature)
    return columns
