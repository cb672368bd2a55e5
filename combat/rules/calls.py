"""Calling for foes as a GM would say it: '6 gnolls', 'gnoll x6', 'six gnolls', '2d4 wolves'."""

import re
from typing import NamedTuple

from campaign.core.rules.notation import DASHES, Notation, parse_notation

UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = (
    "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen",
    "eighteen", "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
IN_WORDS = {
    **{word: number for number, word in enumerate(UNITS + TEENS, 1)},
    **{
        f"{ten} {unit}".strip(): 10 * tens + units
        for tens, ten in enumerate(TENS, 2)
        for units, unit in enumerate(("", *UNITS))
    },
    **{f"{unit} dozen": 12 * number for number, unit in enumerate(UNITS, 1)},
    **{f"{unit} hundred": 100 * number for number, unit in enumerate(UNITS, 1)},
    "a": 1,
    "an": 1,
    "half a dozen": 6,
    "a dozen": 12,
    "dozen": 12,
    "a hundred": 100,
}
_WORDS = "|".join(word.replace(" ", "[ -]") for word in sorted(IN_WORDS, key=len, reverse=True))
_DICE = r"[0-9]*d[0-9]+(?: ?[-+−–] ?(?:[0-9]*d)?[0-9]+)*"
_COUNT = rf"(?P<count>{_DICE}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|-?[0-9]+|{_WORDS})"
COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?x | ?[×*] ?| |$)(?P<name>.*)", re.IGNORECASE)
COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: x| ?[×*]) ?{_COUNT}", re.IGNORECASE)


class Call(NamedTuple):
    name: str
    number: Notation | None = None


def read_call(text: str) -> Call:
    text = " ".join(text.split())
    found = COUNT_LAST.fullmatch(text) or COUNT_FIRST.fullmatch(text)
    if not found or (found["count"].isalpha() and not found["name"]):  # 'An' may begin a name
        return Call(text)
    count = found["count"].casefold().translate(DASHES)
    in_figures = IN_WORDS.get(count.replace("-", " "), count.replace(",", ""))
    return Call(found["name"], parse_notation(str(in_figures)))
