"""Matching the name of a creature, whether it is written in the singular or the plural."""

import re
from enum import IntEnum

from .text import fold

# A plural's ending and its singular's. The first that fits is the likeliest.
ENDINGS = (
    ("children", "child"), ("people", "person"), ("mice", "mouse"), ("lice", "louse"),
    ("geese", "goose"), ("teeth", "tooth"), ("feet", "foot"), ("oxen", "ox"), ("men", "man"),
    ("lves", "lf"), ("rves", "rf"), ("ieves", "ief"), ("wives", "wife"), ("knives", "knife"),
    ("zombies", "zombie"), ("pixies", "pixie"), ("nixies", "nixie"), ("ies", "y"),
    ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("heroes", "hero"), ("s", ""),
)  # fmt: skip
# These help to find a name, but are too doubtful to make one by.
RARE_ENDINGS = (
    ("es", ""), ("ves", "f"), ("i", "us"), ("ae", "a"), ("pes", "ps"), ("ices", "ex"),
    ("im", ""), ("a", "on"), ("a", "um"),
)  # fmt: skip
SHORTEST_STEM = 2
WORD = re.compile(r"[^\W_]+")


class Fit(IntEnum):
    """How well a name answers to what was typed, the best first."""

    SAME = 0
    INFLECTED = 1  # the same words, but for number and order
    WHOLE_WORDS = 2
    BEGUN = 3
    NONE = 4


def name_words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def forms_of(word: str) -> set[str]:
    """The word, and each singular that it might be the plural of."""
    stems = (
        word.removesuffix(plural) + single
        for plural, single in ENDINGS + RARE_ENDINGS
        if word.endswith(plural)
    )
    return {word, *(stem for stem in stems if len(stem) >= SHORTEST_STEM)}


def fit(typed: str, name: str) -> Fit:
    wanted, words = name_words(typed), name_words(name)
    if not wanted:
        return Fit.NONE
    if wanted == words:
        return Fit.SAME
    forms = {form for word in words for form in forms_of(word)}
    partial = [word for word in wanted if not forms_of(word) & forms]
    if not partial:
        return Fit.INFLECTED if len(wanted) == len(words) else Fit.WHOLE_WORDS
    is_begun = all(any(word.startswith(start) for word in words) for start in partial)
    return Fit.BEGUN if is_begun else Fit.NONE


def singular(name: str) -> str:
    """A fair guess: 'dire wolves' gives 'dire wolf', and 'Men-at-arms' 'Man-at-arms'."""
    head, *rest = re.split(r"([ -](?:of|at|in|with|from|on)[ -])", name, maxsplit=1)
    if head.lower().endswith(("ss", "us")):
        return name
    for plural, single in ENDINGS:
        if head.lower().endswith(plural) and len(head + single) - len(plural) >= SHORTEST_STEM:
            stem, ending = head[: -len(plural)], head[-len(plural) :]
            return "".join([stem, single.capitalize() if ending[0].isupper() else single, *rest])
    return name
