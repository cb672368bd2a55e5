"""Finding the bonds that an action is about. A pair with no past gets an unsaved bond, which is
stored the first time that something happens to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from django.http import Http404

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.reads import characters_in
from npcs.models import NPC

from .models import Bond, Contract, Whereabouts


class Cast:
    """Some NPCs with all of their bonds, and the campaign's characters."""

    def __init__(
        self, campaign: Campaign, npc_ids: Sequence[UUID], characters: Iterable[Character] = ()
    ) -> None:
        self.campaign = campaign
        self.characters = {each.pk: each for each in characters or characters_in(campaign)}
        self.bonds: dict[UUID, list[Bond]] = defaultdict(list)
        npcs: dict[UUID, NPC] = {}
        for bond in Bond.objects.filter(npc__in=npc_ids).select_related("npc", "contract"):
            if bond.campaign_id == campaign.pk:
                bond.npc = npcs.setdefault(bond.npc_id, bond.npc)
                bond.character = self.characters[bond.character_id]
                self.bonds[bond.npc_id].append(bond)
        if strangers := set(npc_ids) - npcs.keys():
            npcs |= NPC.objects.filter(campaign=campaign).in_bulk(strangers)
        if npcs.keys() != set(npc_ids):
            raise Http404
        self.npcs = sorted(npcs.values(), key=lambda npc: (npc.name.casefold(), npc.pk))

    @property
    def playing(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.retired]

    def character(self, key: UUID | None) -> Character | None:
        if key and key not in self.characters:
            raise Http404
        return self.characters[key] if key else None

    def bond(self, npc: NPC, character: Character | None = None) -> Bond | None:
        """With the given character, or else with the present or latest employer, or anyone."""
        known = self.bonds[npc.pk]
        if character is None and known:
            return max(known, key=_closeness)
        character = character or next(iter(self.playing), None)
        if character is None:
            return None
        if bond := next((bond for bond in known if bond.character_id == character.pk), None):
            return bond
        known.append(Bond(npc=npc, character=character))
        return known[-1]

    def pairs(self, character: Character | None = None) -> list[Bond]:
        return [bond for npc in self.npcs if (bond := self.bond(npc, character))]

    def contract(self, npc: NPC) -> Contract | None:
        """The one in force."""
        return next((bond.contract for bond in self.bonds[npc.pk] if bond.is_serving), None)


def bond_between(entry: OpenEntry, npc: NPC, character: Character) -> Bond:
    """The pair's bond, as this entry has it."""
    if npc._state.adding:
        return Bond(npc=npc, character=character)
    held = (b for b in entry.rows(Bond) if (b.npc_id, b.character_id) == (npc.pk, character.pk))
    stored = npc.bonds.filter(character=character).select_related("character", "contract")
    return next(held, None) or stored.first() or Bond(npc=npc, character=character)


def present(campaign: Campaign) -> list[UUID]:
    """The hirelings who are with the party: whom a group action means when nobody is ticked."""
    here = Contract.objects.serving().filter(campaign=campaign, whereabouts=Whereabouts.PRESENT)
    return list(here.values_list("bond__npc", flat=True))


def _closeness(bond: Bond) -> tuple[bool, bool, bool, int, str]:
    ended = bond.terms.ended if bond.terms else None
    return (
        bond.is_serving,
        bond.held_since is not None,
        bond.terms is not None,
        ended or 0,
        bond.character.name,
    )
