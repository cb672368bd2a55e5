from collections.abc import Sequence

from ..chance import roll_die
from ..journal import OpenEntry
from ..models import Roll
from ..models.journal import RolledDie, RolledSide, RollTarget
from ..rules.checks import Check, Contender, total
from ..rules.dice import read_face
from ..rules.refusal import Refusal

TypedFaces = Sequence[int | None]  # one for each die of a side; None has the app roll it


def store_roll(
    entry: OpenEntry, *, kind: str, check: Check, typed: Sequence[TypedFaces] = (), ruling: str = ""
) -> Roll:
    """Settle a check by the GM's ruling, or else by the dice, and store it as it was."""
    typed = typed or [[None] * side.dice.number for side in check.sides]
    if ruling:
        outcome = next((outcome for outcome in check.outcomes if outcome.key == ruling), None)
        if outcome is None:
            raise Refusal("That is not one of this check’s outcomes.")
        method, faces = Roll.Method.RULED, [list[int]() for _ in check.sides]
    else:
        faces = [_throw(side, given) for side, given in zip(check.sides, typed, strict=True)]
        outcome = check.resolve(*faces)
        real = any(face is not None for given in typed for face in given)
        method = (
            Roll.Method.TYPED if real else Roll.Method.ROLLED if faces else Roll.Method.FOREGONE
        )
    return entry.add(
        Roll(
            kind=kind,
            method=method,
            sides=[_record(*parts) for parts in zip(check.sides, faces, typed, strict=True)],
            target=describe_target(check),
            reason="" if ruling else check.reason,
            outcome=outcome.key,
            label=outcome.label,
            tone=outcome.tone,
        )
    )


def describe_side(side: Contender) -> RolledSide:
    """Before its dice are thrown."""
    bonus = total(side.terms)
    return RolledSide(
        name=side.name,
        notation=str(side.dice),
        dice=[],
        terms=side.terms,
        extra_dice=side.extra_dice,
        bonus=bonus,
        total=bonus,
    )


def describe_target(check: Check) -> RollTarget:
    if not check.target:
        return RollTarget()
    return RollTarget(name=check.target_name, terms=check.target, total=total(check.target))


def _throw(side: Contender, given: TypedFaces) -> list[int]:
    sides = side.dice.sides
    faces = [roll_die(sides) if face is None else read_face(face, sides) for face in given]
    for face in faces:
        if not 1 <= face <= sides:
            raise Refusal(f"{side.name}’s d{sides} cannot show {face}. Type each die by itself.")
    return faces


def _record(side: Contender, faces: list[int], given: TypedFaces) -> RolledSide:
    unmarked = list(side.dice.kept(faces))
    result = sum(unmarked) + total(side.terms)
    dice: list[RolledDie] = []
    for face, typed in zip(faces, given, strict=False):
        dice.append({"face": face, "kept": face in unmarked, "typed": typed is not None})
        if face in unmarked:
            unmarked.remove(face)
    return describe_side(side) | {"dice": dice, "total": result}
