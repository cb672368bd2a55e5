from collections.abc import Sequence
from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..models import Bond, Kind
from ..rules.treatment import TREATMENTS, UPSETS, Shift, treatment_on
from .history import happening, openly


def record_treatment(
    entry: OpenEntry, *, bonds: Sequence[Bond], shift: Shift, what: str = "", secret: bool = False
) -> None:
    if not bonds:
        raise Refusal("Nobody is with the party. Tick those who were there.")
    for bond in bonds:
        treat(entry, bond, shift, what=what, secret=secret)
    entry.say(f"{listed(list(map(str, bonds)))}: {describe(shift).lower()}{what and f' ({what})'}.")


def treat(
    entry: OpenEntry, bond: Bond, shift: Shift, *, what: str = "", secret: bool = False
) -> None:
    treatment = TREATMENTS[shift.treatment]
    # Setting or lifting a line is the GM's bookkeeping: nothing happened for a player to see.
    unseen = secret or treatment.is_circumstance or shift.how != "step"
    tone = "plain" if shift.how == "lift" else "good" if treatment.is_welcome else "poor"
    words = openly(describe(shift), what, secret=unseen)
    with happening(entry, bond, Kind.TREATMENT, tone=tone, facts={"shift": shift}, **words):
        entry.touch(bond)  # even at the end of its range, it rests on those before it
        set_line(entry, bond, treatment.line, shift.applied_to(bond.lines.get(treatment.line, 0)))
        if treatment.key in UPSETS and shift.how != "lift":
            upset(entry, bond, treatment.key)
        if treatment.fades and treatment.line in bond.lines:
            entry.change(bond, line_days=bond.line_days | {treatment.line: entry.campaign.day})


def upset(entry: OpenEntry, bond: Bond, cause: str) -> None:
    entry.change(bond, upset=cause, upset_until=entry.campaign.week_end)


def fade(entry: OpenEntry, bond: Bond, *, every: int) -> None:
    """Move each line one step toward zero for `every` days that it has gone without an event."""
    for line, since in bond.line_days.items():
        if steps := (entry.campaign.day - since) // every:
            shift = Shift(treatment_on(line, bond.lines[line]).key, "fade", steps)
            with happening(
                entry, bond, Kind.STANDING, title=describe(shift), facts={"shift": shift}
            ):
                entry.change(bond, line_days=bond.line_days | {line: since + steps * every})
                set_line(entry, bond, line, shift.applied_to(bond.lines[line]))


def set_line(entry: OpenEntry, bond: Bond, line: str, value: int) -> None:
    lines = {key: held for key, held in (bond.lines | {line: value}).items() if held}
    line_days = {key: day for key, day in bond.line_days.items() if key in lines}
    entry.change(bond, lines=lines, line_days=line_days)


def adjust_standing(entry: OpenEntry, *, bond: Bond, **inputs: Any) -> None:
    """Change the GM's own modifiers and switches."""
    if any(getattr(bond, name) != value for name, value in inputs.items()):
        with happening(entry, bond, Kind.STANDING, title="Adjusted by the GM"):
            entry.change(bond, **inputs)
        entry.say(f"{bond}’s standing with {bond.character} was adjusted.")


def describe(shift: Shift) -> str:
    label = TREATMENTS[shift.treatment].label
    return {"lift": f"{label}, lifted", "fade": f"{label}, fading"}.get(shift.how, label)
