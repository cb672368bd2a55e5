"""Each number that can be clicked in a Kaernest stat block sets up a roll that the rules make."""

import re
from dataclasses import replace
from html import unescape

import pytest

from campaign.core.rules.checks import total
from npcs.rules.sheets.kaernest import KaernestSheet, Score, Wound
from tests.table import HTMX, Table, words

from .scene import Scene

GUARD = KaernestSheet(
    finesse=2, presence=3, will=-1, evasion=1, discipline=2, resolve=4, morale=1, shield=1,
    other_skills=(Score("Observation", 2),),
)  # fmt: skip
ROLLS = {
    "Finesse +2": ["Finesse"],
    "Presence +3": ["Presence"],
    "Will −1": ["Will"],
    "Evasion +1": ["Finesse", "Evasion", "Shield"],
    "Discipline +2": ["Presence", "Discipline"],
    "Resolve +4": ["Will", "Resolve"],
    "Observation +2": ["Will", "Observation"],
    "16": ["Finesse", "Evasion", "Shield"],
    "13": ["Will", "Observation"],
    "+6 against authority": ["Morale, Discipline and Presence"],
    "+4 against fear": ["Morale, Resolve and Will"],
}


@pytest.fixture
def table(db):
    table = Table("kaernest")
    table.isolde = table.character()
    return table


def clicked(table, page):
    """The panel that each number opens."""
    buttons = re.findall(r'class="stat"[^>]* hx-get="([^"]+)"[^>]*>([^<]+)<', page.text)
    dialog = HTMX | {"HX-Target": "dialog-body"}
    return {
        text: table.client.get(unescape(url), headers=dialog).context["panel"]
        for url, text in buttons
    }


def check_of(panel):
    return panel.form.forecasts[0].check


def terms_of(panel):
    return [term.label for term in check_of(panel).sides[0].terms]


@pytest.mark.parametrize("where", ["their page", "a person’s card", "a kind’s card"])
def test_every_number_rolls_by_the_rules_and_the_morale_skill_is_not_one(table, where):
    guard, scene = table.npc("Guard", stats=GUARD), Scene(table)
    scene.add_npc(guard)
    scene.add("Sentry", creature=guard)
    pages = {
        "their page": table.get("npcs:page", guard.pk),
        "a person’s card": scene.get("1/"),
        "a kind’s card": scene.get("2/"),
    }
    panels = clicked(table, pages[where])
    assert "Morale +1" in words(pages[where])
    assert {text: terms_of(panel) for text, panel in panels.items()} == ROLLS
    for text, bonus in {"+6 against authority": 1 + 2 + 3, "+4 against fear": 1 + 4 - 1}.items():
        check = check_of(panels[text])
        assert (total(check.sides[0].terms), total(check.target)) == (bonus, 16)
        assert len(check.outcomes) == 4


def test_a_total_on_a_card_opens_the_fights_check_that_is_due(table):
    scene = Scene(table)
    scene.add_npc(table.npc("Guard", stats=GUARD))
    scene.send("conditions/", "Guard", conditions=["Terrified", "Shaken"])
    panel = clicked(table, scene.get("1/"))["+4 against fear"]
    assert panel.url == f"{scene.url}checks/morale/1/"
    assert panel.form.cleaned_data["trigger"] == "terror"
    assert str(check_of(panel).sides[0].dice) == "3d12, worst 2"


@pytest.mark.parametrize("on_the_sheet", [(), (Wound("Gash", severe=True),)])
@pytest.mark.parametrize(
    ("in_the_fight", "dice"), [("", "2d12"), ("Cut (severe)", "3d12, worst 2")]
)
def test_a_card_rolls_with_the_rows_wounds(table, on_the_sheet, in_the_fight, dice):
    scene = Scene(table)
    scene.add_npc(table.npc("Guard", stats=replace(GUARD, wounds=on_the_sheet)))
    scene.send("conditions/", "Guard", wounds=in_the_fight)
    panels = clicked(table, scene.get("1/"))
    assert {str(check_of(panel).sides[0].dice) for panel in panels.values()} == {dice}


def test_a_hirelings_loyalty_counts_on_their_page(table):
    guard = table.npc("Guard", stats=GUARD)
    table.treat(table.hire(table.isolde, guard), "saved")
    assert "Loyalty" in terms_of(
        clicked(table, table.get("npcs:page", guard.pk))["+4 against fear"]
    )


def test_the_totals_are_not_offered_where_morale_is_on_2d6(db):
    table = Table("bx")
    guard, scene = table.npc("Guard", stats=GUARD), Scene(table)
    scene.add_npc(guard)
    for page in (table.get("npcs:page", guard.pk), scene.get("1/")):
        assert not any("against" in text for text in clicked(table, page))


@pytest.mark.parametrize(
    ("skill", "shown", "terms"),
    [("resolve", "19", ["Presence", "Resolve"]), ("", "15", ["Presence"])],
)
def test_observation_rolls_what_it_is_made_of(table, skill, shown, terms):
    sheet = replace(GUARD, observing_attribute="presence", observing_skill=skill)
    panels = clicked(table, table.get("npcs:page", table.npc("Guard", stats=sheet).pk))
    assert terms_of(panels[shown]) == terms
    assert terms_of(panels["Resolve +4"]) == ["Will", "Resolve"]


def test_morale_typed_as_a_skill_is_refused(table):
    refused = table.post("npcs:roll", table.npc("Guard", stats=GUARD).pk, "skill", skill="morale")
    assert "only in a morale check" in words(refused)
