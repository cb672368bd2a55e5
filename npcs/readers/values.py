"""Single values as people write them. Each function raises `Refusal` for what it cannot read."""

import re
from collections.abc import Callable
from functools import lru_cache

from campaign.core.rules.calendar import Calendar
from campaign.core.rules.money import PERIOD, Coinage, Wage, parse_wage
from campaign.core.rules.notation import DASHES
from campaign.core.rules.people import RANKS
from campaign.core.rules.refusal import Refusal

from ..rules.experience import HIGHEST_RATE
from ..rules.sheets.statline import BOTH_WAYS

BLANKS = frozenset({"", "-", "--", "–", "—", "−", "?", "nan", "n/a", "#n/a", "null", "none"})
# It may have words after it, but is not the start of dice, a fraction or a range.
WHOLE = re.compile(r"([+-]?) ?(\d{1,3}(?:,\d{3})+|\d{1,9})(?:[.,]00?)?(?!\d|[.,/-]\d|[dD]\d)")
PAIRED_ARMOUR = re.compile(r"(-?\d\d?) ?[\[(/] ?(\d\d?) ?(?:[\])]|$)")
LAW = {"lawful": "L", "law": "L", "chaotic": "C", "chaos": "C", "good": "G", "evil": "E"}


class Unsaid(Refusal):
    """A wage names no coin, or no period."""

    def __init__(self, what: str, message: str) -> None:
        super().__init__(message)
        self.what = what


def between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        found = WHOLE.match(text.translate(DASHES))
        if not found or not low <= (number := int(found[1] + found[2].replace(",", ""))) <= high:
            raise Refusal(f"It is not a whole number from {low:,} to {high:,}.")
        return number

    return read


bonus, _points = between(-99, 99), between(1, 99_999)


def hit_points(text: str) -> int:
    """The maximum in '13', '13 (2d8+4)', '2d8+4 (13)' or '7/13'."""
    most = re.match(r"-?\d+ ?(?:/|of) ?(\d+)|\d*d\d[^(]*\((\d+)", text)
    return _points(most[1] or most[2] if most else text)


def ascending(text: str) -> int:
    return _paired(text) or bonus(text)


def descending(text: str) -> int:
    return _paired(text) or BOTH_WAYS - between(-20, 12)(text)


def _paired(text: str) -> int | None:
    """The ascending one of '7 [12]'. Some games' pairs add up to 20."""
    found = PAIRED_ARMOUR.match(text.translate(DASHES))
    if found and ("[" in found[0] or int(found[1]) + int(found[2]) in (BOTH_WAYS, 20)):
        return int(found[1] if int(found[1]) > 10 else found[2])  # some write it first
    return None


def to_hit(text: str) -> int:
    """The attack bonus that a THAC0 stands for."""
    return BOTH_WAYS - between(-20, 30)(text)


def alignment(text: str) -> str | None:
    """None for 'any', or a choice of two."""
    words = re.findall(r"[a-z]+", text.casefold().partition("(")[0])
    words = [word for word in words if word not in ("usually", "often", "always", "true")]
    if len(words) == 1 and re.fullmatch("[lnct]?[gne]?", words[0]):
        letters = words[0].upper()
    elif 0 < len(words) <= 2 and all(word in LAW or word.startswith("neutral") for word in words):
        letters = "".join(LAW.get(word, "N") for word in words)
    else:
        return None
    return "".join(next((c for c in letters if c in axis), "N") for axis in ("LC", "GE"))


def social_rank(text: str) -> int | None:
    return next((rank for rank, name in RANKS.items() if name.casefold() == text.casefold()), None)


def yes_or_no(text: str) -> bool | None:
    answers = dict.fromkeys(("yes", "y", "true", "x", "1"), True)
    return (answers | dict.fromkeys(("no", "n", "false", "0"), False)).get(text.casefold())


def share(text: str) -> int:
    """In percent of a full share."""
    named = {"half": 50, "½": 50, "1/2": 50, "0.5": 50, "quarter": 25, "1/4": 25, "full": 100}
    plain = text.casefold().removesuffix("share").strip()
    if plain in named:
        return named[plain]
    if plain in ("1", "2", "3"):
        raise Refusal("It could be shares or percent: write 100% for a full share.")
    return between(0, 1000)(text)


def experience_rate(text: str) -> int:
    if (rate := share(text)) > HIGHEST_RATE:
        raise Refusal(f"It is more than {HIGHEST_RATE}%.")
    return rate


def with_coin(text: str, coinage: Coinage, coin: str) -> str:
    """A bare number takes the coin that its header names, or the GM."""
    if not re.fullmatch(r"[\d., ]+", text) or len(coinage.coins) == 1 or not text.strip("0., "):
        return text
    if not coin:
        raise Unsaid("coin", "It names no coin.")
    return f"{text} {coin}"


@lru_cache(maxsize=1024)
def wage(text: str, coinage: Coinage, calendar: Calendar, coin: str, per: str) -> Wage | None:
    """None for the likes of 'Negotiated'."""
    plain = re.sub(r"\(((?:per|an?|/) ?\w+|\w+ly)\)", r" \1", text.casefold())
    plain = " ".join(re.sub(r"\([^()]*\)|\bor more\b|[+*](?=/| per| a |$)", " ", plain).split())
    if not re.search(r"\d", plain):
        return None
    period = PERIOD.search(plain)
    amount = with_coin(plain[: period.start() if period else None].strip(), coinage, coin)
    if not coinage.parse(amount):
        return Wage()
    if not (period or per):
        raise Unsaid("per", "It does not say how often it is paid.")
    per = per if PERIOD.search(f" {per}") else f"a {per}"
    return parse_wage(f"{amount} {period[0] if period else per}", coinage, calendar, days=None)
