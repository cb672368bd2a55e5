"""Whether a JSON value fits a type, so that no page meets one that it cannot show."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import (
    Any,
    ClassVar,
    Literal,
    TypedDict,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from campaign.core.rules.checks import Term
from campaign.core.rules.money import Wage
from loyalty.rules.standing import HouseRules
from loyalty.rules.treatment import Shift
from loyalty.services.terms import Terms
from npcs.rules.sheets.registry import SHEETS

from .layout import Field

Test = Callable[[Any], bool]
LARGEST = 10**17  # leaves room to add many up in a 64-bit column
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Die(TypedDict):
    face: int
    kept: bool


class Side(TypedDict):
    name: str
    dice: list[Die]
    terms: list[Term]
    extra_dice: list[Term]
    bonus: int
    total: int


class Target(TypedDict, total=False):
    name: str
    terms: list[Term]
    total: int


class Facts(TypedDict, total=False):
    agreed: bool
    forgiven: int
    missed_before: int
    since: int
    through: int
    arrears: int
    ahead: int
    heads: int
    wage: Wage
    shift: Shift | None


class RefusedOrder(TypedDict, total=False):
    day: int
    save: Literal["respect", "fear"]


# What is in the JSON columns whose annotations say only Any.
SHAPES: dict[str, Any] = {
    "core.Campaign.house_rules": HouseRules,
    "core.Roll.sides": list[Side],
    "core.Roll.target": Target,
    "loyalty.Applicant.asks": Terms,
    "loyalty.Bond.modifiers": list[tuple[str, str, int]],
    "loyalty.Bond.refused_order": RefusedOrder,
    "loyalty.Event.facts": Facts,
    "npcs.NPC.sheets": TypedDict("Sheets", SHEETS, total=False),  # type: ignore[operator]
}


def shape_of(field: Field) -> Any:
    """A JSON column's type, from the table above or else from its model's annotation."""
    if str(field) in SHAPES:
        return SHAPES[str(field)]
    for owner in field.model.__mro__:
        written = str(vars(owner).get("__annotations__", {}).get(field.name))
        if inner := re.fullmatch(r"models\.JSONField\[(.+)\]", written):
            holder = type("Holder", (), {"__annotations__": {"value": inner[1]}})
            return get_type_hints(holder, vars(sys.modules[owner.__module__]))["value"]
    return Any


@cache
def fits(kind: Any) -> Test:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in SIMPLE:
        return SIMPLE[kind]
    if origin is Literal:
        return lambda value: value in parts
    if origin in (Union, UnionType):
        return lambda value: any(fits(part)(value) for part in parts)
    if origin in (dict, Mapping):
        return lambda value: (
            type(value) is dict
            and all(map(_is_text, value))
            and all(map(fits(parts[1]), value.values()))
        )
    if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
        return lambda value: type(value) is list and all(map(fits(parts[0]), value))
    if origin is tuple:
        return lambda value: (
            type(value) is list
            and len(value) == len(parts)
            and all(fits(part)(each) for part, each in zip(parts, value, strict=True))
        )
    return _record(kind)


def _record(kind: Any) -> Test:
    hints = {name: t for name, t in get_type_hints(kind).items() if get_origin(t) is not ClassVar}
    is_open = is_typeddict(kind)  # it may have keys besides those that it names
    is_tuple = not (is_open or is_dataclass(kind))
    needed = kind.__required_keys__ if is_open else set()
    if is_tuple:
        needed = hints.keys() - kind._field_defaults.keys()

    def test(value: Any) -> bool:
        if is_tuple and type(value) is list and len(value) == len(hints):
            value = dict(zip(hints, value, strict=True))
        return (
            type(value) is dict
            and needed <= value.keys()
            and (is_open or value.keys() <= hints.keys())
            and all(_is_text(key) and fits(hints.get(key, Any))(v) for key, v in value.items())
        )

    return test


def _is_text(value: Any) -> bool:
    return type(value) is str and not UNSTORABLE.search(value)


def _is_storable(value: Any) -> bool:
    kinds: dict[type, Any] = {dict: dict[str, Any], list: list[Any]}
    return fits(kinds.get(type(value), type(value)))(value)


SIMPLE: dict[Any, Test] = {
    Any: _is_storable,
    str: _is_text,
    int: lambda value: type(value) is int and abs(value) <= LARGEST,
    float: lambda value: type(value) in (int, float) and abs(value) <= LARGEST,
    bool: lambda value: type(value) is bool,
    NoneType: lambda value: value is None,
}
