"""A check made without its panel: by the week, or by the sample campaign."""

import re
from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

from campaign.core.rules.refusal import Refusal

from ..pairs import Cast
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


def prepare_matter(cast: Cast, matter: Any) -> BondCheck:
    """The check of a matter on the desk, as the GM has ruled on it."""
    difficulty = checks_of(cast.campaign)[matter.check].difficulty_input
    declared = "" if matter.mode in ("yes", "no") else matter.mode
    inputs = matter.inputs | {difficulty: matter.ruling.get("level"), "ruling": declared}
    return prepare_check(
        cast.only(matter.npc_id), matter.check, inputs, matter.ruling.get("dice", "")
    )
