"""A sheet and an encounter each change someone's state. Neither may wipe out the other's change."""

from collections import Counter

COUNTS = ("damage", "chakra", "standing")


def carried_over(name: str, before: object, after: object, onto: object) -> object:
    """Make the change from `before` to `after` again, starting from `onto`."""
    if after == before:
        return onto
    if isinstance(before, list) and isinstance(after, list) and isinstance(onto, list):
        lost, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
        held = [*(Counter(onto) - lost).elements(), *gained.elements()]
        # Two wounds may be alike, but a condition is held only once.
        return list(dict.fromkeys(held)) if name == "conditions" else held
    if isinstance(before, int) and isinstance(after, int) and isinstance(onto, int):
        return max(onto + after - before, 0) if name in COUNTS else after
    return after
