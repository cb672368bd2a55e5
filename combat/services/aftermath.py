"""Closing an encounter: one entry that carries out what the GM ticked."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.rules.refusal import Refusal

from ..fight import Fight
from .log import tell
from .proposals import Proposal
from .sequels import Closing


def close_encounter(
    entry: OpenEntry,
    *,
    fight: Fight,
    ticked: Sequence[Proposal] = (),
    captor: Character | None = None,
    summary: str = "",
) -> None:
    fates: dict[object, Proposal] = {}
    for proposal in (each for each in ticked if each.fate_of):
        if (other := fates.setdefault(proposal.fate_of, proposal)) is not proposal:
            raise Refusal(f"Tick only one of “{other.label}” and “{proposal.label}”.")
    # Fates come last, so that the rest is recorded while they are still alive and in service.
    with entry.quietly():
        for proposal in sorted(ticked, key=lambda each: bool(each.fate_of)):
            proposal.carry_out(Closing(entry, captor))
    labels = [f"{proposal.label}." for proposal in ticked]
    tell(entry, fight, f"{fight.encounter} is over. {summary}".strip(), working=labels)
    entry.say_of_many(EntryKind.FIGHT, labels, *fight.took_part)
    entry.change(fight.encounter, closed=True)
    # No blow is undone from under its aftermath.
    entry.depend_on(*fight.seated, *fight.all_clocks, *fight.pending)
