"""Players mark damage and healing on the hirelings whose sheets they are shown."""

import pytest

from combat.services import roster
from combat.services.visibility import set_visibility
from npcs.models import NPC
from npcs.rules.sheets.statline import D20Sheet, OldSchoolSheet
from npcs.services.people import edit_npc
from tests.table import HTMX, Table, signed_in, words

from .scene import Scene


@pytest.fixture
def table(db):
    table = Table(morale_rules="2d6")
    table.member = table.add_player()
    table.player = signed_in(table.member.user)
    table.isolde = table.character(name="Isolde", player=table.member)
    table.oda = table.npc("Oda", stats=D20Sheet(hit_points=8))
    table.contract = table.hire(table.isolde, table.oda)
    table.post("loyalty:show-sheets")
    return table


def dialog(table, **query):
    return table.open("combat:mark-health", table.oda.pk, client=table.player, **query)


def health(table):
    return NPC.objects.get(pk=table.oda.pk).health


def begun(table, name="The ford"):
    scene = Scene(table, name=name)
    scene.do(roster.add_party)
    scene.press("next/")
    return scene


def test_a_mark_is_an_entry_that_names_the_player_and_that_the_gm_can_undo(table):
    tab = dialog(table)
    assert tab.send(damage=3)
    said = f"Oda takes 3 (5 of 8). Marked by {table.member.user.username}."
    assert said in words(table.get("journal"))
    assert dialog(table).send(healing=9)
    assert table.last_said().startswith("Oda heals 3 (8 of 8).")
    table.undo()
    assert health(table) == 5


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({}, "Type the damage or the healing."),
        ({"damage": 1, "healing": 1}, "one at a time"),
        ({"damage": -1}, "greater than or equal to 0"),
        ({"healing": 1}, "Oda is unhurt."),
        ({"damage": 18}, "That would kill Oda"),  # d20 dies at −10
    ],
)
def test_a_refused_mark_names_its_cause(table, typed, cause):
    tab = dialog(table)
    assert not tab.send(**typed)
    assert cause in tab.words
    assert health(table) == 8


def test_outside_a_fight_a_player_stops_short_of_the_games_death(table):
    assert dialog(table).send(damage=17)
    assert health(table) == -9
    assert dialog(table).send(healing=17)
    table.do(edit_npc, npc=table.oda, stats=OldSchoolSheet(hit_points=8))  # who die at 0
    assert not dialog(table).send(damage=8)
    assert dialog(table).send(damage=7)


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("meanwhile", ["dismissed", "hidden", "dead"])
def test_a_stale_dialog_is_refused(table, meanwhile, fighting):
    if fighting:
        begun(table)
    tab = dialog(table)
    if meanwhile == "dismissed":
        assert table.open("loyalty:end", table.contract.pk).send()
    elif meanwhile == "dead":
        assert table.open("loyalty:death", table.oda.pk).send()
    else:
        table.post("loyalty:hide-sheets")
    before = table.snapshot()
    tab.send(damage=1)
    assert "Only your GM can mark Oda’s health now." in tab.words
    assert table.snapshot() == before


def test_nobody_marks_anothers_hireling(table):
    other, url = signed_in(table.add_player().user), table.url("combat:mark-health", table.oda.pk)
    assert other.post(url, {"damage": 1}, headers=HTMX).status_code == 404
    assert health(table) == 8


def test_in_a_fight_the_mark_goes_to_the_row_and_counts_once(table):
    scene = begun(table)
    assert dialog(table).send(damage=3)
    assert (scene["Oda"].damage, health(table)) == (3, 8)
    assert table.member.user.username in scene.last.text
    for url in (table.url("loyalty:hireling", table.oda.pk), table.url("loyalty:roster")):
        assert "Health 5 of 8 in The ford" in words(table.player.get(url))
    scene.send("end/")
    assert health(table) == 5


def test_a_blow_that_the_gm_marked_meanwhile_is_shown_first(table):
    scene = begun(table)
    tab = dialog(table)
    scene.send("harm/", "Oda", hits="3")
    assert not tab.send(damage=3)
    assert "Now 5 of 8" in tab.words


