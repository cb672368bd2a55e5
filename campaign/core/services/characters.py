from typing import Any

from ..journal import OpenEntry
from ..models import Character, Purse, User
from ..rules.refusal import Refusal


def add_character(entry: OpenEntry, **fields: Any) -> Character:
    character = entry.add(Character(**fields))
    entry.add(Purse(owner=character))
    entry.say(f"{character} joined the party.")
    return character


def edit_character(entry: OpenEntry, *, character: Character, **fields: Any) -> None:
    entry.change(character, **fields)
    entry.say(f"{character}’s sheet was changed.")


def hand_over(entry: OpenEntry, *, character: Character, player: User) -> None:
    entry.change(character, player=player)
    entry.say(f"{player} now plays {character}.")


def set_purse(entry: OpenEntry, *, purse: Purse, balance: int | None) -> None:
    money = entry.campaign.format_money
    if balance is None:
        entry.say(f"{purse} is no longer kept.")
    elif balance < 0:
        raise Refusal(f"{purse} is {money(-balance)} short of that.")
    elif purse.balance is None:
        entry.say(f"{purse} holds {money(balance)}.")
    else:
        entry.say(f"{purse} went from {money(purse.balance)} to {money(balance)}.")
    entry.change(purse, balance=balance)


def spend(entry: OpenEntry, *, purse: Purse, amount: int) -> None:
    """Pay out of a purse, or back into it if the amount is negative."""
    if purse.balance is not None and amount > purse.balance:
        money = entry.campaign.format_money
        raise Refusal(f"{purse} holds {money(purse.balance)}, which is not {money(amount)}.")
    balance = None if purse.balance is None else purse.balance - amount
    entry.change(purse, balance=balance, spent=purse.spent + amount)
