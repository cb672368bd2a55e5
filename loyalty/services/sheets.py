"""Sheets and house rules lie on lower floors, which know nothing of standings. Whatever changes
one does so inside a block from here, which gives each standing that moves a line of its own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet

from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from campaign.core.rules.people import Traits
from campaign.core.services.changes import changes_between, fields_in_words
from npcs.models import NPC

from ..models import Bond, Event, EventKind
from ..rules.standing import Facts
from ..standing import facts_of, house_of, scores_of
from .history import note, note_move
from .opening import add_to_past, amend_hiring, with_other_facts

BLANK = (None, "")


@contextmanager
def changing_sheet(entry: OpenEntry, person: Character | NPC) -> Iterator[None]:
    """A blank is unknown, so filling one in or clearing it is no news to the hireling. It leaves
    alone a standing that the GM gave as the present one."""
    campaign, old, old_words = entry.campaign, person.traits, _in_words(person)
    yield
    detail = changes_between(old_words, _in_words(person))
    if not detail:
        return
    # The old sheet with the new one's blanks: only real changes set the two apart.
    known = Traits._make(
        new if was in BLANK or new in BLANK else was
        for was, new in zip(old, person.traits, strict=True)
    )
    bonds = _with_people(person.bonds.all())
    hirings = _latest_hirings(person.bonds.all())
    for bond in bonds:
        now = facts_of(campaign, bond)
        before, filled = (
            now._replace(npc=traits) if isinstance(person, NPC) else now._replace(master=traits)
            for traits in (old, known)
        )
        offsets: Mapping[str, int] = {}
        if (event := hirings.get(bond.pk)) and event.hiring:
            by_the_rules = with_other_facts(event.hiring, before, filled)
            offsets = amend_hiring(event, event.hiring | {"by_the_rules": by_the_rules})
        _note_change(entry, bond, before, f"{person}’s sheet changed", detail, offsets)


@contextmanager
def changing_house_rules(entry: OpenEntry) -> Iterator[None]:
    campaign, old = entry.campaign, house_of(entry.campaign)
    yield
    if house_of(campaign).races == old.races:  # no gauge reads any other
        return
    for bond in _with_people(Bond.objects.filter(campaign=campaign)):
        before = facts_of(campaign, bond)._replace(house=old)
        detail = f"how {bond.npc.race} and {bond.character.race} get on"
        _note_change(entry, bond, before, "House rules changed", detail, offsets={})


def _note_change(
    entry: OpenEntry, bond: Bond, before: Facts, title: str, detail: str, offsets: Mapping[str, int]
) -> None:
    if not offsets and scores_of(entry.campaign, bond, before) == scores_of(entry.campaign, bond):
        return
    event = note(entry, bond, EventKind.STANDING, title=title, detail=detail)
    if offsets:
        event.detail += "; the opening standing already allowed for the blanks"
        add_to_past(entry, event, offsets)
    note_move(entry, event, since=before)


def _latest_hirings(bonds: QuerySet[Bond]) -> dict[UUID, Event]:
    """By bond."""
    # A hiring is a point on the chart, and there is an index of those.
    hirings = Event.objects.filter(bond__in=bonds, scores__isnull=False, hiring__isnull=False)
    return {event.bond_id: event for event in hirings.order_by("sequence")}


def _with_people(bonds: QuerySet[Bond]) -> QuerySet[Bond]:
    return bonds.select_related("npc", "contract").prefetch_related("character")


def _in_words(person: Character | NPC) -> dict[str, str]:
    return fields_in_words(person, [name for name in Traits._fields if name != "name"])
