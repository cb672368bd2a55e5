"""One page for a person, and the roster's figures and groups."""

from campaign.people.search import WHOLE_PAGE
from loyalty.services.contracts import station
from npcs.rules.sheets.statline import D20Sheet
from npcs.services.people import set_health
from npcs.services.ties import remember
from tests.factories import PELL
from tests.table import words

SHEET = D20Sheet(hit_points=8, armour_class=14, attacks="spear +1 (1d8)")


def veteran(table):
    npc = table.npc("Wat", race="human", calling="fighter", level=2, stats=SHEET)
    table.do(set_health, npc=npc, health=5)
    return npc


def test_both_addresses_show_a_hirelings_sheet_beside_their_checks_and_standing(table):
    npc = veteran(table)
    table.hire(table.character(), npc)
    for route in ("npcs:page", "loyalty:hireling"):
        page = words(table.get(route, npc.pk))
        for part in ("Human fighter 2", "Health now 5 of 8", "AC 14", "spear +1", "Obedience"):
            assert part in page
        assert "Where they stand" in page


def test_a_strangers_checks_wait_until_they_are_asked_for(table):
    table.character()
    npc = veteran(table)
    page = table.get("npcs:page", npc.pk)
    assert "Where they stand" not in words(page)
    assert table.url("loyalty:hireling", npc.pk) in page.text
    assert "Where they stand" in words(table.get("loyalty:hireling", npc.pk))


def test_memories_turn_their_page_apart_from_the_history(table):
    isolde, npc = table.character(), veteran(table)
    table.hire(isolde, npc)
    for number in range(9):
        table.do(remember, holder=npc, character=isolde, what=f"slight {number}")
    second = table.get("loyalty:hireling", npc.pk, memories=2)
    assert words(second).count("slight ") == 1
    assert second.context["page"].number == 1


def test_the_roster_shows_level_and_health_and_groups_by_employer_or_place(table):
    table.hire(table.character(), veteran(table))
    pell = table.hire(table.character(name="Corvin"), PELL)
    table.do(station, contracts=[pell], whereabouts="stationed", place="The mill")

    def groups(sort):
        found = table.get("loyalty:roster", sort=sort).context["groups"]
        return [(name, [row.name for row in rows]) for name, rows in found]

    assert "Fighter 2, health 5 of 8" in words(table.get("loyalty:roster"))
    assert groups("employer") == [("Corvin", ["Pell"]), ("Isolde", ["Wat"])]
    assert groups("place") == [("With the party", ["Wat"]), ("Stationed: The mill", ["Pell"])]
    assert groups("name") == [("", ["Pell", "Wat"])]


def test_the_gms_search_leads_on_to_its_next_page(table):
    for number in range(WHOLE_PAGE + 1):
        table.npc(f"Guard {number}")
    assert 'href="?q=guard&amp;page=2"' in table.get("people:search", q="guard").text
