"""Whom the words in an encounter's search box may mean."""

from typing import NamedTuple

from django.db.models import Case, When

from campaign.core.rules.notation import Notation
from npcs.models import NPC
from npcs.reads.search import filtered, kinds_in
from npcs.rules.nouns import Fit, fit
from npcs.rules.text import sorting_key

from ..fight import Fight
from ..rules.calls import Call, read_call

MOST_KINDS, MOST_PEOPLE = 6, 8


class Found(NamedTuple):
    call: Call
    # People, kinds, and the name itself for foes who have no sheet. The likeliest comes first.
    matches: list[NPC | str]
    here: str = ""  # who is meant, if they are in the encounter already


def find(fight: Fight, text: str) -> Found:
    call = read_call(text)
    if call.number and any(fit(text, npc.name) == Fit.SAME for npc in _npcs(fight, text)):
        call = Call(text)  # One Eye is not one of the eyes
    wants_one = call.number in (None, Notation(constant=1))

    def fit_of(npc: NPC) -> Fit:
        return fit(call.name, npc.name) if npc.is_kind or wants_one else Fit.NONE

    npcs = sorted(_npcs(fight, call.name), key=fit_of)
    named = [npc for npc in npcs if fit_of(npc) < Fit.NONE]
    by_name = [call.name] if call.name else []
    matches: list[NPC | str] = [*named, *by_name, *npcs[len(named) :]]
    people = (each.name for each in fight.everyone if each.npc_id or each.character_id)
    here = next((name for name in people if fit(call.name, name) <= Fit.WHOLE_WORDS), "")
    return Found(call, matches, here if not (call.number or named) else "")


def _npcs(fight: Fight, name: str) -> list[NPC]:
    return _people(fight, name) + _kinds(fight, name)


def _people(fight: Fight, name: str) -> list[NPC]:
    taken = [each.npc_id for each in fight.everyone if each.npc_id]
    found = filtered(fight.campaign, {"q": name}).filter(dead=False).exclude(pk__in=taken)
    if key := sorting_key(name):
        names_first = Case(
            When(folded_name__startswith=key, then=0),
            When(folded_name__contains=key, then=1),
            default=2,
        )
        found = found.order_by(names_first, "folded_name", "id")
    return list(found[:MOST_PEOPLE])


def _kinds(fight: Fight, name: str) -> list[NPC]:
    kinds = kinds_in(fight.campaign, name)
    if not name:
        return list(kinds[:MOST_KINDS])
    names = kinds.values_list("pk", "name")
    best = sorted(names, key=lambda kind: (fit(name, kind[1]), len(kind[1])))[:MOST_KINDS]
    loaded = NPC.kinds.in_bulk([key for key, _ in best])
    return [loaded[key] for key, _ in best]
