"""History is data: it is found by kind and person, and worded when it is shown."""

import pytest

from campaign.core.models import Entry
from campaign.transfer.verify import mismatches
from loyalty.models import Bond
from tests.combat.scene import Scene
from tests.factories import PELL
from tests.table import words


@pytest.fixture
def oda(table):
    return table.hire(table.character())


def journal(table, **filters):
    return words(table.get("journal", **filters))


def test_it_filters_by_kind_and_by_person(table, oda):
    pell = table.hire(oda.bond.character, PELL)
    table.roll("obedience", oda, ruling="curt")
    table.post("loyalty:bonus", pell.pk, amount="2 gp")
    refusal, bonus = "refuses curtly", "2 gp"
    for filters, found in [
        ({"kind": "check"}, [refusal]),
        ({"kind": "money"}, [bonus]),
        ({"person": "oda"}, [refusal]),
        ({"person": "Isolde"}, [refusal, bonus]),
        ({"person": "Pell", "kind": "check"}, []),
        ({"q": "20 sp"}, [bonus]),
    ]:
        page = journal(table, **filters).replace("20 sp", "")
        assert [text for text in (refusal, bonus) if text in page] == found, filters


def test_a_person_is_found_under_a_new_name(table, oda):
    table.roll("obedience", oda, ruling="curt")
    table.open("npcs:edit", oda.bond.npc_id).send(name="Brandt")
    assert "name Oda → Brandt" in table.last_said()
    assert "Oda refuses curtly" in journal(table, person="Brandt")


def test_a_fight_is_one_line_that_opens(table, oda):
    scene = Scene(table)
    for dice in ("1d4", "1d6", "1d8"):
        scene.press("dice/", dice=dice)
    assert ["1d4" in journal(table), "1d8" in journal(table)] == [False, True]
    assert "1d4" in journal(table, fight=table.entries()[0].fight)


def test_old_lines_follow_a_new_coinage_and_calendar(table, oda):
    table.post("loyalty:bonus", oda.pk, amount="2 gp")
    table.advance()
    old_date = table.campaign.today
    assert table.open("coins").send(coins="lsd")
    assert table.open("calendar").send(months="Thaw 40, Sun 40", today="8 Thaw 1")
    table.campaign.refresh_from_db()
    page = journal(table, kind="money") + journal(table, kind="week")
    assert "16s 8d" in page
    assert "passed, to 8 Thaw 1" in page
    assert "gp" not in page
    assert old_date not in page


def test_a_line_from_version_1_keeps_its_text_and_is_found_by_name(table, oda):
    Entry.objects.filter(pk=table.entries()[0].pk).update(kind="", text="Wat was paid 3 gp.")
    assert "Wat was paid 3 gp." in journal(table, person="wat")


def test_verify_replays_drift_and_the_gms_modifiers(table, oda):
    table.roll("obedience", oda, ruling="curt")
    assert list(mismatches(table.campaign)) == []
    Bond.objects.update(drift={"respect": 3}, modifiers=[["fear", "A curse", -2]])
    assert list(mismatches(table.campaign)) == [
        "Oda with Isolde, fear modifier “A curse”: -2 is stored, but the history gives 0.",
        "Oda with Isolde, respect drift: 3 is stored, but the history gives 1.",
    ]


def test_a_fight_and_its_checks_are_each_found_by_their_kind(table, oda):
    scene = Scene(table)
    scene.add("Brigand")
    scene.roll("morale", "Brigand", ruling="holds")
    assert "The ford" in journal(table, kind="fight")
    scene.press("dice/", dice="1d4")
    assert "Brigand: holds" in journal(table, kind="check")


def test_words_are_sought_in_a_line_as_it_reads(table, oda):
    table.advance()
    line = table.last_said()
    for sought in (table.campaign.today, "DAYS PASSED", "gp", "3 gp 5 sp", "35 sp"):
        assert line in journal(table, q=sought), sought
    for stored in ("money", "span", "date"):
        assert line not in journal(table, q=stored), stored


@pytest.mark.parametrize("route", ["loyalty:house-rules", "rules", "coins", "calendar"])
def test_settings_saved_untouched_are_not_said_to_change(table, route):
    before = len(table.entries())
    assert table.open(route).send()
    assert len(table.entries()) == before or table.last_said().endswith("nothing changed.")


def test_a_setting_is_named_as_its_page_names_it(table):
    table.open("loyalty:house-rules").send(presumed_days=60)
    assert table.last_said() == "The campaign’s house rules: presumed days 30 → 60."
    table.open("coins").send(coins="lsd")
    assert "coinage Gold, silver and copper → " in table.last_said()
