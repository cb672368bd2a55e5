"""A sheet as an employer's player reads it."""

import re
from typing import NamedTuple

# A clause such as "ML 8" or "Loyalty 60%", which a GM may type into any text or list.
GMS_OWN = re.compile(r"(?:^|[,;.\n])\s*(?:ML|AL|(?i:morale|loyalty|alignment))\b[^,;.\n]*")


class ShownLine(NamedTuple):
    label: str
    text: str
    in_short: bool  # whether lists and fights show it too


def shown(label: str, *values: object, in_short: bool = False) -> ShownLine:
    """Blank values are left out."""
    texts = (GMS_OWN.sub("", str(value)).lstrip(",;.\n ") for value in values if value is not None)
    return ShownLine(label, ", ".join(filter(None, texts)), in_short)
