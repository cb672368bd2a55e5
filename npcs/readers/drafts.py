"""What the readers are told, and what they answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.core.rules.calendar import Calendar
from campaign.core.rules.money import COINAGES, Coinage

from ..rules.sheets.base import Sheet

OUTLINE = {
    "occupation": "{}", "race": "{}", "calling": "{}", "level": "level {}",
    "morale_score": "morale {}", "experience": "{:,} XP",
}  # fmt: skip


@dataclass(frozen=True)
class Setting:
    """What reading needs to know of the campaign, and the GM's answers so far."""

    coinage: Coinage = COINAGES["gp"]
    calendar: Calendar = field(default_factory=Calendar)
    today: int = 0
    sheet: str = "d20"
    scores: tuple[str, ...] = ()  # the standings that its loyalty rules keep
    coin: str = ""  # for wages that name none
    per: str = ""
    # The field that a column goes to, by the column's key. Blank sends it to the notes.
    mapping: Mapping[str, str] = field(default_factory=dict)


class Found(NamedTuple):
    """One NPC as a file words them. Every format comes down to this."""

    line: int
    texts: dict[str, str]  # by field
    notes: list[str]
    sheet: str = ""
    remarks: tuple[str, ...] = ()
    fault: str = ""
    stats: Sheet | None = None  # when the format has a sheet of its own


@dataclass(slots=True)
class Draft:
    source: str
    line: int
    values: dict[str, Any] = field(default_factory=dict)  # by field
    stats: Sheet | None = None
    remarks: list[str] = field(default_factory=list)
    fault: str = ""  # why it cannot be imported
    asks: str = ""  # "coin" or "per", when a wage leaves that unsaid

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))

    @property
    def outline(self) -> str:
        given = self.values
        return ", ".join(form.format(given[key]) for key, form in OUTLINE.items() if key in given)

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.line}" if self.line else self.source


class Column(NamedTuple):
    key: str
    header: str
    field: str
    example: str


@dataclass
class Reading:
    """One file, or one sheet of a workbook."""

    source: str
    drafts: list[Draft] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    is_remapped: bool = False  # by the GM
    remarks: list[str] = field(default_factory=list)
    fault: str = ""

    @property
    def spare(self) -> list[str]:
        """The headers of the columns that go to the notes."""
        return [column.header for column in self.columns if not column.field]
