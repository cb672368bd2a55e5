"""Money is a whole number of the campaign's first smallest coin. A coinage reads and writes it.

A change of coinage rewrites no amount. It says what the new smallest coin is worth, so nothing is
rounded away, and an amount may then read as part of a coin.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from .calendar import Calendar
from .refusal import Refusal

# Keeps centuries of such wages, and every total of them, inside a 64-bit column.
MOST_MONEY = 10**10
# Part of a coin is written to four places, so at no steeper rate do two amounts read alike.
STEEPEST_RATE = 10_000
THOUSANDS_OR_FRACTION = re.compile(r"[1-9]\d{0,2}\.\d{3}")
NUMBER = r"\d+(?:[.,]\d+| \d{3}(?!\d))*|[.,]\d+"
ADVERBS = {"daily": "day", "weekly": "week", "fortnightly": "fortnight", "monthly": "month"}
PERIOD = re.compile(
    r"(?:/ ?| (?:an?|per|each|every) )(?:(\d{1,3}) )?([^\W\d]+?)s?\.?$"
    rf"| ({'|'.join(ADVERBS)})$"
)
SHORT_SPANS = {"d": "day", "w": "week", "wk": "week", "mo": "month", "yr": "year"}


class Coin(NamedTuple):
    pattern: str  # how an amount of it is written
    value: int
    names: tuple[str, ...]
    shown: bool = True
    singular: str = ""

    def write(self, count: int | Decimal) -> str:
        if count == 1 and self.singular:
            return self.singular
        number = f"{count:,}"
        if isinstance(count, Decimal):
            number = f"{count.normalize():,f}"
            number += "0" if THOUSANDS_OR_FRACTION.fullmatch(number) else ""
        return self.pattern.replace("#", number)


@dataclass(frozen=True)
class Coinage:
    title: str
    coins: tuple[Coin, ...]  # largest first
    trained_wage: int  # a day
    untrained_wage: int
    worth: Fraction | int = 1  # the amount that its smallest coin stands for

    def named(self, name: str) -> "Coinage":
        """A one-coin coinage takes the GM's name for its coin."""
        if len(self.coins) > 1 or not name:
            return self
        name = " ".join(name.replace("#", "").split())
        folded = _bare(name.casefold())
        names = (folded, folded.removesuffix("s"), *self.coins[0].names)
        # Only a plain plural: not "pennies", "solidus" or "Ls".
        one = re.sub(r"(?<=[a-z][a-z])(?<![isu])(?<!ie)s$", "", name)
        return replace(self, coins=(Coin(f"# {name}", 1, names, singular=f"1 {one}"),))

    def valued_at(self, worth: Fraction | int) -> "Coinage":
        return replace(
            self,
            worth=int(worth) if worth.denominator == 1 else worth,
            trained_wage=ceil(Fraction(self.trained_wage * worth, self.worth)),
            untrained_wage=ceil(Fraction(self.untrained_wage * worth, self.worth)),
        )

    def count(self, amount: int) -> int | Decimal:
        """How many of its smallest coin that is."""
        if self.worth == 1:
            return amount
        return Decimal(round(Fraction(amount * STEEPEST_RATE, self.worth))) / STEEPEST_RATE

    def format(self, amount: int) -> str:
        parts, rest = [], self.count(abs(amount))
        shown = [coin for coin in self.coins if coin.shown]
        for coin in shown:
            count = rest if coin.value == 1 else rest // coin.value
            rest -= count * coin.value
            if count:
                parts.append(coin.write(count))
        words = " ".join(parts) or shown[0].write(0)
        return f"−{words}" if amount < 0 else words

    def parse(self, text: str) -> int:
        """Read '5gp', '1,000 GP', '1.5 gold', '2 gp, 5 sp' or '£1 4s 6d'."""
        count = self.read_count(text)
        exact = count * self.worth
        amount = round(exact)
        if amount > MOST_MONEY:
            raise Refusal(f"An amount is at most {self.format(MOST_MONEY)}.")
        if amount == exact or count == Fraction(self.count(amount)):
            return amount
        if self.worth == 1:
            raise Refusal(f"{text.strip()} does not come to a whole number of coins.")
        raise Refusal(
            f"At this rate of exchange, money goes in steps of {self.format(1)}. "
            f"The nearest are {self.format(floor(exact))} and {self.format(ceil(exact))}."
        )

    def read_count(self, text: str) -> Fraction:
        """How many of its smallest coin the text names."""
        plain = " ".join(text.casefold().split())
        if plain.startswith(("-", "−", "–")):
            raise Refusal("An amount cannot be below zero.")
        if "£" in self.coins[0].names and (old := re.fullmatch(r"(\d+)/(?:(\d+)d?|-)", plain)):
            plain = f"{old[1]}s {old[2] or 0}d"  # two and six is 2/6
        plain = re.sub(r"([£$€¥]) ?(\d+(?:[.,]\d+)*)", r"\2\1 ", plain).strip()
        unread, *parts = re.split(rf"((?<![^\W\d])(?:{NUMBER})|\d+)", plain)
        if unread or not parts:
            raise Refusal(f"Write an amount, like {self.format(self.trained_wage)}.")
        named = zip(parts[::2], parts[1::2], strict=True)
        return Fraction(sum(self._value(_read_number(number), name) for number, name in named))

    def _value(self, count: Fraction, name: str) -> Fraction:
        name = _bare(name)
        if not name and (len(self.coins) == 1 or count == 0):
            return count
        for coin in self.coins:
            if name in coin.names or name.removesuffix("s") in coin.names:
                return count * coin.value
        choices = " or ".join(c.pattern.replace("#", f"{float(count):g}") for c in self.coins)
        cause = f"“{name}” is not a coin here" if name else "Say which coin"
        raise Refusal(f"{cause}: {choices}.")


