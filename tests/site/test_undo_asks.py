"""Undo says what it takes, and can itself be taken back."""

import re

import pytest
from django.test import Client

from campaign.core.models import Character, Roll
from campaign.core.rules.refusal import Refusal
from combat.models import Line
from loyalty.downtime.reads.wishes import read_wishes
from loyalty.models import Contract
from loyalty.services.terms import Opening
from npcs.models import NPC
from tests.combat.scene import Scene
from tests.data.steps import exported, imported
from tests.factories import PELL
from tests.npcs.helpers import picture
from tests.table import signed_in, words


def undo_beside(table, line):
    return table.post("undo", line.entry_id, line=line.pk)


def agree(table, question):
    asked = question.context
    return table.post(asked["verb"].lower(), asked["target"].pk, seen=asked["seen"])


def test_undo_beside_opening_arrears_says_that_the_hireling_goes(table):
    oda = table.hire(table.character(), opening=Opening(arrears=500))
    question = undo_beside(table, *table.events(oda, title="Owed from before"))
    assert "This removes Oda from the campaign" in words(question)
    assert NPC.objects.exists()
    agree(table, question)
    assert not NPC.objects.exists()


def test_undo_beside_one_refusal_names_everyone_who_got_the_order(table):
    isolde = table.character()
    hands = [table.hire(isolde, {"name": f"Hand {number}"}) for number in range(6)]
    table.post("loyalty:roll", "obedience", ruling="polite")
    question = words(undo_beside(table, table.events(hands[0])[-1]))
    assert [f"Hand {number}: Declines" in question for number in range(6)] == [True] * 6
    assert Roll.objects.count() == 6


def test_undo_beside_a_flight_names_the_whole_aftermath(table):
    scene = Scene(table)
    oda = table.hire(scene.character("Isolde", max_health=20))
    scene.press("party/")
    scene.send("harm/", "Isolde", hits="5")
    scene.send("give-way/", how="routed", troops=[scene.seat("Oda")])
    scene.send("end/")
    for line in (*table.events(oda, title="Fled the fight"), scene.last):
        question = words(undo_beside(table, line))
        assert "The ford is over" in question
        assert "Isolde: health 15 of 20" in question


def test_a_line_that_is_the_whole_entry_is_undone_at_once(table):
    oda, scene = table.hire(table.character()), Scene(table)
    scene.press("dice/", dice="2d6")
    table.roll("obedience", oda, ruling="hostile")
    for line in (table.events(oda)[-1], scene.last):
        assert undo_beside(table, line).status_code == 200
    assert not Roll.objects.exists()
    assert not Line.objects.filter(text__contains="2d6").exists()


def test_what_players_wrote_is_named_put_away_and_brought_back(table):
    bob = table.add_player()
    oda, client = table.hire(table.character(name="Ash", player=bob)), signed_in(bob.user)
    hiring = table.entries()[0]
    table.open("loyalty:note", oda.bond.npc_id, client=client).send(text="Sings well")
    table.open("downtime:order", oda.pk, client=client).send(task="scout")
    question = table.post("undo", hiring.pk)
    assert f"{bob}’s notes on Oda" in words(question)
    assert "the orders for Oda" in words(question)
    agree(table, question)
    assert read_wishes(table.campaign) == {}
    assert imported(exported(table.campaign))
    table.post("redo", hiring.pk)
    assert "Sings well" in words(client.get(table.url("loyalty:hireling", oda.bond.npc_id)))
    assert read_wishes(table.campaign)[oda.pk].task == "scout"


def test_no_undo_changes_who_plays_whom(table):
    bob, eve = table.add_player(), table.add_player()
    ash = table.character(name="Ash", player=bob)
    table.advance()
    week = table.entries()[0]
    table.post("edit-character", ash.pk, name="Ash", level=2, player=eve.pk)
    table.undo(week, along_with=table.entries()[:1])
    assert (Character.objects.get().level, Character.objects.get().played_by) == (None, eve)
    entries = table.entries()
    table.post("remove-member", eve.pk)
    assert (table.entries(), Character.objects.get().played_by) == (entries, None)


