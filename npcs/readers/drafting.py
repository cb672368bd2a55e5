"""From a file's words to values. What cannot be read is kept in the notes, with a remark, unless
a hireling's pay depends on it: then the row is bad."""

import re
from typing import Any

from campaign.core.rules.refusal import Refusal

from ..rules.experience import has_class
from ..rules.levels import ADVANCEMENTS
from ..rules.sheets.base import Sheet
from ..rules.sheets.statline import D20Sheet, OldSchoolSheet
from . import values
from .drafts import Draft, Found, Setting
from .fields import EARNED, FIELDS, NOTES, SCORES, SERVICE, STATS

NEEDED_FOR_PAY = {"wage", "headcount", "paid_through", "days_unpaid", "arrears", "advance"}
PLAIN_NUMBER = re.compile(r"[+−-]?[\d.,]+(?:%| ?\[[+−-]?\d+\])?")


def draft_of(found: Found, source: str, setting: Setting) -> Draft:
    draft = Draft(source, found.line, remarks=list(found.remarks), fault=found.fault)
    texts = {
        key: text
        for key, text in found.texts.items()
        if text.casefold() not in values.BLANKS or (key == "name" and text.istitle())
    }
    kept = []
    for key, text in texts.items():
        if key == "notes" or key not in FIELDS:  # the others are units from a header
            continue
        if key in EARNED and not _earns_experience(texts, setting):
            kept.append(f"{FIELDS[key].label}: {text}")
            continue
        try:
            value = _read(key, text, texts, setting)
        except Refusal as refusal:
            value = None
            _complain(draft, key, text, refusal, hired="employer" in texts)
        if value is not None:
            draft.values[key] = value
        # A stat block is kept whole, so only a table's cells need saving one by one.
        if not found.sheet and not _is_used_up(key, text, value, texts, setting):
            kept.append(f"{FIELDS[key].label}: {text}")
    if "name" not in texts:
        draft.fault = draft.fault or "It has no name."
    if "descending" in draft.values:
        draft.values.setdefault("armour_class", draft.values["descending"])
    notes = "\n".join(filter(None, [texts.get("notes"), *kept, *found.notes]))
    if len(notes) > NOTES.longest:
        draft.remarks.append(f"Only the first {NOTES.longest:,} characters of its notes are kept.")
    draft.values["notes"] = notes[: NOTES.longest]
    draft.stats = found.stats or _stat_line(draft.values, found.sheet or setting.sheet)
    return draft


def _earns_experience(texts: dict[str, str], setting: Setting) -> bool:
    """Beside a monster, XP is what it is worth to those who overcome it."""
    is_a_person = has_class(texts.get("calling", "")) or "employer" in texts
    return is_a_person and setting.sheet in ADVANCEMENTS


def _read(key: str, text: str, texts: dict[str, str], setting: Setting) -> object:
    field = FIELDS[key]
    if field.read:
        return field.read(text[: field.longest])
    if key != "description":
        text = " ".join(text.split())
    if len(text) > field.longest:
        raise Refusal(f"It is longer than {field.longest:,} characters.")
    if key in ("wage", "normal_wage", "arrears", "advance"):
        coin = (texts.get(f"{key} coin") or texts.get("coin") or setting.coin)[:30]
        if key in ("arrears", "advance"):
            return setting.coinage.parse(values.with_coin(text, setting.coinage, coin))
        per = (texts.get(f"{key} per") or texts.get("per") or setting.per)[:30].casefold()
        return values.wage(text, setting.coinage, setting.calendar, coin, per)
    if key in ("hired", "paid_through"):
        return setting.calendar.parse(text, today=setting.today)
    if key == "tags":
        tags = ", ".join(filter(None, map(str.strip, re.split("[,;]", text))))
        return tags if len(tags) <= field.longest else None
    return text


def _complain(draft: Draft, key: str, text: str, refusal: Refusal, *, hired: bool) -> None:
    shown = text if len(text) <= 40 else f"{text[:40]}…"
    cause = f"{FIELDS[key].label} “{' '.join(shown.split())}”: {refusal}"
    if isinstance(refusal, values.Unsaid):
        draft.asks = draft.asks or refusal.what
    if key in ("name", "employer") or (hired and key in NEEDED_FOR_PAY):
        draft.fault = draft.fault or cause
    else:
        draft.remarks.append(f"{cause} It is kept in the notes.")


def _is_used_up(
    key: str, text: str, value: object, texts: dict[str, str], setting: Setting
) -> bool:
    """Whether the NPC will show all that this cell says."""
    if value is None or (key in SERVICE and "employer" not in texts):
        return False
    if key in SCORES and key not in setting.scores:
        return False
    if FIELDS[key].read and type(value) is int and key != "rank":
        return bool(PLAIN_NUMBER.fullmatch(text))
    return not (key == "wage" and re.search(r"[(+*]|or more", text))


def _stat_line(given: dict[str, Any], sheet: str) -> Sheet | None:
    stats = {key: given[key] for key in STATS if key in given and key != "descending"}
    if not stats:
        return None
    stats["morale_score"] = given.get("morale_score")
    if "to_hit" in stats or (sheet == OldSchoolSheet.key and "initiative" not in stats):
        stats.pop("initiative", None)
        return OldSchoolSheet(**stats)
    return D20Sheet(**stats)
