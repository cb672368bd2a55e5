"""A sheet and an encounter each change someone's state. Neither may wipe out the other's change."""

from collections import Counter
from typing import Any

COUNTS = ("damage", "chakra", "standing")


def carried_over(name: str, before: Any, after: Any, onto: Any) -> Any:
    """Make the change from `before` to `after` again, starting from `onto`."""
    if after == before:
        return onto
    if name == "conditions":
        return list(dict.fromkeys(carried_over("wounds", before, after, onto)))
    if name == "wounds":
        lost, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
        return [*(Counter(onto) - lost).elements(), *gained.elements()]
    if name in COUNTS and None not in (before, after, onto):
        return max(onto + after - before, 0)
    return after
