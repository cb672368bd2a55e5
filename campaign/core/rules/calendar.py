"""Dates over the campaign's day counter. Day 0 is its first day; earlier days are negative."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from .refusal import Refusal
from .words import counted

GREGORIAN_MONTHS = (
    "January", "February", "March", "April", "May", "June", "July",
    "August", "September", "October", "November", "December",
)  # fmt: skip
# The Gregorian calendar repeats every 400 years, which takes it past datetime's year 9999.
CYCLE_YEARS, CYCLE_DAYS = 400, 146_097
FARTHEST_DAYS = 400_000
NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
LIKELIEST_UNITS = ("day", "month", "week", "fortnight", "year")  # for when two are equally long
FILLERS = {"the", "day", "year"}  # shorter words pass too: "of", "14th", an era such as "DR"
EDGE = r"(?!(?<=[^\W\d])[^\W\d]|(?<=\d)\d)"  # not inside a word or a number
MOST_MONTHS, LONGEST_MONTH, LAST_YEAR = 100, 1000, 999_999


class Month(NamedTuple):
    name: str
    days: int


class Date(NamedTuple):
    year: int
    month: int
    day: int


@dataclass(frozen=True)
class Calendar:
    months: tuple[Month, ...] = ()  # none for Gregorian
    week_length: int = 7
    month_length: int = 30  # the month of "10 gp a month"
    start: Date = Date(1, 1, 1)  # noqa: RUF009
    # Each day on which the week's length was changed, with the length that it had until then.
    earlier_weeks: tuple[tuple[int, int], ...] = ()

    @cached_property
    def month_names(self) -> tuple[str, ...]:
        return tuple(month.name for month in self.months) or GREGORIAN_MONTHS

    @cached_property
    def spans(self) -> dict[str, int]:
        return {
            "day": 1,
            "week": self.week_length,
            "fortnight": 2 * self.week_length,
            "month": self.month_length,
            "year": sum(month.days for month in self.months) or 365,
        }

    @cached_property
    def _origin(self) -> int:
        return self._ordinal(self.start)

    def week(self, day: int) -> int:
        """A week ends on each multiple of the length then in force, as weekly paydays do. So a
        change makes one odd week, and leaves those before it alone."""
        week, since = 1, 0
        for until, length in self.earlier_weeks:
            if day <= until:
                return week + day // length - since // length
            week, since = week + until // length - since // length, until
        return week + day // self.week_length - since // self.week_length

    def start_of_week(self, week: int) -> int:
        """Its first day, which is also the day on which the week before it ends."""
        ends, since = week - 1, 0
        for until, length in self.earlier_weeks:
            if (day := (since // length + ends) * length) <= until:
                return day
            ends, since = ends - (until // length - since // length), until
        return (since // self.week_length + ends) * self.week_length

    def days_left_in_week(self, day: int) -> int:
        return self.start_of_week(self.week(day) + 1) - day

    def with_week_length(self, days: int, *, today: int) -> "Calendar":
        last_change = self.earlier_weeks[-1][0] if self.earlier_weeks else 0
        if days == self.week_length or today == last_change:
            return replace(self, week_length=days)
        earlier_weeks = (*self.earlier_weeks, (today, self.week_length))
        return replace(self, week_length=days, earlier_weeks=earlier_weeks)

    def with_today(self, when: Date, *, today: int) -> "Calendar":
        """The same days under other names."""
        start = replace(self, start=when).date(-today)
        self._ordinal(start)
        return replace(self, start=start)

    def date(self, day: int) -> Date:
        if not self.months:
            cycles, rest = divmod(self._origin + day, CYCLE_DAYS)
            found = date.fromordinal(rest + 1)
            return Date(found.year + cycles * CYCLE_YEARS, found.month, found.day)
        year, rest = divmod(self._origin + day, self.spans["year"])
        month = 0
        while rest >= self.months[month].days:
            rest -= self.months[month].days
            month += 1
        return Date(year, month + 1, rest + 1)

    def format(self, day: int, *, seen_from: int | None = None) -> str:
        """'14 Harvest 412', without the year when it is also that of the day `seen_from`."""
        when = self.date(day)
        text = f"{when.day} {self.month_names[when.month - 1]}"
        if seen_from is not None and self.date(seen_from).year == when.year:
            return text
        return f"{text} {when.year}"

    def duration(self, days: int) -> str:
        weeks = days // self.week_length
        return counted(weeks, "week") if weeks >= 2 else counted(days, "day")

    def every(self, days: int) -> str:
        """'a day', 'a week', 'every 10 days'."""
        unit = self.unit_of(days)
        return f"a {unit}" if unit else f"every {days} days"

    def same_span(self, days: int, other: "Calendar") -> int:
        """If these days are a week or a month here, that week or month in the other calendar."""
        unit = self.unit_of(days)
        return other.spans[unit] if unit else days

    def unit_of(self, days: int) -> str | None:
        return next((unit for unit in LIKELIEST_UNITS if self.spans[unit] == days), None)

    def parse(self, text: str, *, today: int) -> int:
        """The day that a date, 'today', '3 weeks ago' or 'in a month' names."""
        text = " ".join(text.casefold().split())
        if text in NEAR_DAYS:
            return today + NEAR_DAYS[text]
        unit = f"({'|'.join(self.spans)})"
        span = rf"(\d{{1,4}}|a) ?{unit}s?"
        shapes = {f"{span} ago": -1, f"in {span}": 1, f"(last) {unit}": -1, f"(next) {unit}": 1}
        for shape, direction in shapes.items():
            if found := re.fullmatch(shape, text):
                number = int(found[1]) if found[1].isdecimal() else 1
                return today + direction * number * self.spans[found[2]]
        day = self._nearest(text, today)
        if abs(day - today) > FARTHEST_DAYS:
            raise Refusal(f"That is more than {FARTHEST_DAYS:,} days from today. Check the year.")
        return day

    def _nearest(self, text: str, today: int) -> int:
        """Without a year, 20 December means last month in January, and next month in November."""
        year = self.date(today).year
        days = [self._ordinal(self.read_date(text, year=year)) - self._origin]
        for other in (year - 1, year + 1):
            with suppress(Refusal):  # that year has no such day
                days.append(self._ordinal(self.read_date(text, year=other)) - self._origin)
        return min(days, key=lambda day: abs(day - today))

    def read_date(self, text: str, *, year: int) -> Date:
        """Read '14 Harvest 412', 'Harvest 14th, 412' or '412-09-14'; `year` fills a gap."""
        if iso := re.fullmatch(r"(\d{3,6})[-/.](\d\d?)[-/.](\d\d?)", text.strip()):
            when = Date(*map(int, iso.groups()))
        else:
            month, rest = self._take_month(text.casefold())
            numbers = [int(number) for number in re.findall(r"(?<!\S)-\d{1,9}|\d{1,9}", rest)]
            if len(numbers) not in (1, 2) or not set(re.findall(r"[^\W\d]{3,}", rest)) <= FILLERS:
                raise Refusal(f"Give a day, a month and a year, like {self.format(0)}.")
            when = Date(numbers[1] if numbers[1:] else year, month, numbers[0])
        self._ordinal(when)
        return when

    def _take_month(self, text: str) -> tuple[int, str]:
        names = [name.casefold() for name in self.month_names]
        for name in sorted(names, key=len, reverse=True):
            rest, found = re.subn(f"{EDGE}{re.escape(name)}{EDGE}", "|", text, count=1)
            if found:
                return names.index(name) + 1, rest
        for word in re.findall(r"[^\W\d]{3,}", text):
            matches = [number for number, name in enumerate(names, 1) if name.startswith(word)]
            if len(matches) == 1:
                return matches[0], text.replace(word, "|", 1)
        raise Refusal(f"Name one of the calendar’s months, like {self.format(0)}.")

    def _ordinal(self, when: Date) -> int:
        if not 1 <= when.month <= len(self.month_names):
            raise Refusal(f"The calendar has no month {when.month}.")
        if abs(when.year) > LAST_YEAR:
            raise Refusal(f"Years stop at {LAST_YEAR:,}.")
        no_such_day = Refusal(f"{self.month_names[when.month - 1]} has no day {when.day}.")
        if not self.months:
            cycles, year = divmod(when.year - 1, CYCLE_YEARS)
            try:
                return cycles * CYCLE_DAYS + date(year + 1, when.month, when.day).toordinal() - 1
            except ValueError:
                raise no_such_day from None
        if not 1 <= when.day <= self.months[when.month - 1].days:
            raise no_such_day
        earlier = sum(month.days for month in self.months[: when.month - 1])
        return when.year * self.spans["year"] + earlier + when.day - 1


def parse_months(text: str) -> tuple[Month, ...]:
    """Read 'Thaw 30, Seedtime 31' or one month a line. A month without a length has 30 days."""
    months: list[Month] = []
    # A length followed by another name ends a month, comma or no comma.
    text = re.sub(r"(?<=[^\W\d] )(\d+) +(?!days?\b)(?=[^\W\d])", r"\1\n", text, flags=re.IGNORECASE)
    for part in re.split(r"[\n;]|,(?!\s*\d+\s*(?:days?)?\s*(?:[\n;,]|$))", text):
        if not (part := " ".join(part.split())):
            continue
        sized = re.fullmatch(r"(.+?)[ :,(=–-]+(\d{1,9}) ?(?:days?)?\)?", part, re.IGNORECASE)
        month = Month(sized[1], int(sized[2])) if sized else Month(part, 30)
        if not 1 <= month.days <= LONGEST_MONTH:
            raise Refusal(f"{month.name} needs from 1 to {LONGEST_MONTH:,} days.")
        if any(month.name.casefold() == other.name.casefold() for other in months):
            raise Refusal(f"{month.name} is listed twice. Give each month its own name.")
        months.append(month)
    if len(months) > MOST_MONTHS:
        raise Refusal(f"A calendar has at most {MOST_MONTHS} months.")
    return tuple(months)


def format_months(months: tuple[Month, ...]) -> str:
    return ", ".join(f"{month.name} {month.days}" for month in months)


def check_months(months: tuple[Month, ...]) -> None:
    """Refuse a list that would not read back, or whose dates would not."""
    names = {month.name.casefold() for month in months}
    for name, _ in months:
        if not name.strip("0123456789 ,.-"):
            raise Refusal(f"“{name}” is no name for a month. Write each like Thaw 30.")
        if (dated := re.fullmatch(r"\d+ (.+)", name)) and dated[1].casefold() in names:
            raise Refusal(f"“{name}” reads as a day in {dated[1]}. Give it another name.")
    if parse_months(format_months(months)) != months:
        raise Refusal("Those months could be misread. Write one a line, like Thaw 30.")
