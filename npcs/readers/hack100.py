"""Hack100 stat blocks: 'Name [20%]: description', then labelled lines."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from campaign.core.rules.refusal import Refusal

from ..rules.sheets.hack100 import ABILITIES, HIGHEST, Hack100Sheet, Item, Rating
from ..rules.text import entries, fold
from .drafts import Found
from .lines import TextLine

TITLE = re.compile(r"([^:;\[\]|\t]{1,100}?) ?\[(\d{1,3}) ?%\](?: ?[:–—-] ?(.*)|\.?)")
LABELS = {
    "background": "goal", "motivation": "goal", "abilities": "ratings", "specialisms": "ratings",
    "specialism": "ratings", "powers": "ratings", "innate": "innate", "health": "hit_points",
    "movement": "movement", "move": "movement", "equipment": "equipment", "notes": "notes",
}  # fmt: skip
LABEL = re.compile(rf"({'|'.join(LABELS)})\b[\w &/]{{0,30}}: ?(.*)", re.IGNORECASE)
ABILITY_NAMES = {fold(name).replace("-", " "): name for name in ABILITIES}


def find_hack100(text: str, lines: Sequence[TextLine]) -> list[Found]:
    raw = text.split("\n")
    starts = [index for index, line in enumerate(lines) if TITLE.fullmatch(line.text)]
    found = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        pasted = raw[lines[start].number - 1 : lines[end].number - 1 if end < len(lines) else None]
        found.append(_read(lines[start:end], "\n".join(pasted).strip()))
    return found


def _read(lines: Sequence[TextLine], pasted: str) -> Found:
    title = TITLE.fullmatch(lines[0].text)
    assert title
    key, parts = "description", {"description": [title[3] or ""]}
    for above, line in pairwise(lines):
        if label := LABEL.match(" ".join(line.text.split())):
            key = LABELS[label[1].casefold()]
            parts.setdefault(key, []).append(f"\n{label[2]}")
        elif line.number == above.number + 1 and not re.match(r"[\w &]{1,30}:", line.text):
            parts[key].append(line.text)  # wrapped
        else:
            parts.setdefault(key := "notes", [])
    said = {key: " ".join(texts).strip() for key, texts in parts.items()}
    texts = {key: said.get(key, "") for key in ("description", "goal", "hit_points")}
    texts["name"] = title[1].strip()
    remarks: list[str] = []
    try:
        stats = _sheet(int(title[2]), said, remarks)
    except Refusal as refusal:
        return Found(lines[0].number, texts, [pasted], Hack100Sheet.key, fault=str(refusal))
    health = str(stats.max_health)
    texts["hit_points"] = texts["hit_points"] or health
    if re.split(r"\D", texts["hit_points"])[0] != health:
        remarks.append(f"Its Toughness and Willpower give Health {health}, which the sheet uses.")
    return Found(lines[0].number, texts, [pasted], stats.key, tuple(remarks), stats=stats)


def _sheet(base: int, said: dict[str, str], remarks: list[str]) -> Hack100Sheet:
    if base > HIGHEST:
        raise Refusal(f"A base is at most {HIGHEST}%.")
    abilities, specialisms, items = [], [], []
    for key in ("ratings", "equipment"):
        for text in entries(said.get(key, "")[:5000]):
            try:
                if key == "equipment":
                    items.append(Item.parse(text[:200].removesuffix(".")))
                elif ability := _ability(text):
                    abilities.append(ability)
                elif fold(text).strip("-–—.") not in ("", "none"):
                    specialisms.append(Rating.parse(text[:200]))
            except Refusal as refusal:
                remarks.append(f"{refusal} It is kept in the notes.")
    innate = " ".join(said.get("innate", "").split())[:500]
    sheet = Hack100Sheet(base, tuple(abilities), tuple(specialisms), innate, equipment=tuple(items))
    movement = re.match(r"\d{1,3}\b", said.get("movement", ""))
    return replace(sheet, movement=int(movement[0])) if movement else sheet


def _ability(text: str) -> Rating | None:
    found = re.match(r"([a-z -]+?)[ :(\[]+(\d{1,3})\b", fold(text[:200]))
    name = found and ABILITY_NAMES.get(found[1].replace("-", " ").strip())
    return Rating(name, min(int(found[2]), HIGHEST)) if found and name else None
