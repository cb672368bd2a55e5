"""Names and lists as people type them."""

import re
import unicodedata
from collections.abc import Container
from itertools import count, islice

from campaign.core.rules.checks import Terms
from campaign.core.rules.notation import DASHES
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed

MOST_ENTRIES = 60
LONGEST_STEM = 94  # of a name, to leave room for its number
# Letters and marks that Unicode does not take apart by itself.
PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | {"’": "'", "\u2018": "'", "\0": " "}
)
NAME_AND_NUMBER = re.compile(
    r"(\d*[^\W\d].*?)(?: - |[ :=(\[]*)((?<![\d.])[+-]?\d{1,9}) ?(?:%|points?)?[)\]]?\.?"
)


def fold(text: str) -> str:
    """Without case, accents or odd spacing, for searching, sorting and comparing."""
    if text.isascii():
        return " ".join(text.lower().replace("\0", " ").split())
    letters = unicodedata.normalize("NFKD", text).casefold().translate(PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def sorting_key(name: str) -> str:
    """Folded, and padded so that Goblin 9 comes before Goblin 10."""
    return re.sub(r"\d+$", lambda number: number[0].zfill(6), fold(name))


def worked(terms: Terms) -> str:
    """How a number comes about: 'Base +12, Finesse −1'."""
    return ", ".join(f"{label} {signed(value)}" for label, value in terms)


def free_names(name: str, copies: int, taken: Container[str]) -> list[str]:
    """A batch, or one whose name is taken, gets the next numbers."""
    if copies == 1 and name not in taken:
        return [name]
    numbered = (f"{name[:LONGEST_STEM]} {number}" for number in count(2 if name in taken else 1))
    return list(islice((each for each in numbered if each not in taken), copies))


def name_and_number(text: str, wanted: str) -> tuple[str, int]:
    """Read 'Stealth 2', 'Wits: -1' or 'Bite (40%)'. `wanted` ends the message of a refusal."""
    found = NAME_AND_NUMBER.fullmatch(text.translate(DASHES))
    if not found:
        raise Refusal(f"“{text}” needs a name and {wanted}.")
    if re.search(r"(?<!\S)[+-]?\d+%?(?!\S)", found[1]):
        raise Refusal(f"“{text}” has two numbers. Put a comma between two things.")
    return found[1], int(found[2])


def entries(text: str) -> list[str]:
    """Split at line ends, and at commas and semicolons outside brackets and numbers."""
    parts = re.split(r"[\r\n]|(?:;|,(?!\d{3}\b)|(?<!\d),)(?![^(\[\n]*[)\]])", text)
    found = [entry for part in parts if (entry := " ".join(part.split()).lstrip("•* "))]
    if len(found) > MOST_ENTRIES:
        raise Refusal(f"List at most {MOST_ENTRIES}.")
    return found
