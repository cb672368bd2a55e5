from ..journal import OpenEntry
from ..models import Character, EntryKind, Membership, Player, Purse
from .changes import edit


def add_character(
    entry: OpenEntry, *, player: Membership | None = None, **fields: object
) -> Character:
    character = entry.add(Character(**fields))
    entry.add(Purse(owner=character))
    entry.say(EntryKind.PEOPLE, f"{character} joined the party.", character)
    if player:
        hand_over(entry, character=character, player=player)
    return character


def edit_character(entry: OpenEntry, *, character: Character, **fields: object) -> None:
    entry.say(EntryKind.PEOPLE, edit(entry, character, character.name, **fields), character)


def hand_over(entry: OpenEntry, *, character: Character, player: Membership | None) -> None:
    Player.objects.filter(character=character.pk).delete()
    if player:
        Player.objects.create(character_id=character.pk, member=player)
    entry.mention(f"{player or 'Nobody'} plays {character} now.")
