"""An open entry holds one copy of each row, and notices what changes."""

import msgspec
import pytest

from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from loyalty.models import Bond, Contract
from npcs.models import NPC


@pytest.fixture
def oda(table):
    return table.hire(table.character())


def test_every_way_to_a_row_gives_the_same_copy(table, oda):
    with table.entry():
        bond = Bond.objects.get()
        assert Contract.objects.select_related("bond").get().bond is bond
        assert NPC.objects.get().bonds.get() is bond
        assert Bond.objects.only("drift").get() is bond


def test_a_change_made_in_place_is_saved_and_undone(table, oda):
    with table.entry() as entry:
        Bond.objects.get().drift["fear"] = 2
        entry.say(EntryKind.CHECK, "Oda took fright.")
    assert Bond.objects.get().drift == {"fear": 2}
    table.undo()
    assert Bond.objects.get().drift == {}


def test_loading_a_row_again_keeps_its_unsaved_change(table, oda):
    with table.entry() as entry:
        NPC.objects.only("name").get().name = "Odalie"
        assert (NPC.objects.get().name, NPC.objects.get().level) == ("Odalie", oda.bond.npc.level)
        entry.say(EntryKind.PEOPLE, "Renamed.")
    assert NPC.objects.get().name == "Odalie"


def test_queries_see_what_is_flushed_and_undo_goes_back_to_the_start(table, oda):
    before = table.snapshot()
    with table.entry() as entry:
        contract = Contract.objects.get()
        contract.role = "cook"
        assert not Contract.objects.filter(role="cook").exists()
        entry.flush()
        assert Contract.objects.filter(role="cook").exists()
        contract.role = "scout"
        entry.say(EntryKind.SERVICE, "A new role.")
    assert Contract.objects.get().role == "scout"
    table.undo()
    assert table.snapshot() == before


def test_a_refusal_takes_back_even_what_was_flushed(table, oda):
    before = table.snapshot()
    with table.entry() as entry:
        bond = Bond.objects.get()

        def frighten_and_refuse():
            with entry.all_or_nothing():
                bond.drift["fear"] = 2
                entry.flush()
                raise Refusal("No.")

        with pytest.raises(Refusal):
            frighten_and_refuse()
        assert bond.drift == {}
    assert table.snapshot() == before


def test_a_row_from_before_the_entry_cannot_be_changed(table, oda):
    with pytest.raises(RuntimeError, match="loaded before"), table.entry() as entry:
        entry.change(oda, role="cook")


def test_json_of_the_wrong_shape_is_not_stored(table, oda):
    def store_words_as_drift():
        with table.entry() as entry:
            Bond.objects.get().drift["fear"] = "much"
            entry.say(EntryKind.CHECK, "Oda took fright.")

    with pytest.raises(msgspec.ValidationError, match="Expected `int`"):
        store_words_as_drift()
    assert Bond.objects.get().drift == {}
