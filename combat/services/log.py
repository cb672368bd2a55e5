"""The encounter's log, and the dice that are not checks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind, Roll
from campaign.core.rules.dice import read_face
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted

from ..fight import Fight
from ..models import Combatant, Line
from ..rules.games import Roller


def tell(
    entry: OpenEntry,
    fight: Fight,
    text: str,
    *about: Combatant,
    working: Iterable[str] = (),
    roll: Roll | None = None,
) -> str:
    """Every action says what it did through here, so this is where a closed one is refused."""
    encounter = fight.encounter
    if encounter.closed:
        raise Refusal(f"{encounter} is over. Undo its ending to go on with it.")
    shown = "\n".join(working)
    entry.add(Line(encounter=encounter, round=encounter.round, text=text, working=shown, roll=roll))
    entry.fight = encounter.pk
    if not roll:  # the check speaks for itself
        entry.say(EntryKind.FIGHT, text, *about)
    return text


@contextmanager
def dice_cup(typed: Sequence[int]) -> Iterator[Roller]:
    """Gives the faces of the real dice in order, and rolls any more that are needed."""
    waiting = list(reversed(typed))

    def roll(sides: int) -> int:
        if not waiting:
            return roll_die(sides)
        face = read_face(waiting.pop(), sides)
        if not 1 <= face <= sides:
            place = len(typed) - len(waiting)
            raise Refusal(f"Real die number {place} is a d{sides}, which cannot show {face}.")
        return face

    yield roll
    if waiting:
        needed = counted(len(typed) - len(waiting), "die", "dice")
        raise Refusal(f"That took {needed}, and you typed {len(typed):,}.")


def real_dice(typed: Sequence[int]) -> list[str]:
    """The line of working that owns up to typed dice."""
    return [f"Real dice: {list(typed)}"] if typed else []


def throw(dice: Notation, roll: Roller = roll_die) -> tuple[int, list[str]]:
    """The total, and its working if any die was needed."""
    faces = [roll(die.sides) for die in dice.dice]
    return dice.total(faces), [f"{dice} shows {faces}"] if faces else []


def roll_dice(entry: OpenEntry, *, fight: Fight, dice: Notation) -> None:
    result, working = throw(dice)
    tell(entry, fight, f"{dice} comes to {result:,}.", working=working)
