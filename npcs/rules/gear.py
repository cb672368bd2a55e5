"""Reading gear as people type it: 6 torches, rope, potion of healing (lent)."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from campaign.core.rules.money import Coinage
from campaign.core.rules.refusal import Refusal

from .load import MOST_WEIGHT, PARTS, Unit

LONGEST_NAME, LONGEST_NOTE = 200, 500
MOST_PIECES, MOST_TURNS, MOST_LINES = 1_000_000, 10_000, 100
TORCH_TURNS, OIL_TURNS = 6, 24

_ONE_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_ONE_TO_TWELVE.split(), 1)}
NUMBERS |= {"a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
NUMBERS |= {"a dozen": 12, "half a dozen": 6}
DIGITS = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
WORDS = "|".join(sorted(NUMBERS, key=len, reverse=True))
# The number in "10 ft pole" or "two handed sword" counts nothing.
MEASURE = r"(?:ft|foot|feet|inch|yards?|m|metres?|meters?|lbs?|gallon|days?|weeks?|handed)\b"
COUNT_FIRST = re.compile(
    rf"(?P<count>{DIGITS}|{WORDS})(?: ?×|(?<=[0-9]) ?x | (?!{MEASURE}))(?P<name>.+)", re.I | re.A
)
COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: x| ?×|:) ?(?P<count>{DIGITS})", re.I)
BRACKETS = re.compile(r"\(([^()]*)\)")
# A comma parts two things, unless it stands in a number such as 1,000.
BREAK = r"[;\n]|(?<![0-9]),|,(?![0-9]{3}\b)"
BARE_WORTH = re.compile(r" (worth [0-9][^()]*)(?=\(|$)", re.I)
SECRET = re.compile(
    r"\b(?:[gd]m(?:['’]s)?(?: only| notes?| secret)?|secret|hidden|notes?)(?: ?:| [-–—] )", re.I
)
BARE_SECRET = re.compile(r"\bsecret (?=\w)", re.I)  # only inside brackets
AMOUNT = re.compile(r"£ ?[0-9][0-9,.]*|\b[0-9][0-9,.]* ?[a-z]+\b", re.I)
SQUARE_AS_ROUND = str.maketrans("[]", "()")
LENT = re.compile(r"(?:lent|loaned|on loan)(?: to \S+)?(?: (?:by|from) (.+))?", re.I)
PLURAL = re.compile(r"[^(]*?[^s]s(?: of | \(|$)")
TORCH = re.compile(r"(?:.* )?torch(?:es)?", re.I)
OIL = re.compile(r"(?:(?:flask|pint)s? of )?(?:lamp |lantern )?oil(?: flasks?)?", re.I)


@dataclass(frozen=True)
class Typed:
    """One line of gear. Its weight, value and light are those of each piece."""

    name: str
    quantity: int = 1
    weight: int | None = None
    value: int | None = None
    light: int | None = None
    note: str = ""
    is_lent: bool | None = None  # None if the text does not say
    lender: str = ""


def counted_as(name: str, quantity: int) -> str:
    """The name stays as it was typed, so the count follows it and needs no plural. The last
    of some torches is counted too."""
    return name if quantity == 1 and not PLURAL.match(name) else f"{name} ×{quantity:,}"


@dataclass(frozen=True)
class GearReader:
    coinage: Coinage
    unit: Unit
    torch_turns: int = TORCH_TURNS
    oil_turns: int = OIL_TURNS

    def read(self, text: str) -> list[Typed]:
        if not (lines := _lines(text.translate(SQUARE_AS_ROUND))):
            raise Refusal("Name at least one thing.")
        if len(lines) > MOST_LINES:
            raise Refusal(f"Add at most {MOST_LINES} things at a time.")
        return [_checked(self._read_line(line), line) for line in lines]

    def _read_line(self, line: str) -> Typed:
        line = BARE_WORTH.sub(r" (\1) ", line)
        name = " ".join(BRACKETS.sub(" ", line).split()).rstrip(".")
        self._refuse_in_name(name)
        typed = Typed(name)
        if found := COUNT_FIRST.fullmatch(name) or COUNT_LAST.fullmatch(name):
            typed = Typed(found["name"].strip(), _count(found["count"]))
        if not typed.name:
            raise Refusal(f"“{line}” needs a name before its brackets.")
        if typed.quantity > 1 and " and " in typed.name.lower():
            raise Refusal(f"“{name[:60]}” may be two things. Part them with a comma, or write &.")
        typed = replace(typed, light=self._light_of(typed.name))
        unread = []
        for inside in BRACKETS.findall(line):
            details, *secret = SECRET.split(BARE_SECRET.sub("secret: ", inside), maxsplit=1)
            typed = replace(typed, note=" ".join([typed.note, *map(str.strip, secret)]).strip())
            for detail in _lines(details):
                if detailed := self._with_detail(typed, detail):
                    typed = detailed
                else:
                    self._refuse_in_name(detail)
                    unread.append(detail)
        return replace(typed, name=f"{typed.name} ({', '.join(unread)})") if unread else typed

    def _refuse_in_name(self, text: str) -> None:
        """Players read a name, so it takes nothing that looks like a secret or a price."""
        quoted = f"“{text[:60]}”"
        if SECRET.search(text):
            raise Refusal(f"Players would read {quoted}. Write it like: ring (secret: cursed).")
        if any(self._value(amount) is not None for amount in AMOUNT.findall(text)):
            price = self.coinage.format(50)
            raise Refusal(f"{quoted} holds a price. Give that of one piece, like: ruby ({price}).")
        if LENT.fullmatch(text):
            raise Refusal(f"Put {quoted} in brackets, after the thing that is lent.")

    def _light_of(self, name: str) -> int | None:
        if TORCH.fullmatch(name):
            return self.torch_turns
        return self.oil_turns if OIL.fullmatch(name) else None

    def _with_detail(self, typed: Typed, detail: str) -> Typed | None:
        text = re.sub(r" ea(?:ch)?$", "", detail.lower().rstrip("."))
        if text in ("own", "their own", "given"):
            return replace(typed, is_lent=False)
        if found := LENT.fullmatch(detail):
            return replace(typed, is_lent=True, lender=found[1] or "")
        if typed.quantity == 1 and (found := re.fullmatch(rf"[x×]? ?({DIGITS})", text)):
            return replace(typed, quantity=_count(found[1]))
        if found := re.fullmatch(rf"({DIGITS}) turns?", text):
            return replace(typed, light=_count(found[1]))
        if (value := self._value(text)) is not None:
            return replace(typed, value=value)
        if (weight := self._weight(text)) is not None:
            return replace(typed, weight=weight)
        return None

    def _value(self, text: str) -> int | None:
        text = re.sub(r"^value(?:d at|:)? ", "worth ", text)
        if text.startswith("worth "):  # refused if unreadable, or players would see it in the name
            try:
                return self.coinage.parse(text.removeprefix("worth "))
            except Refusal as refusal:
                raise Refusal(f"“{text[:60]}” is no price. {refusal}") from None
        if re.search(r"[^-+0-9., ]", text):  # a bare number, such as a sword's +1, is no price
            with suppress(Refusal):
                return self.coinage.parse(text)
        return None

    def _weight(self, text: str) -> int | None:
        found = re.fullmatch(rf"(weighs )?((?:{DIGITS})(?:\.[0-9]{{1,2}})?) ?([a-z]*)", text)
        names = (self.unit.one, self.unit.many, *self.unit.short)
        if found and (found[3] in names or (found[1] and not found[3])):
            return int(Decimal(found[2].replace(",", "")) * PARTS)
        return None


def _lines(text: str) -> list[str]:
    """Split at each break that is not inside brackets."""
    lines, depth = [""], 0
    for piece in re.split(rf"([()]|{BREAK})", text):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if depth not in (0, 1):
            break
        if piece in (",", ";", "\n") and not depth:
            lines.append("")
        else:
            lines[-1] += piece
    if depth:
        raise Refusal(f"The brackets after “{lines[-1].strip()[:60]}” do not pair up.")
    tidied = (" ".join(line.split()).removeprefix("and ") for line in lines)
    return list(filter(None, tidied))


def _count(text: str) -> int:
    return NUMBERS.get(text.casefold()) or int(text.replace(",", ""))


def _checked(typed: Typed, line: str) -> Typed:
    limits = {
        f"a quantity from 1 to {MOST_PIECES:,}": 1 <= typed.quantity <= MOST_PIECES,
        f"a name of at most {LONGEST_NAME} characters": len(typed.name) <= LONGEST_NAME,
        f"a note of at most {LONGEST_NOTE} characters": len(typed.note) <= LONGEST_NOTE,
        f"at most {MOST_TURNS:,} turns of light": (typed.light or 0) <= MOST_TURNS,
        f"a weight of at most {MOST_WEIGHT:,}": (typed.weight or 0) <= MOST_WEIGHT * PARTS,
    }
    if broken := next((limit for limit, holds in limits.items() if not holds), ""):
        raise Refusal(f"“{line[:60]}” needs {broken}.")
    return typed
