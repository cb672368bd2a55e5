from typing import Any

from ..journal import OpenEntry
from ..models import Character, Purse, User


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
