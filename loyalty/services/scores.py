"""The 3d6 loyalty roll, made once for each pair."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from campaign.core.services.campaigns import change_settings
from campaign.core.services.rolls import store_roll
from npcs.rules.sheets.registry import SHEETS

from ..models import Bond, Contract, EventKind
from ..rules.old_school import loyalty_roll
from ..standing import morale_of, rules_of, scores_of
from .history import note


def roll_loyalty(entry: OpenEntry, bond: Bond, faces: Sequence[int] = ()) -> None:
    """Roll it if the campaign's rules want it and the pair has none. `faces` are real dice."""
    if faces and bond.loyalty_dice:
        raise Refusal(
            f"{bond}’s loyalty toward {bond.character} is rolled only once, and that roll stands. "
            "Leave the dice blank."
        )
    if bond.loyalty_dice or not rules_of(entry.campaign).rolls_at_hiring:
        return
    typed = [*faces, None, None, None][:3]
    roll = store_roll(entry, kind="loyalty", check=loyalty_roll(str(bond)), typed=[typed])
    entry.change(bond, loyalty_dice=[die["face"] for die in roll.sides[0]["dice"]])
    note(entry, bond, EventKind.STANDING, title=roll.label, roll=roll)


def _rules_in_words(campaign: Campaign) -> dict[str, str]:
    return {
        "sheet": SHEETS[campaign.sheet].title,
        "loyalty": rules_of(campaign).title,
        "morale": morale_of(campaign).title,
    }


def change_rules(entry: OpenEntry, *, loyalty_rules: str, **others: str) -> None:
    """New loyalty rules roll any scores that are missing, and start their charts."""
    unchanged = loyalty_rules == entry.campaign.loyalty_rules
    change_settings(
        entry, subject="rules", in_words=_rules_in_words, loyalty_rules=loyalty_rules, **others
    )
    if unchanged:
        return
    for contract in Contract.objects.filter(campaign=entry.campaign).with_people():
        roll_loyalty(entry, contract.bond)
        if contract.ended is None:
            scores = scores_of(entry.campaign, contract.bond)
            title = f"Now judged by {rules_of(entry.campaign).scales[0].title}"
            note(entry, contract.bond, EventKind.STANDING, title=title, scores=scores)
