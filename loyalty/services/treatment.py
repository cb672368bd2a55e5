from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed, signed
from campaign.core.services.changes import fields_in_words, what_changed

from ..models import Bond, EventKind
from ..rules.treatment import LIFTS, TREATMENTS, UPSETS, Shift, shifts_for, treatment_on
from ..standing import facts_of, rules_of
from .adjustments import OwnModifier, set_modifiers
from .history import happening, openly


def record_treatment(
    entry: OpenEntry, *, bonds: Sequence[Bond], shift: Shift, what: str = "", secret: bool = False
) -> None:
    if not bonds:
        raise Refusal("Nobody is with the party. Tick those who were there.")
    for bond in bonds:
        treat(entry, bond, shift, what=what, secret=secret)
    one_employer = len({bond.character_id for bond in bonds}) == 1 and all(
        bond.is_serving for bond in bonds
    )
    names = [str(bond) if one_employer else f"{bond} (toward {bond.character})" for bond in bonds]
    entry.say(
        EntryKind.TREATMENT,
        f"{listed(names)}: {describe(shift).lower()}{what and f' ({what})'}.",
        *bonds,
    )


def treat(
    entry: OpenEntry, bond: Bond, shift: Shift, *, what: str = "", secret: bool = False
) -> None:
    treatment = TREATMENTS[shift.treatment]
    *groundwork, shift = shifts_on(entry.campaign, bond, shift)
    for figure in groundwork:
        title = f"{treatment.label}, taken from the sheets"
        with happening(entry, bond, EventKind.STANDING, title=title, line_shift=figure):
            set_line(entry, bond, treatment.line, figure.applied_to(0))
    # Setting or lifting a line is the GM's bookkeeping: nothing happened for a player to see.
    unseen = secret or treatment.is_circumstance or shift.how != "step"
    tone = "plain" if shift.how in LIFTS else "good" if treatment.is_welcome else "poor"
    words = openly(describe(shift), what, secret=unseen)
    with happening(entry, bond, EventKind.TREATMENT, tone=tone, line_shift=shift, **words):
        entry.depend_on(bond)  # even at the end of its range, it rests on those before it
        set_line(entry, bond, treatment.line, shift.applied_to(bond.lines.get(treatment.line, 0)))
        if treatment.key in UPSETS and shift.how not in LIFTS:
            upset(entry, bond, treatment.key)
        if treatment.fades and treatment.line in bond.lines:
            entry.change(bond, line_days=bond.line_days | {treatment.line: entry.campaign.day})


def shifts_on(campaign: Campaign, bond: Bond, asked: Shift) -> list[Shift]:
    return shifts_for(asked, bond.lines, supplied_lines(campaign, bond))


def supplied_lines(campaign: Campaign, bond: Bond) -> dict[str, int]:
    return rules_of(campaign).supplied_lines(facts_of(campaign, bond))


def upset(entry: OpenEntry, bond: Bond, cause: str) -> None:
    entry.change(bond, upset=cause, upset_until=entry.campaign.week_end)


def fade(entry: OpenEntry, bond: Bond, *, every: int, as_of: int | None = None) -> None:
    """Move each line one step toward zero for `every` days that it has gone without an event."""
    day = entry.campaign.day if as_of is None else as_of
    for line, since in bond.line_days.items():
        if (steps := (day - since) // every) > 0:
            shift = Shift(treatment_on(line, bond.lines[line]).key, "fade", steps)
            with happening(
                entry, bond, EventKind.STANDING, title=describe(shift), line_shift=shift
            ):
                entry.change(bond, line_days=bond.line_days | {line: since + steps * every})
                set_line(entry, bond, line, shift.applied_to(bond.lines[line]))


def set_line(entry: OpenEntry, bond: Bond, line: str, value: int) -> None:
    lines = {key: held for key, held in (bond.lines | {line: value}).items() if held}
    line_days = {key: day for key, day in bond.line_days.items() if key in lines}
    entry.change(bond, lines=lines, line_days=line_days)


def adjust_standing(
    entry: OpenEntry,
    *,
    bond: Bond,
    modifiers: Sequence[OwnModifier],
    charisma_cows: bool | None = None,
) -> None:
    """Change the GM's own modifiers and, if it is given, the switch."""

    def in_words() -> dict[str, str]:
        own = ", ".join(f"{signed(value)} {label} ({key})" for key, label, value in bond.modifiers)
        return {"modifiers": own} | fields_in_words(bond, ["charisma_cows"])

    cows = bond.charisma_cows if charisma_cows is None else charisma_cows
    # Stored modifiers come back from JSON as lists.
    same_modifiers = list(map(tuple, bond.modifiers)) == list(map(tuple, modifiers))
    if same_modifiers and cows == bond.charisma_cows:
        return
    before = in_words()
    with happening(entry, bond, EventKind.STANDING, title="Adjusted by the GM") as event:
        set_modifiers(entry, event, modifiers)
        bond.charisma_cows = cows
    whose = f"{bond}’s standing with {bond.character}"
    entry.say(EntryKind.TREATMENT, what_changed(whose, before, in_words()), bond)


def describe(shift: Shift) -> str:
    label = TREATMENTS[shift.treatment].label
    if shift.how in LIFTS:
        return f"{label}, lifted"
    return f"{label}, fading" if shift.how == "fade" else label