def test_a_redo_restores_the_same_rows_keys_and_dice(table):
    oda = table.hire(table.character(purse=5000))
    table.post("npcs:portrait", oda.bond.npc_id, picture=picture())
    table.roll("obedience", oda)
    table.advance()
    before, hiring = table.snapshot(), table.entries()[3]
    table.undo(hiring, along_with=table.built_on(hiring))
    assert not Contract.objects.exists()
    agree(table, table.post("redo", hiring.pk))
    assert table.snapshot() == before


@pytest.mark.parametrize("since", ["a day", "the same row", "its subject undone", "its place"])
def test_a_redo_is_refused_once_it_has_been_overtaken(table, since):
    isolde = table.character()
    table.post("npcs:add", name="Wren")
    wren, added = NPC.objects.get(), table.entries()[0]
    table.post("loyalty:treat", query=f"?who={wren.pk}", treatment="saved")
    treated = table.undo()
    {
        "a day": lambda: table.advance(1),
        "the same row": lambda: table.post("edit-character", isolde.pk, name="Ysolde"),
        "its subject undone": lambda: table.undo(added),
        "its place": lambda: table.post("loyalty:treat", query=f"?who={wren.pk}", treatment="poor"),
    }[since]()
    before = table.snapshot()
    with pytest.raises(Refusal, match="cannot be redone"):
        table.redo(treated)
    assert table.snapshot() == before


def test_an_unrelated_entry_does_not_block_a_redo(table):
    table.hire(table.character(), PELL)
    hiring = table.undo()
    table.post("npcs:add", name="Wren")
    table.redo(hiring)
    assert NPC.objects.count() == 2


def test_of_two_undone_rivals_only_one_can_be_redone(table):
    table.hire(table.character(purse=10_000))
    weeks = []
    for _ in range(2):
        table.advance()
        weeks.append(table.undo())
    table.redo(weeks[0])
    with pytest.raises(Refusal, match="cannot be redone"):
        table.redo(weeks[1])


def test_undos_are_redone_in_the_opposite_order(table):
    oda = table.hire(table.character(purse=10_000))
    table.post("loyalty:bonus", oda.pk, amount="1 gp")
    table.advance()
    before = table.snapshot()
    for entry in reversed([table.undo(), table.undo()]):
        table.redo(entry)
    assert table.snapshot() == before


@pytest.mark.parametrize("undone", ["transfer", "hiring", "week", "undo of a week"])
def test_whatever_would_put_a_players_writing_away_asks_first(table, undone):
    bob = table.add_player()
    ash, client = table.character(name="Ash", player=bob), signed_in(bob.user)
    table.post("npcs:add", name="Wren")
    wren = table.hire(ash, NPC.objects.get())
    if undone == "transfer":
        table.post("loyalty:transfer", wren.pk, employer=ash.pk, party="on")
    elif undone != "hiring":
        table.advance()
    target, route = table.entries()[0], "undo"
    if undone == "undo of a week":
        target, route = table.undo(), "redo"
    table.open("downtime:order", wren.pk, client=client).send(task="scout")
    table.open("loyalty:note", wren.bond.npc_id, client=client).send(text="Sings")
    before = table.snapshot()
    question = table.post(route, target.pk)
    assert "the orders for Wren" in words(question)
    assert (f"{bob}’s notes on Wren" in words(question)) == (undone == "hiring")
    assert table.snapshot() == before
    assert agree(table, question).status_code == 200


def test_an_invitation_offers_its_character_again_after_a_redo(table):
    ash = table.character(name="Ash")
    invited = table.post("invite", role="player", character=ash.pk)
    link = re.search(r"/join/[\w-]+/", invited.text)[0]
    added = table.undo()
    assert "to play" not in words(Client().get(link))
    table.redo(added)
    assert "to play Ash" in words(Client().get(link))
