"""Whether employers see their hirelings' sheets."""

from collections.abc import Iterable

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..models import Contract


def show_sheets(entry: OpenEntry, *, contracts: Iterable[Contract], shown: bool) -> None:
    if not (serving := [each for each in contracts if each.ended is None]):
        raise Refusal("Only someone in service has a sheet to show or hide.")
    if not (changing := [each for each in serving if each.shows_sheet != shown]):
        raise Refusal(
            f"{listed(list(map(str, serving)))}: already {'shown' if shown else 'hidden'}."
        )
    for contract in changing:
        entry.change(contract, shows_sheet=shown)
    state = "shown to" if shown else "hidden from"
    names = listed(list(map(str, changing)))
    if len(changing) > 1:
        said = f"The sheets of {names} are {state} their employers."
    else:
        said = f"{names}’s sheet is {state} their employer."
    entry.say(EntryKind.SERVICE, said, *changing)
