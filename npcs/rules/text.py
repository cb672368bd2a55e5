"""Names and lists as people type them."""

import re
import unicodedata

from campaign.core.rules.notation import DASHES
from campaign.core.rules.refusal import Refusal

MOST_ENTRIES = 60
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
