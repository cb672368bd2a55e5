"""Money for a purse that is not kept, and typing into one that is."""

import pytest

from campaign.core.models import Movement, Receipt
from campaign.transfer.verify import mismatches
from tests.table import signed_in, words


@pytest.fixture
def isolde(table):
    return table.character(name="Isolde", player=table.add_player())


@pytest.fixture
def corvin(table):
    return table.character(name="Corvin", player=table.add_player())


def players_page(table, character):
    return words(signed_in(character.played_by.user).get(table.url("home")))


def ransom(table, captor, amount, **more):
    npc = table.npc("Grik")
    table.post("loyalty:surrender", npc.pk, captor=captor.pk)
    assert table.open("loyalty:captivity", npc.pk, "ransomed").send(amount=amount, **more)


def test_a_ransom_is_told_to_the_gm_and_to_that_player_alone(table, isolde, corvin):
    ransom(table, isolde, "30 gp")
    assert table.last_said().endswith("for 30 gp. Add 30 gp to Isolde’s sheet.")
    line = "the sheet Captive ransomed 1 January add 30 gp"
    assert line in words(table.get("party"))
    assert line in players_page(table, isolde)
    assert "Grik" not in players_page(table, isolde)
    assert "30 gp" not in players_page(table, corvin)
    assert (table.purse(isolde).balance, list(mismatches(table.campaign))) == (None, [])
    table.undo()
    assert "30 gp" not in players_page(table, isolde)


def test_every_player_sees_what_the_party_got(table, isolde, corvin):
    ransom(table, isolde, "30 gp", to_party="on")
    assert "add 30 gp" in players_page(table, corvin)


def test_a_share_goes_to_the_sheet_only_where_no_purse_is_kept(table, isolde):
    ash = table.character(name="Ash", purse=0)
    tab = table.open("downtime:treasure").type(haul="10 gp")
    assert tab.words.endswith("Add 5 gp to Isolde’s sheet.")
    assert tab.send()
    assert table.last_said().endswith("and Isolde 5 gp. Add 5 gp to Isolde’s sheet.")
    assert "Share of treasure" in players_page(table, isolde)
    assert (table.purse(ash).balance, Receipt.objects.count()) == (500, 1)


@pytest.mark.parametrize("heir", ["Corvin", "Aldith"])
def test_an_inheritance_goes_on_the_sheet_and_comes_off_again(table, isolde, corvin, heir):
    will, played = (
        ({"heir": corvin.pk}, corvin) if heir == "Corvin" else ({"relative": heir}, isolde)
    )
    table.post("loyalty:heir", isolde.pk, **will)
    death = table.open("loyalty:settle-estate", isolde.pk).type(coin="10 gp")
    assert f"Add 9 gp to {heir}’s sheet." in death.words
    assert death.send()
    assert "add 9 gp" in players_page(table, played)

    back = table.open("loyalty:return", isolde.pk)
    both = f"Take 9 gp off {heir}’s sheet. Add 8 gp 1 sp to Isolde’s sheet."
    assert both in back.words
    assert back.send()
    assert both in table.last_said()
    assert "take off 9 gp" in players_page(table, played)
    assert "add 8 gp 1 sp" in players_page(table, isolde)


def test_the_latest_five_show_until_a_purse_is_kept(table, isolde):
    for haul in range(1, 7):
        table.open("downtime:treasure").send(haul=f"{haul} gp")
    page = players_page(table, isolde)
    assert [f"add {haul} gp" in page for haul in range(1, 7)] == [False] + [True] * 5
    table.open("edit-purse", table.purse(isolde).pk).send(balance="21 gp")
    assert "the sheet" not in players_page(table, isolde)


@pytest.mark.parametrize(
    ("before", "typed", "after", "is_a_count"),
    [
        (10_000, {"added": "50 gp"}, 15_000, False),
        (10_000, {"balance": "", "added": "50 gp"}, 15_000, False),
        (10_000, {"balance": "", "taken": "30 gp"}, 7000, False),
        (10_000, {"balance": "20 gp"}, 2000, True),
        (10_000, {"balance": "20 gp", "added": "50 gp"}, 7000, True),
        (10_000, {"balance": ""}, None, True),
        (None, {"added": "50 gp"}, 5000, True),
    ],
)
def test_a_typed_balance_is_a_count_and_a_top_up_is_not(table, before, typed, after, is_a_count):
    ash = table.character(name="Ash", purse=before)
    assert table.open("edit-purse", table.purse(ash).pk).send(**typed)
    assert table.purse(ash).balance == after
    assert Movement.objects.get(entry=table.entries()[0]).counted == is_a_count
    assert not list(mismatches(table.campaign))


def test_nothing_can_be_taken_from_a_purse_that_is_not_kept(table, isolde):
    tab = table.open("edit-purse", table.purse(isolde).pk)
    assert not tab.send(taken="5 gp")
    assert "Say first what is in it" in tab.words
