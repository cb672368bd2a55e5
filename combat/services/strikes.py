"""All the blows of one action, one after another, told in one line."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind, Roll
from campaign.core.rules.checks import Terms
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted, listed
from campaign.core.services.changes import edit
from campaign.core.services.checks import Result, perform
from npcs.rules.text import worked

from ..checks.strike import Strike, TypedDamage
from ..fight import Fight
from ..models import Combatant
from ..rules.routines import Blow, Routine
from ..rules.strikes import HIT, MISS
from ..sheets import Sheets
from .harm import state_in_words
from .log import tell


class Turn(NamedTuple):
    """That of one attacker, or of one member of a group."""

    attacker: Combatant
    routine: Routine


@dataclass(frozen=True)
class TableRolls:
    """What was rolled at the table, in the order of the blows. The rest is rolled here."""

    faces: Sequence[int] = ()  # of the d20s
    totals: Sequence[int] = ()
    damage_faces: Sequence[int] = ()
    dealt: Sequence[int] = ()

    def ruling(self, blow: int) -> str:
        """Damage with no roll to hit means that so many blows hit, and that the rest missed."""
        if self.faces or self.totals or not self.dealt:
            return ""
        return HIT.key if blow < len(self.dealt) else MISS.key


class Struck(NamedTuple):
    blow: Blow
    target: Combatant
    result: Result[Combatant]

    @property
    def is_hit(self) -> bool:
        return self.result.roll.outcome == HIT.key

    @property
    def is_natural_20(self) -> bool:
        return any(die["face"] == 20 for side in self.result.roll.sides for die in side["dice"])


class Before(NamedTuple):
    status: str
    damage: int
    standing: int


def attack(
    entry: OpenEntry,
    *,
    fight: Fight,
    turns: Sequence[Turn],
    targets: Mapping[Combatant, int | None],
    spread: bool = False,
    own_terms: Terms = (),
    table: TableRolls = TableRolls(),
    ruling: str = "",
) -> list[Result[Combatant]]:
    """`targets` have their armour classes. The first takes every blow until they fall, and then
    the next, unless the blows are `spread` among them."""
    wanted = sum(len(turn.routine) for turn in turns)
    _refuse_too_many(table, wanted)
    before = {each: Before(each.status, each.damage, each.standing) for each in targets}
    damage = TypedDamage(deque(table.damage_faces), deque(table.dealt))
    struck: list[Struck] = []
    with entry.quietly():
        for place, (attacker, blow, target) in enumerate(_aimed(turns, list(targets), spread)):
            strike = Strike(
                fight=fight,
                own_terms=own_terms,
                blow=blow,
                target=target,
                armour_class=targets[target],
                called=table.totals[place] if place < len(table.totals) else None,
                typed_damage=damage,
            )
            dice = [[[table.faces[place]]]] if place < len(table.faces) else []
            ruled = ruling or table.ruling(place)
            [result] = perform(entry, strike, [attacker], real_dice=dice, ruling=ruled)
            struck.append(Struck(blow, target, result))
    hits = sum(each.is_hit for each in struck)
    if damage.left and hits and len(struck) == wanted:
        raise Refusal(f"That is more damage than {counted(hits, 'hit')} can use. Type only theirs.")
    _tell_of(entry, fight, struck, before, unmade=wanted - len(struck), unused=damage.left)
    return [each.result for each in struck]


def _refuse_too_many(table: TableRolls, blows: int) -> None:
    typed = max(len(table.faces), len(table.totals), len(table.dealt))
    if typed > blows:
        raise Refusal(f"That is {counted(blows, 'attack')}, and you typed {typed:,} numbers.")


def _aimed(
    turns: Sequence[Turn], targets: Sequence[Combatant], spread: bool
) -> Iterator[tuple[Combatant, Blow, Combatant]]:
    """Each blow is aimed once the last has landed, so none goes at someone already felled."""
    waiting, statuses = deque(targets), {each: each.status for each in targets}
    if len(turns) == 1:  # a lone attacker spreads their own blows
        turns = [Turn(turns[0].attacker, (blow,)) for blow in turns[0].routine]
    for attacker, routine in turns:
        target = None
        for blow in routine:
            if not waiting:
                return
            target = waiting[0]
            yield attacker, blow, target
            if target.status != statuses[target]:
                waiting.popleft()
        if spread and waiting and waiting[0] is target:
            waiting.rotate(-1)


def _tell_of(
    entry: OpenEntry,
    fight: Fight,
    struck: Sequence[Struck],
    before: Mapping[Combatant, Before],
    *,
    unmade: int,
    unused: Sequence[int],
) -> None:
    people = [who for each in struck for who in (each.result.subject, each.target)]
    notes = [f"Damage typed and not needed: {list(unused)}"] if unused else []
    left = f" {counted(unmade, 'attack')} had nobody left to go at." if unmade else ""
    if len(struck) > 1:
        text = " ".join(_of_many(struck, before)) + left
        tell(entry, fight, text, *people, working=[*map(_working, struck), *notes])
        return
    [only] = struck
    working = filter(None, [only.result.verdict.effects, *notes])
    text = tell(entry, fight, _of_one(only) + left, working=working, roll=only.result.roll)
    entry.say(EntryKind.CHECK, text, *people)


def _of_one(struck: Struck) -> str:
    blow, target, result = struck
    how = ", with a natural 20" if struck.is_natural_20 else ""
    said = [f"{result.subject} {result.roll.label.lower()} {target}{how}.", result.verdict.sentence]
    if struck.is_hit and blow.effect:
        said.append(f"{(blow.name or 'the hit').capitalize()}: {blow.effect}.")
    return " ".join(filter(None, said))


def _of_many(struck: Sequence[Struck], before: Mapping[Combatant, Before]) -> Iterator[str]:
    hits = [each for each in struck if each.is_hit]
    attackers = list(dict.fromkeys(each.result.subject.name for each in struck))
    targets = list(dict.fromkeys(each.target.name for each in struck))
    yield (
        f"{listed(attackers)}: {counted(len(struck), 'attack')} on {listed(targets)}, "
        f"{counted(len(hits), 'hit') if hits else 'no hits'}."
    )
    for target in dict.fromkeys(each.target for each in hits if each.result.verdict.sentence):
        yield _toll(target, before[target])
    effects = Counter((each.target, each.blow.effect) for each in hits if each.blow.effect)
    for (target, effect), times in effects.items():
        yield f"On {target}: {effect}{f', {times:,} times' if times > 1 else ''}."
    if lucky := [f"{each.result.subject} on {each.target}" for each in hits if each.is_natural_20]:
        twenties = "A natural 20" if len(lucky) == 1 else f"{len(lucky):,} natural 20s"
        yield f"{twenties}: {listed(list(dict.fromkeys(lucky)))}."


def _toll(target: Combatant, before: Before) -> str:
    """What all the hits on one target came to."""
    if target.is_group:
        return (
            f"{target}: {before.standing - target.standing:,} down, {target.standing:,} standing."
        )
    state = state_in_words(target, before.status)
    return f"{target} takes {target.damage - before.damage:,}{state}."


def _working(struck: Struck) -> str:
    blow, target, result = struck
    who = ", ".join(filter(None, [result.subject.name, blow.name]))
    outcome = f"{result.roll.label}. {result.verdict.effects}".strip()
    return f"{who}, at {target}: {_thrown(result.roll)}. {outcome}"


def _thrown(roll: Roll) -> str:
    if roll.method == Roll.Method.RULED:
        return "no roll"
    if not roll.sides:
        return roll.reason
    [side] = roll.sides
    real = "a real " if roll.method == Roll.Method.TYPED else ""
    die = f"{real}d20 shows {side['dice'][0]['face']}"
    terms = f", {worked(tuple(side['terms']))}" if side["terms"] else ""
    return f"{die}{terms}, for {side['total']} against AC {roll.target['total']}"


def keep_figures(entry: OpenEntry, who: Combatant, **figures: object) -> None:
    """So that what was missing is asked for once. A character's go on their fighting sheet."""
    sheet = Sheets([who]).fighter(who) if who.character_id else None
    entry.say(EntryKind.FIGHT, edit(entry, sheet or who, who.name, **figures), who)