def _bare(name: str) -> str:
    return re.sub(r"\b(and|pieces?|coins?)\b", "", name).strip(" ,.+&")


def _read_number(text: str) -> Fraction:
    if len(text) > 20:
        raise Refusal("That number is too large.")
    if THOUSANDS_OR_FRACTION.fullmatch(text):
        raise Refusal(f"{text} could be thousands or a fraction. Write it without the point.")
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", text):
        return Fraction(re.sub("[, ]", "", text))
    if re.fullmatch(r"[1-9]\d{0,2}([. ]\d{3})+(,\d+)?", text):
        return Fraction(re.sub("[. ]", "", text).replace(",", "."))
    if re.fullmatch(r"\d*[.,]?\d+", text):
        return Fraction(text.replace(",", "."))
    raise Refusal(f"{text} is not a number.")


COINAGES = {
    "gp": Coinage(
        "Gold, silver and copper",
        (
            Coin("# pp", 1000, ("pp", "platinum"), shown=False),
            Coin("# gp", 100, ("gp", "g", "gold")),
            Coin("# sp", 10, ("sp", "s", "silver")),
            Coin("# cp", 1, ("cp", "c", "copper")),
        ),
        trained_wage=30,
        untrained_wage=10,
    ),
    "lsd": Coinage(
        "Pounds, shillings and pence",
        (
            Coin("£#", 240, ("£", "l", "pound")),
            Coin("#s", 12, ("s", "shilling")),
            Coin("#d", 1, ("d", "p", "penny", "pence", "pennies")),
        ),
        trained_wage=8,
        untrained_wage=3,
    ),
    "coin": Coinage(
        "One coin",
        (Coin("# coins", 1, ("c",), singular="1 coin"),),
        trained_wage=3,
        untrained_wage=1,
    ),
}


def parse_rate(text: str, old: Coinage, new: Coinage) -> Coinage:
    """The new coinage, at a rate such as '1 gp = 10 crowns'. Either side may be the old."""
    sides = text.split("=")
    if len(sides) != 2:
        raise Refusal(f"Write the old coins and then the new, like {format_rate(old, new)}.")
    try:
        given, got = old.read_count(sides[0]), new.read_count(sides[1])
    except Refusal as as_written:
        try:
            given, got = old.read_count(sides[1]), new.read_count(sides[0])
        except Refusal:
            raise as_written from None
    if not (given and got):
        raise Refusal("Neither side of a rate can be nothing.")
    worth = old.worth * given / got
    if max(worth.numerator, worth.denominator) > STEEPEST_RATE:
        raise Refusal("That rate is too steep or too fine to show every amount. Use a plainer one.")
    return new.valued_at(worth)


def format_rate(old: Coinage, new: Coinage) -> str:
    """In the old coinage's main coin, and in whole coins on both sides."""
    main = next(coin for coin in old.coins if coin.shown)
    got = Fraction(main.value * old.worth, new.worth)
    return f"{main.write(got.denominator)} = {new.valued_at(1).format(got.numerator)}"


class Wage(NamedTuple):
    amount: int = 0
    days: int = 1

    @property
    def daily(self) -> Fraction:
        return Fraction(self.amount, self.days)


def format_wage(wage: Wage, coinage: Coinage, calendar: Calendar) -> str:
    if not wage.amount:
        return "no wage"
    return f"{coinage.format(wage.amount)} {calendar.every(wage.days)}"


def parse_wage(text: str, coinage: Coinage, calendar: Calendar, *, days: int | None) -> Wage:
    """Read '3 sp a day', '10 GP/week' or '2s 6d monthly'. `days` stands in for a missing period."""
    plain = " ".join(text.casefold().split())
    if period := PERIOD.search(plain):
        unit = ADVERBS[period[3]] if period[3] else SHORT_SPANS.get(period[2], period[2])
        if unit not in calendar.spans or (period[1] and not int(period[1])):
            raise Refusal("A wage is by the day, the week or the month.")
        plain, days = plain[: period.start()], int(period[1] or 1) * calendar.spans[unit]
    if not (amount := coinage.parse(plain)):
        return Wage()  # nothing a month is the same as nothing a day
    if days is None:
        raise Refusal(f"Say how often {coinage.format(amount)} is paid: a day, a week or a month.")
    return Wage(amount, days)


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Split `total` in proportion, to the last coin: odd coins go to the largest remainders."""
    whole = sum(weights)
    if not whole:
        return [0] * len(weights)
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda i: -(total * weights[i] % whole))
    for index in by_remainder[: total - sum(shares)]:
        shares[index] += 1
    return shares
