"""The shape of a rules page. Its tables are drawn from the ones that the code uses."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from campaign.core.rules.checks import Term
from campaign.core.rules.words import signed


class RulePoint(NamedTuple):
    text: str
    mark: str = ""


class RuleTable(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]
    mark: str = ""


class Section(NamedTuple):
    title: str
    points: Sequence[RulePoint] = ()
    tables: Sequence[RuleTable] = ()


class Chapter(NamedTuple):
    title: str
    credit: str
    sections: Sequence[Section]


HOUSE, SETTING = "House rule", "Setting"


def house(text: str) -> RulePoint:
    return RulePoint(text, HOUSE)


def setting(text: str) -> RulePoint:
    return RulePoint(text, SETTING)


def section(title: str, *parts: str | RulePoint | RuleTable) -> Section:
    points = [
        RulePoint(part) if isinstance(part, str) else part
        for part in parts
        if not isinstance(part, RuleTable)
    ]
    return Section(title, points, [part for part in parts if isinstance(part, RuleTable)])


def modifiers(
    what: str, terms: Iterable[Term | tuple[str, int]], head: str = "Modifier"
) -> RuleTable:
    return RuleTable((what, head), [(label, signed(value)) for label, value in terms])


def bands(tops: Iterable[float]) -> Iterator[str]:
    """'3 or less', '4 to 6', '7 or more', from the top of each band."""
    low = None
    for top in tops:
        if low is None:
            yield f"{top} or less"
        elif top == inf:
            yield f"{low} or more"
        else:
            yield f"{low} to {top}" if low < top else str(top)
        low = top + 1
