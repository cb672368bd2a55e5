"""Finding the d20 and old-school stat blocks in a text, and the name of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .drafts import Found
from .lines import BARE_LABEL, ENDS_IN_LABEL, LONGEST_LINE, Part, TextLine, parts_of
from .side_by_side import find_columns
from .statblock import KIND_OF_CREATURE, describes, read_block

CORE = {"armour_class", "hit_dice", "hit_points"}  # a block has two, or one and much else
LONGEST_GAP, NAME_WITHIN = 3, 12  # lines
SECTION = re.compile(
    r"(?:defen[cs]es?|offen[cs]e|stat(?:istic)?s|stat block|tactics|combat|actions|traits"
    r"|description|attributes?|stat value|attribute value|str dex con.*):?",
    re.IGNORECASE,
)


@dataclass
class _Line:
    number: int
    text: str
    is_heading: bool
    parts: list[Part] = field(init=False)

    def __post_init__(self) -> None:
        self.parts = parts_of(self.text)

    def extend(self, text: str) -> None:
        """Only the seam is searched again, for a label that the wrap had parted from its value."""
        seam = self.text.rfind(" ", 0, -30) + 1
        self.text = f"{self.text} {text}"
        later = (part._replace(start=part.start + seam) for part in parts_of(self.text[seam:]))
        self.parts = [*(part for part in self.parts if part.start < seam), *later]

    @property
    def keys(self) -> set[str]:
        """Its fields, unless it is prose that only mentions one."""
        is_stats = self.parts and (self.parts[0].start == 0 or self.parts[1:])
        return {part.key for part in self.parts} if is_stats else set()

    @property
    def lead(self) -> str:
        return self.text[: self.parts[0].start] if self.parts else self.text


def find_blocks(text: str, plain: Sequence[TextLine]) -> list[Found]:
    raw = text.split("\n")
    if side_by_side := list(find_columns(plain)):
        plain = [line for line in plain if not line.cells[1:]]
    lines = _unwrapped(plain)
    named, floor = [], 0
    for first, last in _spans(lines):
        top, name = _name_above(lines, first, floor)
        named.append((top, last, name))
        floor = last + 1
    found = []
    edges = [*(top for top, _, _ in named), len(lines)]
    for (top, last, name), end in zip(named, edges[1:], strict=True):
        start = lines[top].number
        stop = max(lines[end].number - 1, start) if end < len(lines) else None
        pasted = "\n".join(raw[start - 1 : stop])
        stats = [line.text for line in lines[top : _last_stats(lines, last, end) + 1]]
        found.append(read_block(start, name, stats, pasted.strip()))
    return sorted(side_by_side + found, key=lambda each: each.line)


class _Span(NamedTuple):
    first: int
    last: int
    keys: set[str]


def _spans(lines: Sequence[_Line]) -> Iterator[tuple[int, int]]:
    """The first and last line with a core label, for each block."""
    spans: list[_Span] = []
    gap = 0
    for index, line in enumerate(lines):
        keys = line.keys
        if keys & CORE and (not spans or gap > LONGEST_GAP or keys & CORE & spans[-1].keys):
            spans.append(_Span(index, index, keys))
            gap = 0
        elif keys and spans and gap <= LONGEST_GAP:
            first, last, seen = spans[-1]
            spans[-1], gap = _Span(first, index if keys & CORE else last, seen | keys), 0
        elif not SECTION.fullmatch(line.text):
            gap += LONGEST_GAP + 1 if line.is_heading else 1
    for first, last, seen in spans:
        if len(seen & {*CORE, "morale_score"}) > 1 or len(seen) > 3:
            yield first, last


def _last_stats(lines: Sequence[_Line], last: int, end: int) -> int:
    for index in range(last + 1, end):
        is_section = SECTION.fullmatch(lines[index].text)
        if index - last > LONGEST_GAP + 1 or (lines[index].is_heading and not is_section):
            break
        if lines[index].keys or is_section:
            last = index
    return last


def _name_above(lines: Sequence[_Line], first: int, floor: int) -> tuple[int, str]:
    """The line at which the block begins, and the name that stands there."""
    fallback = (first, "")
    for index in range(first, max(floor, first - NAME_WITHIN) - 1, -1):
        line = lines[index]
        if named := next((part.value for part in line.parts if part.key == "name"), ""):
            return index, named
        lead = line.lead.strip()
        if not lead or SECTION.fullmatch(lead) or (":" not in lead and describes(lead)):
            continue
        name = re.split(rf":|;| (?={KIND_OF_CREATURE})|,? (?i:(?:fe)?male) ", lead)[0]
        name = re.sub(r"\((?=[^)]*$).*", "", name).strip(" ,.-–—|")
        words = name.split()
        is_titled = len(words) <= 3 or all(
            w[0].isupper() or len(w) < 4 or w[0].isdigit() for w in words
        )
        is_alone = is_titled and ":" not in lead[:-1] and not lead.endswith(".")
        if name and (index == first or line.is_heading or line.parts[1:] or is_alone):
            return index, name
        if not fallback[1] and len(words) <= 8 and (":" in lead or not lead.endswith(".")):
            fallback = (index, name)
    return fallback


def _unwrapped(plain: Sequence[TextLine]) -> list[_Line]:
    """Table rows as 'Label: value', and hard-wrapped lines joined up."""
    lines: list[_Line] = []
    previous = -1
    for each in plain:
        cells = [cell for cell in each.cells if cell]
        joint = ": " if cells[1:] and BARE_LABEL.fullmatch(cells[0]) else " "
        text = joint.join([cells[0].removesuffix(":"), *cells[1:]] if cells[1:] else cells)
        line = _Line(each.number, text, each.is_heading and not BARE_LABEL.fullmatch(text))
        if lines and _runs_on(lines[-1], line, is_next=each.number == previous + 1):
            lines[-1].extend(text)
        else:
            lines.append(line)
        previous = each.number
    return [each for line in lines for each in _apart(line)]


def _runs_on(above: _Line, line: _Line, *, is_next: bool) -> bool:
    if above.is_heading or line.is_heading or len(above.text) > LONGEST_LINE // 5:
        return False
    if BARE_LABEL.fullmatch(above.text):
        return bool(line.lead)
    if not is_next or above.keys & line.keys & {"armour_class", "hit_dice"}:
        return False
    if above.parts and (above.text.endswith((",", ";")) or ENDS_IN_LABEL.search(above.text[-30:])):
        return True
    lead = line.lead.rstrip()
    signs = (
        bool(above.parts) or ":" in above.text,
        not lead[:1].isupper(),
        lead.endswith((";", ",")) and ":" not in lead,
    )
    return bool(lead) and sum(signs) > 1


def _apart(line: _Line) -> list[_Line]:
    """A paragraph may run several blocks together, each after its name and a colon."""
    if sum(part.key == "armour_class" for part in line.parts) < 2:
        return [line]
    starts = re.split(r"(?<=\.) (?=[^.:;]{1,60}: (?:AC|CR|HD|(?i:(?:fe)?male)) )", line.text)
    return [_Line(line.number, text, False) for text in starts]
