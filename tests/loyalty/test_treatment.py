"""Adding to a line of treatment, and lifting one, through the forms."""

import pytest

from campaign.core.rules.money import Wage
from campaign.transfer.verify import mismatches
from loyalty.rules.treatment import Shift, replay_line
from tests.factories import ISOLDE, ODA

# With nothing else on either sheet, each save is 10 and this one circumstance.
SUPPLIED = {
    "higher_rank": ({"rank": 4}, {"rank": 2}, "fear", -2),
    "lower_rank": ({"rank": 1}, {"rank": 3}, "respect", 2),
    "despised": ({"calling": "cleric", "gods": "Sol"}, {"despised_gods": "sol"}, "respect", 2),
}


def treat(table, contract, treatment, **typed):
    tab = table.open("loyalty:treat", who=contract.bond.npc_id).type(treatment=treatment, **typed)
    preview = tab.words
    assert tab.send()
    return preview


def correct(table, event, **typed):
    assert table.open("loyalty:correct", event.pk).type(**typed).send()
    assert list(mismatches(table.campaign)) == []


def hire_with(table, circumstance):
    master, npc, _, _ = SUPPLIED[circumstance]
    employer = table.character(name="Isolde", **master)
    return table.hire(employer, {"name": "Oda", **npc}, wage=Wage(30))


@pytest.mark.parametrize("circumstance", SUPPLIED)
def test_a_step_adds_to_what_the_sheets_supply(table, circumstance):
    _, _, save, supplied = SUPPLIED[circumstance]
    oda = hire_with(table, circumstance)
    before, after = 10 + supplied, 10 + supplied + supplied // 2
    assert f"+{before} → +{after}" in treat(table, oda, circumstance)
    assert table.scores(oda)[save] == after
    assert list(mismatches(table.campaign)) == []
    treat(table, oda, circumstance, how="lift")
    assert table.scores(oda)[save] == before


def test_a_step_on_a_supplied_circumstance_stays_in_its_range(table):
    oda = table.hire(table.character(**ISOLDE | {"rank": 6}), ODA)
    before = table.scores(oda)
    assert "No change" in treat(table, oda, "higher_rank")
    assert table.scores(oda) == before


def test_voiding_one_step_leaves_the_other_on_top_of_the_sheets(table):
    oda = hire_with(table, "higher_rank")
    for _ in range(2):
        treat(table, oda, "higher_rank")
    correct(table, table.events(oda, kind="treatment")[0], void="on")
    assert table.scores(oda)["fear"] == 10 - 2 - 1


def test_a_treatment_corrected_to_a_step_adds_to_the_sheets_too(table):
    oda = hire_with(table, "higher_rank")
    treat(table, oda, "weaker")
    correct(table, table.events(oda)[-1], treatment="higher_rank")
    assert table.scores(oda) == {"respect": 10, "fear": 10 - 2 - 1}


@pytest.mark.parametrize(
    ("held", "lifted", "left"),
    [("poor", "good", 2), ("good", "poor", -2), ("mean", "generous", 2), ("mean", "poor", 0),
     ("good", "good", 0)],
)  # fmt: skip
def test_a_lift_takes_only_its_own_side_of_the_track(table, held, lifted, left):
    oda = table.hire(table.character())
    treat(table, oda, held, size=2)
    assert ("No change" in treat(table, oda, lifted, how="lift")) == bool(left)
    assert table.scores(oda)["respect"] == 2 + left
    assert list(mismatches(table.campaign)) == []


def test_good_treatment_corrected_to_poor_outlasts_the_lift_of_good(table):
    oda = table.hire(table.character())
    treat(table, oda, "good")
    treat(table, oda, "good", how="lift")
    given, lift = table.events(oda, kind="treatment")
    correct(table, given, treatment="poor")
    assert table.scores(oda)["respect"] == 2 + 1
    assert table.open("loyalty:correct", lift.pk)["how"] == "lift"
    correct(table, lift, treatment="poor")
    assert table.scores(oda)["respect"] == 2


def test_what_the_first_release_recorded_replays_as_it_did():
    assert replay_line([Shift("poor", "step", 2), Shift("good", "lift")]) == 0
    assert replay_line([Shift("higher_rank")]) == -1
