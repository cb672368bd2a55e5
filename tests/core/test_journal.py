import pytest

from campaign.core.models import Campaign, Character, Entry, Trace
from campaign.core.rules.refusal import Refusal
from campaign.core.services.characters import edit_character
from campaign.core.undo import seal_journals
from tests.table import HTMX, words


def set_level(table, character, level):
    table.do(edit_character, character=Character.objects.get(pk=character.pk), level=level)
    return table.entries()[0]


def test_undo_restores_fields_and_leaves_the_entry_struck_through(table):
    isolde = table.character()
    raised = set_level(table, isolde, 7)
    table.post("undo", raised.pk)
    assert Character.objects.get().level == 6
    assert f'<s class="struck">{raised.text}</s>' in table.get("journal").text


def test_an_unrelated_later_entry_does_not_block(table):
    isolde, corvin = table.character(), table.character(name="Corvin")
    raised = set_level(table, isolde, 7)
    set_level(table, corvin, 3)
    table.undo(raised)
    assert [each.level for each in Character.objects.all()] == [3, 6]


def test_a_change_to_the_same_row_blocks_and_can_be_undone_too(table):
    isolde = table.character()
    first, second = set_level(table, isolde, 7), set_level(table, isolde, 8)
    question = table.post("undo", first.pk)
    assert question.context["later"] == [second]
    assert Character.objects.get().level == 8
    table.post("undo", first.pk, seen=question.context["seen"])
    assert Character.objects.get().level == 6


def test_pointing_at_a_made_row_blocks_all_the_way_down(table):
    isolde = table.character()
    joined = table.entries()[0]
    table.treat(table.hire(isolde), "saved")
    assert table.built_on(joined) == table.entries()[:2][::-1]


def test_any_later_entry_blocks_an_advance(table):
    table.advance()
    week = table.entries()[0]
    table.character()
    assert table.built_on(week) == table.entries()[:1]


def test_a_blocker_that_the_gm_has_not_seen_is_not_undone(table):
    isolde = table.character()
    first, _ = set_level(table, isolde, 7), set_level(table, isolde, 8)
    seen = table.post("undo", first.pk).context["seen"]
    set_level(table, isolde, 9)
    assert table.post("undo", first.pk, seen=seen).status_code == 422
    assert Character.objects.get().level == 9


def test_undoing_twice_undoes_once(table):
    raised = set_level(table, table.character(), 7)
    table.post("undo", raised.pk)
    assert "undone already" in words(table.post("undo", raised.pk))


def test_undo_reaches_back_a_thousand_entries(table):
    isolde, corvin = table.character(), table.character(name="Corvin")
    too_old, just_in = set_level(table, isolde, 7), set_level(table, corvin, 2)
    Campaign.objects.update(revision=just_in.number + 999)
    with pytest.raises(Refusal, match="1,000 entries"):
        table.undo(too_old)
    table.undo(just_in)
    assert Character.objects.get(name="Corvin").level is None


def test_before_images_are_dropped_once_out_of_reach(table):
    isolde = table.character()
    Campaign.objects.update(revision=1099)
    latest = set_level(table, isolde, 7)
    assert [trace.entry for trace in Trace.objects.all()] == [latest]


def test_undo_stops_at_an_upgrade(table):
    table.character()
    seal_journals()
    with pytest.raises(Refusal, match="upgrade"):
        table.undo()


def test_a_repeated_form_counts_once_and_a_fresh_one_again(table):
    for press in ("first", "first", "second"):
        table.post("add-character", name="Twin", press=press)
    assert Character.objects.count() == 2


def test_a_preview_that_arrives_after_its_form_is_not_taken_for_a_repeat(table):
    sent = {"haul": "1 gp", f"share-{table.purse().pk}": 100}
    table.post("downtime:treasure", **sent)
    late = table.client.post(
        table.url("downtime:treasure"), sent, headers=HTMX | {"HX-Target": "preview"}
    )
    assert words(late).startswith("The party’s purse 1 gp")


def test_a_refusal_writes_nothing(table):
    isolde = table.character(purse=10)
    before, entries = table.snapshot(), Entry.objects.count()
    response = table.post("edit-purse", table.purse(isolde).pk, taken="2 sp", balance="1 sp")
    assert "1 sp short" in words(response)
    assert 'value="2 sp"' in response.text
    assert (table.snapshot(), Entry.objects.count()) == (before, entries)


def test_a_stale_form_names_the_conflict_and_keeps_the_typing(table):
    isolde = table.character()
    seen = table.get("edit-character", isolde.pk).context["seen"]
    set_level(table, isolde, 7)
    refused = table.post("edit-character", isolde.pk, name="Isolde the Bold", level=6, seen=seen)
    assert "Brought up to date: Level" in words(refused)
    assert 'value="Isolde the Bold"' in refused.text
    seen = refused.context["seen"]
    assert refused.context["form"]["level"].value() == "7"
    table.post("edit-character", isolde.pk, name="Isolde the Bold", level=7, seen=seen)
    assert Character.objects.values_list("name", "level").get() == ("Isolde the Bold", 7)
