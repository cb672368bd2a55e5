"""A check made without its panel: by the week, or by the sample campaign."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.http import QueryDict

from campaign.core.forms.checks import MOST_SUBJECTS
from campaign.core.rules.refusal import Refusal

from ..pairs import Cast
from ..reads.matters import Matter
from .base import BondCheck
from .registry import checks_of


def prepare_check(cast: Cast, kind: str, inputs: Mapping[str, Any], dice: str = "") -> BondCheck:
    """The form of one NPC's check. `dice` holds real faces, in the order that the panel asks."""
    data = QueryDict(mutable=True)
    data.update({name: str(value) for name, value in inputs.items() if value})
    make = checks_of(cast.campaign)[kind]
    form = make(data, cast)
    if not form.is_valid():
        raise Refusal(" ".join(form.problems()))
    if not dice or not (boxes := [box for side in form.forecasts[0].boxes for box in side]):
        return form
    faces = re.findall(r"\d+", dice)
    if len(faces) != len(boxes):
        raise Refusal(f"Type {len(boxes)} faces for {cast.npcs[0]}’s check, or none.")
    data.update({box.name: face for box, face in zip(boxes, faces, strict=True)})
    return make(data, cast)


def prepare_matters(cast: Cast, *matters: Matter) -> BondCheck:
    """One form for matters on the desk that the GM has ruled on alike."""
    first = matters[0]
    difficulty = checks_of(cast.campaign)[first.check].difficulty_input
    declared = "" if first.mode in ("yes", "no") else first.mode
    inputs = first.inputs | {difficulty: first.ruling.get("level"), "ruling": declared}
    dice = first.ruling.get("dice", "") if first.mode == "yes" else ""  # else they are not on show
    npcs = cast.only(*(matter.npc_id for matter in matters if matter.npc_id))
    form = prepare_check(npcs, first.check, inputs, dice)
    form.orders = {matter.npc_id: matter.inputs.get("what", "") for matter in matters}
    return form


def in_batches(matters: Iterable[Matter]) -> Iterator[list[Matter]]:
    """Orders that the GM left alone share a form, which costs more to make than to roll."""
    plain: list[Matter] = []
    others: list[Matter] = []
    for matter in matters:
        (plain if matter.topic == "order" and not matter.ruling else others).append(matter)
    for start in range(0, len(plain), MOST_SUBJECTS):
        yield plain[start : start + MOST_SUBJECTS]
    yield from ([matter] for matter in others)
