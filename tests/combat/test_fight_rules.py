"""When someone is down, and when dead, is the campaign's to say."""

import pytest

from combat.models import FightRules, fight_rules
from npcs.rules.sheets.statline import D20Sheet
from tests.table import Table, words

from .scene import Scene, fill_in


def rule(table, **settings):
    return fill_in(table, table.url("combat:rules"), **settings)


def with_ann(table):
    scene = Scene(table)
    scene.character("Ann", max_health=20)
    scene.press("party/")
    return scene


@pytest.mark.parametrize(
    ("preset", "settings", "statuses"),
    [  # at 0, −1, −9, −10 and −50
        ("d20", {}, "down down down dead dead"),
        ("bx", {}, "dead dead dead dead dead"),
        ("hack100", {}, "down down dead dead dead"),  # Bonuses of 3 and 3
        ("kaernest", {}, "down down down down down"),
        ("d20", {"dead_at": "0"}, "dead dead dead dead dead"),
        ("bx", {"dead_at": "−10"}, "down down down dead dead"),
        ("d20", {"down_at": -1}, "fighting down down dead dead"),
        ("bx", {"down_at": -1}, "fighting dead dead dead dead"),
        ("bx", {"gm_rules_death": "on"}, "down down down down down"),
        ("kaernest", {"dead_at": "-9"}, "down down dead dead dead"),
    ],
)
def test_where_someone_falls_and_dies(db, preset, settings, statuses):
    scene = with_ann(Table(preset))
    assert rule(scene.table, **settings).status_code == 200
    found = []
    for hit in (20, 1, 8, 1, 40):
        scene.send("harm/", "Ann", hits=hit)
        found.append(scene["Ann"].status)
    assert found == statuses.split()


def test_only_nameless_foes_simply_die(table):
    scene = with_ann(table)
    rule(table, nameless_die="on", gm_rules_death="on")
    scene.add("Orc", max_health=20)
    scene.add("Mule", max_health=20, side="party")
    scene.add_npc(table.npc("Boss", stats=D20Sheet(hit_points=20)))
    for name in ("Ann", "Orc", "Mule", "Boss"):
        scene.send("harm/", name, hits="20")
    assert [each.status for each in scene.fight.seated] == ["down", "dead", "down", "down"]


def test_a_change_waits_for_the_next_blow(table):
    scene = with_ann(table)
    scene.add("Orc")
    scene.send("harm/", "Ann", hits="23")
    rule(table, dead_at="0")
    scene.press("next/")
    scene.send("harm/", "Ann", healing="1")
    assert scene["Ann"].status == "down"
    scene.send("harm/", "Ann", hits="1")
    assert scene["Ann"].status == "dead"


@pytest.mark.parametrize(("down_at", "status"), [(0, "down"), (-1, "fighting")])
def test_someone_arrives_at_zero_as_the_rules_have_it(table, down_at, status):
    rule(table, down_at=down_at)
    scene = Scene(table)
    scene.character("Ann", max_health=20, damage=20)
    scene.press("party/")
    assert scene["Ann"].status == status


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"dead_at": "10"}, "less than or equal to 0"),
        ({"dead_at": "0", "down_at": -1}, "still stand at 0"),
        ({"dead_at": "-5", "gm_rules_death": "on"}, "Leave this blank"),
    ],
)
def test_rules_at_odds_with_themselves_are_refused(table, settings, cause):
    assert cause in words(rule(table, **settings))


def test_the_rules_are_stored_once_changed_and_shown_in_the_settings(table):
    assert fight_rules(table.campaign).initiative == ""
    assert "Down at 0 health, and dead at −10." in words(table.get("settings"))
    assert not FightRules.objects.exists()
    rule(table, initiative="side", dead_at="-3")
    assert fight_rules(table.campaign).initiative == "side"
    assert "dead at −3." in words(table.get("settings"))
    table.undo()
    assert not FightRules.objects.exists()
