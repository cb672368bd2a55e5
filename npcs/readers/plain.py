"""From bytes to text and JSON, within the limits that every reader shares."""

import json
import re
import unicodedata
from typing import Any, NoReturn

from charset_normalizer import from_bytes

from campaign.core.rules.refusal import Refusal

MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 20, 60
MOST_ROWS, MOST_COLUMNS, DEEPEST = 50_000, 250, 100
TOO_MANY_ROWS = f"An import takes at most {MOST_ROWS:,} rows. Split it up."
TOO_MANY_COLUMNS = f"A table has at most {MOST_COLUMNS} columns."
TOO_DEEP = f"The JSON nests more than {DEEPEST} levels deep."
# Controls, the halves of broken characters, and the invisible marks that copying leaves behind.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")
# A spreadsheet would run a cell that starts like this. An apostrophe in front keeps it text.
FORMULA = re.compile(r"'*\s*[=+\-@]")


def decode(data: bytes) -> str:
    # Left to choose among all encodings, it misreads many a short Windows file.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if best is None or "\0" in str(best).rstrip("\0"):
        raise Refusal("This is not text, CSV, XLSX or JSON.")
    return printable(str(best))


def printable(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", lines))


def load_json(text: str | bytes) -> Any:
    raw = text.encode() if isinstance(text, str) else text
    # An empty list is two bytes in a file and thirty times that in memory.
    if raw.count(b"[") + raw.count(b"{") > max(500_000, len(raw) // 10):
        raise Refusal("The JSON holds little but brackets.")
    try:
        document = json.loads(text, parse_constant=_not_a_number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise Refusal(f"The JSON is broken or cut short at line {error.lineno}: {cause}.") from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except UnicodeDecodeError:
        raise Refusal("This is not a JSON file.") from None
    except ValueError:
        raise Refusal("The JSON holds something that is not a usable number.") from None
    level = [document]
    for _ in range(DEEPEST + 1):
        level = [each for each in level if type(each) in (dict, list)]
        if not level:
            return document
        level = [v for each in level for v in (each.values() if type(each) is dict else each)]
    raise Refusal(TOO_DEEP)


def _not_a_number(text: str) -> NoReturn:
    raise ValueError(text)
