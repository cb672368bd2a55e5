"""Every change to a purse, each leaving a movement that the purse can be held against."""

from itertools import takewhile

from ..journal import OpenEntry
from ..models import Character, EntryKind, Movement, Purse, Receipt
from ..receipts import for_the_sheet
from ..rules import figures
from ..rules.refusal import Refusal


def set_purse(entry: OpenEntry, *, purse: Purse, balance: int | None) -> None:
    """Say what a purse holds. No later correction of what went before moves this figure."""
    money = figures.money
    if balance is None:
        entry.say(EntryKind.MONEY, f"{purse} is no longer kept.", purse)
    elif purse.balance is None:
        entry.say(EntryKind.MONEY, f"{purse} holds {money(balance)}.", purse)
    else:
        entry.say(
            EntryKind.MONEY, f"{purse} went from {money(purse.balance)} to {money(balance)}.", purse
        )
    move(entry, purse, balance, counted=True)


def top_up(entry: OpenEntry, *, purse: Purse, amount: int) -> None:
    """Add to a kept purse, or take from it if the amount is negative."""
    before = purse.balance or 0
    move(entry, purse, _less(entry, purse, -amount))
    after = figures.money(before + amount)
    entry.say(EntryKind.MONEY, f"{purse} went from {figures.money(before)} to {after}.", purse)


def spend(entry: OpenEntry, *, purse: Purse, amount: int) -> None:
    """Pay for a retinue, or take a payment back if the amount is negative."""
    move(entry, purse, _less(entry, purse, amount), spent=amount)


def receive(entry: OpenEntry, *, purse: Purse, amount: int, what: str) -> None:
    """Take in money, or part with it if the amount is negative. It counts as no spending.

    If the purse is not kept, the GM and its players are told what to write on the sheet. So `what`
    must hold no secret, and the entry should have said its own sentence by now.
    """
    move(entry, purse, _less(entry, purse, -amount))
    if reminder := for_the_sheet(purse, amount):
        entry.depend_on(purse)  # so that no undo can leave a receipt for a purse that is kept
        entry.add(Receipt(purse=purse, amount=amount, what=what))
        entry.say(EntryKind.MONEY, reminder, purse)


def move(
    entry: OpenEntry, purse: Purse, balance: int | None, *, spent: int = 0, counted: bool = False
) -> None:
    change = (balance or 0) - (purse.balance or 0)
    entry.change(purse, balance=balance, spent=purse.spent + spent)
    if change or spent or counted:
        # One for each purse and day, however many hirelings a payday has.
        todays = takewhile(lambda each: each.day == entry.campaign.day, entry.rows(Movement))
        movement = next((each for each in todays if each.purse_id == purse.pk), None)
        movement = movement or entry.add(Movement(purse=purse))
        movement.change += change
        movement.spent += spent
        movement.counted |= counted


def _less(entry: OpenEntry, purse: Purse, amount: int) -> int | None:
    if purse.balance is not None and amount > purse.balance:
        money = entry.campaign.format_money
        held, short = money(purse.balance), money(amount - purse.balance)
        raise Refusal(f"{purse} holds {held}, which is {short} short. Add to it under Party.")
    return None if purse.balance is None else purse.balance - amount


def purse_of(entry: OpenEntry, owner: Character | None) -> Purse:
    """A character's purse, or the party's, as this entry has it."""
    key = owner.pk if owner else None
    held = next((purse for purse in entry.rows(Purse) if purse.owner_id == key), None)
    return held or Purse.objects.get(campaign=entry.campaign, owner=owner)
