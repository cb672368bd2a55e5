"""Amounts and days in stored text. They stay numbers, and are worded when the text is shown, so
an old line follows a new coinage or calendar."""

import re

from .calendar import Calendar
from .money import Coinage, Wage, format_wage
from .words import counted

# Between two control characters, which nobody types.
OPENING = "\x02"
FIGURE = re.compile("\x02(money|wage|date|near|span) (-?[0-9]{1,18})(?: ([1-9][0-9]{0,8}))?\x03")


def money(amount: int) -> str:
    return f"\x02money {amount}\x03"


def wage(wage: Wage) -> str:
    return f"\x02wage {wage.amount} {wage.days}\x03"


def date(day: int) -> str:
    return f"\x02date {day}\x03"


def near_date(day: int) -> str:
    """Without its year, while that is the present one."""
    return f"\x02near {day}\x03"


def span(days: int) -> str:
    return f"\x02span {days}\x03"


def worded(text: str, coinage: Coinage, calendar: Calendar, today: int) -> str:
    def word(figure: re.Match[str]) -> str:
        number = int(figure[2])
        match figure[1]:
            case "money":
                return coinage.format(number)
            case "wage":
                return format_wage(Wage(number, int(figure[3] or 1)), coinage, calendar)
            case "date":
                return calendar.format(number)
            case "near":
                return calendar.format(number, seen_from=today)
            case _ if calendar.earlier_weeks:  # the line does not say how long its weeks were
                return counted(number, "day")
            case _:
                return calendar.duration(number)

    return FIGURE.sub(word, text)