def test_a_death_on_the_row_tells_of_no_morale_check_and_cannot_be_healed(table):
    table.hire(table.isolde, {"name": "Lurker"})
    scene = begun(table)
    scene.do(set_visibility, combatants=[scene["Lurker"]], visibility="hidden")
    tab = dialog(table)
    assert tab.send(damage=18)
    name = table.member.user.username
    assert table.last_said() == f"Oda takes 18 (−10 of 8) and dies. Marked by {name}."
    assert scene["Lurker"].triggers
    url = table.url("combat:mark-health", table.oda.pk)
    assert "Only your GM" in table.player.post(url, {"healing": 20}, headers=HTMX).text
    assert scene["Oda"].status == "dead"


@pytest.mark.parametrize("unseen", ["hidden", "named", "secret", "unbegun"])
def test_a_row_out_of_sight_gives_nothing_away_and_the_mark_still_counts_once(table, unseen):
    quiet = dialog(table).words
    scene = Scene(table)
    scene.do(roster.add_party)
    if unseen == "secret":
        scene.send("edit/", secret="on")
    elif unseen != "unbegun":
        scene.do(set_visibility, combatants=[scene["Oda"]], visibility=unseen)
    if unseen != "unbegun":
        scene.press("next/")
    scene.send("harm/", "Oda", hits="2")
    tab = dialog(table, row=scene["Oda"].pk)
    assert tab.words == quiet
    assert tab.send(damage=3)
    assert "(5 of 8)" in table.last_said()
    assert " of 8" not in words(table.player.get(table.url("combat:encounters")))
    scene.press("next/")
    scene.send("end/")
    assert health(table) == 3


def test_the_pressed_row_is_the_one_marked(table):
    first, second = begun(table), begun(table, "The bridge")
    assert dialog(table, row=first["Oda"].pk).send(damage=1)
    assert dialog(table).send(damage=2)
    assert (first["Oda"].damage, second["Oda"].damage) == (1, 2)


def test_a_band_takes_hits_only_in_a_fight(table):
    assert table.open("loyalty:terms", table.contract.pk).send(headcount=4)
    page = words(table.player.get(table.url("loyalty:hireling", table.oda.pk)))
    assert "Health 8 each" in page
    assert "Hurt or heal" not in page
    begun(table)
    assert dialog(table).send(damage=8)
    assert "3 of 4 standing" in words(table.player.get(table.url("combat:encounters")))


def test_each_players_live_page_is_their_own(table):
    def poll(client, held=""):
        headers = HTMX | {"HX-Target": "poller", "X-Digest": held}
        return client.get(table.url("combat:encounters"), headers=headers)

    begun(table)
    other = signed_in(table.add_player().user)
    assert dialog(table).send(damage=1)
    own, others = poll(table.player), poll(other)
    assert "7 of 8" in own.text
    assert "7 of 8" not in others.text
    assert dialog(table).send(damage=1)  # still just "Hurt"
    assert "6 of 8" in poll(table.player, own.context["digest"]).text
    assert poll(other, others.context["digest"]).status_code == 204


def test_a_gm_viewing_as_the_player_marks_in_their_own_name(table):
    tab = table.open("combat:mark-health", table.oda.pk, **{"as": table.member.pk})
    assert tab.send(damage=1)
    assert table.last_said().endswith(f"Marked by {table.gm.username}.")


def test_a_mark_in_a_fight_counts_from_the_sheet_as_it_now_stands(table):
    assert dialog(table).send(damage=5)
    mark, scene = table.entries()[0], begun(table)
    table.undo(mark)
    assert dialog(table).send(damage=3)
    assert (scene["Oda"].damage, scene["Oda"].status) == (3, "fighting")


def test_wounds_on_a_row_that_was_removed_are_still_shown_and_not_marked_again(table):
    scene = begun(table)
    assert dialog(table).send(damage=5)
    scene.press(f"{scene.seat('Oda')}/remove/")
    page = words(table.player.get(table.url("loyalty:hireling", table.oda.pk)))
    assert "3 of 8" in page
    assert "Hurt or heal" not in page


def test_the_gms_page_for_them_shows_the_fights_health_beside_the_sheets(table):
    begun(table)
    assert dialog(table).send(damage=3)
    page = words(table.get("loyalty:hireling", table.oda.pk))
    assert "Health on the sheet 8 of 8 5 of 8 in The ford" in page
