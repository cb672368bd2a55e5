"""Each move of a standing has a line that names its cause, and the chart follows the lines."""

import re
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.journal import RECORDS_PER_ENTRY
from campaign.core.models import Entry
from campaign.core.rules.money import Wage
from campaign.core.rules.people import ALIGNMENTS, RANKS, Traits
from campaign.transfer.verify import mismatches
from loyalty.checks.base import SKILLS
from loyalty.checks.registry import checks_of
from loyalty.models import Contract, Event
from loyalty.reads.course import read_course
from loyalty.rules.registry import LOYALTY_RULES
from loyalty.rules.standing import Facts
from loyalty.rules.treatment import TREATMENTS
from npcs.forms.people import NPCForm
from npcs.forms.sheets import SHEET_FORMS
from tests.factories import CORVIN, ISOLDE, ODA, PELL
from tests.table import Table, words

SHEET = {name: value for name, value in ODA.items() if name != "name"}


def edit(table, route, key, **typed):
    """Type into those of the fields that the form has."""
    tab = table.open(route, *filter(None, [key]))
    assert tab.type(**{name: v for name, v in typed.items() if name in tab.fields}).send()


def edit_npc(table, contract, **typed):
    edit(table, "loyalty:traits", contract.bond.npc_id, **typed)


def edit_employer(table, contract, **typed):
    edit(table, "edit-character", contract.bond.character_id, **typed)


def page(table, contract, **query):
    return table.get("loyalty:hireling", contract.bond.npc_id, **query)


def charted(table, contract, key="respect"):
    course = read_course(table.campaign, table.fresh(contract).bond)
    return [point.scores[key] for point in course]


def marks(table, contract):
    return [mark.text for mark in page(table, contract).context["chart"].marks]


def hire_with_standing(table, employer, **scores):
    tab = table.open("loyalty:hire").type(name="Oda", employer=employer.pk, **scores)
    assert tab.send()
    return Contract.objects.with_people().get(bond__character=employer)


# Sheets and house rules


def test_filling_in_a_sheet_has_its_own_line_and_the_next_treatment_only_its_own_step(table):
    oda = table.hire(table.character(), {"name": "Oda"})  # 10, Charisma −3, good pay −1
    edit_npc(table, oda, race="human", alignment="NG")  # race −1, both good −2, a paladin −1
    table.treat(oda, "kind")
    _, filled, _ = table.events(oda)
    assert filled.title == "Oda’s sheet changed"
    assert filled.detail == "race now human; alignment now Neutral good"
    assert filled.shift == "Respect save +6 → +2, Fear save +11 → +12"
    assert not filled.told
    assert charted(table, oda) == [6, 2, 2]
    chart = page(table, oda).context["chart"]
    [mark], fear = chart.marks, next(name for _, name in chart.lines if name.text == "Fear")
    assert (mark.text, mark.y) == ("treated kindly", fear.y)


def test_an_employers_new_level_has_a_line_for_each_whom_it_moves(table):
    isolde = table.character()
    oda, pell, unknown = (table.hire(isolde, npc) for npc in (ODA, PELL, {"name": "Wat"}))
    table.post("loyalty:end", pell.pk, ending="left")
    edit_employer(table, oda, level=7)
    for contract, shift in ((oda, "Fear save +7 → +6"), (pell, "Fear save +5 → +4")):
        line = table.events(contract)[-1]
        assert (line.title, line.detail) == ("Isolde’s sheet changed", "level 6 → 7")
        assert line.shift == shift
    assert table.events(unknown, kind="standing") == []
    table.undo()
    assert table.events(oda, kind="standing") == []


def test_a_house_rule_has_a_line_for_each_whom_it_moves(table):
    oda, pell = table.hire(table.character()), table.hire(table.character(**CORVIN), PELL)
    edit(table, "loyalty:house-rules", None, races="half-orc, human: 3")
    line = table.events(pell)[-1]
    assert (line.title, line.detail) == ("House rules changed", "how human and half-orc get on")
    assert line.shift == "Respect save +11 → +14"
    assert table.events(oda, kind="standing") == []


def test_no_form_of_a_lower_floor_edits_what_a_standing_rests_on():
    """One that came to would need `changing_sheet`, and so a place above loyalty."""
    for form in (NPCForm, *SHEET_FORMS.values()):
        assert set(form._meta.fields) & set(Traits._fields) == {"name"}
        if form is not NPCForm:
            assert not form.kind().columns().keys() & set(Traits._fields)


@pytest.mark.parametrize("rules", LOYALTY_RULES.values(), ids=LOYALTY_RULES)
def test_no_skill_that_a_check_asks_for_moves_a_standing(rules):
    skilled = dict.fromkeys(SKILLS, 12)
    plain = Facts(Traits(**ODA), Traits(**ISOLDE))
    typed = Facts(Traits(**ODA | skilled), Traits(**ISOLDE | skilled))
    assert rules.gauges(typed) == rules.gauges(plain)


# An opening standing


@pytest.mark.parametrize("respect", [4, 10], ids=["made up by a modifier", "as the rules had it"])
def test_filling_in_blanks_keeps_the_standing_that_was_given(table, respect):
    oda = hire_with_standing(table, table.character(name="Isolde"), respect=respect)
    edit_npc(table, oda, **SHEET)
    edit_employer(table, oda, **ISOLDE)
    assert table.scores(oda) == {"respect": respect, "fear": 7}  # Fear was not given
    assert table.events(oda)[-1].shift == "Fear save +10 → +7"
    # The sheets now give Respect +3.
    modifiers = table.fresh(oda).bond.modifiers
    assert list(map(tuple, modifiers)) == [("respect", "Their past together", respect - 3)]
    assert list(mismatches(table.campaign)) == []


def test_a_real_change_moves_it_even_beside_a_blank_filled_in(table):
    oda = hire_with_standing(table, table.character(), respect=4, fear=8)
    edit_npc(table, oda, level=2)
    assert table.scores(oda) == {"respect": 4, "fear": 8}
    edit_npc(table, oda, level=3, race="human")
    assert table.scores(oda) == {"respect": 4, "fear": 9}
    edit_employer(table, oda, charisma=18)
    assert table.scores(oda) == {"respect": 3, "fear": 9}


def test_clearing_a_field_and_filling_it_in_again_ends_where_it_began(table):
    oda = hire_with_standing(table, table.character(), respect=4)
    for charisma in ("", 16):
        edit_employer(table, oda, charisma=charisma)
        assert table.scores(oda)["respect"] == 4


def test_a_given_standing_at_the_end_of_its_scale_still_feels_the_next_wrong(db):
    table = Table("bx")
    oda = hire_with_standing(table, table.character(name="Isolde"), retainer=12)
    edit_employer(table, oda, charisma=18)
    table.treat(oda, "poor")
    assert table.scores(oda) == {"retainer": 11}


# Undone and voided


def test_an_undone_treatment_leaves_the_chart_and_the_lines_after_it(table):
    oda = table.hire(table.character())
    table.treat(oda, "poor", "step", 3)
    treatment = table.entries()[0]
    table.advance(7, {oda: "skip"})
    assert charted(table, oda) == [2, 5, 6]
    table.undo(treatment)
    assert charted(table, oda) == [2, 3]
    assert "Respect save +2 → +3" in words(page(table, oda))
    table.advance(7, {oda: "skip"})
    assert charted(table, oda) == [2, 3, 4]


def test_an_undone_kindness_is_no_fall(table):
    oda = table.hire(table.character())
    table.treat(oda, "saved")
    treatment = table.entries()[0]
    edit_employer(table, oda, level=7)
    table.undo(treatment)
    table.advance(35)
    assert table.get("home").context["worrying"] == []


def test_a_rehiring_states_its_step_and_so_makes_up_for_the_dismissal(table):
    oda = table.hire(table.character(), wage=Wage(90))  # extraordinary pay, −3
    table.advance(35)
    table.post("loyalty:end", oda.pk, ending="dismissed", settle="on")
    assert table.open("loyalty:hire", who=oda.bond.npc_id).send()
    assert charted(table, oda) == [0, 3, 0]
    assert table.get("home").context["worrying"] == []


def test_a_sheet_edit_undone_from_under_a_hiring_leaves_its_chart(table):
    isolde = table.character()
    edit(table, "edit-character", isolde.pk, charisma=18)
    change = table.entries()[0]
    oda = table.hire(isolde)
    table.undo(change)
    assert charted(table, oda) == [2]


def test_a_voided_treatment_leaves_the_chart(table):
    oda = table.hire(table.character())
    table.treat(oda, "saved")
    saved = table.events(oda)[-1]
    table.advance(7, {oda: "skip"})
    assert marks(table, oda) == ["life saved"]
    assert table.open("loyalty:correct", saved.pk).type(void="on").send()
    assert (charted(table, oda), marks(table, oda)) == ([2, 3], [])
    table.undo()
    assert charted(table, oda) == [2, -2, -1]


def test_a_corrected_treatment_is_not_marked_by_its_wrong_name(table):
    oda = table.hire(table.character())
    table.treat(oda, "saved")
    assert table.open("loyalty:correct", table.events(oda)[-1].pk).type(treatment="good").send()
    assert (charted(table, oda), marks(table, oda)) == ([2, -2, 1], [])


def test_the_first_releases_lines_keep_their_figures_and_no_credit_for_a_gap(table):
    oda = table.hire(table.character(), {"name": "Oda"})
    edit_npc(table, oda, race="human", alignment="NG")
    table.treat(oda, "kind")
    Event.objects.filter(kind="standing").delete()
    Entry.objects.update(kind="")
    assert charted(table, oda) == [6, 2]
    assert "Treated kindly Fear save +12 → +13, toward" in words(page(table, oda))


# Toward whom


def test_a_witnesss_line_says_toward_whom_it_moved(table):
    oda = table.hire(table.character())
    pell = table.hire(table.character(**CORVIN), PELL, wage=Wage(15))
    tab = table.open("loyalty:treat", who=oda.bond.npc_id)
    tab.type(treatment="torture", witnessed="on")
    assert "Pell Fear save −1 → −2 toward Corvin" in tab.words
    assert tab.send()
    assert table.last_said() == "Oda (toward Isolde) and Pell (toward Corvin): saw torture."
    assert "−1 → −2, toward Corvin" in words(table.get("entry", table.entries()[0].pk))
    tab = table.open("loyalty:treat", who=oda.bond.npc_id)
    assert tab.type(treatment="killing", witnessed="on", by=oda.bond.character_id).send()
    history = words(page(table, pell))
    assert "Fear save +5 → +4, toward Isolde" in history
    assert "Fear save −1 → −2, toward Corvin" in history


# Any play


def act(table, chance, staff, setup):
    contract, pick = chance.choice(staff), chance.choice
    values = {
        "race": ["human", "half-orc"], "calling": ["paladin", "rogue"], "level": range(1, 9),
        "alignment": list(ALIGNMENTS), "rank": list(RANKS), "charisma": range(3, 19),
    }  # fmt: skip
    sheet = {name: pick(["", *values[name]]) for name in chance.sample(list(values), 2)}

    def treat():
        table.post(
            "loyalty:treat", query=f"?who={contract.bond.npc_id}", treatment=pick(list(TREATMENTS)),
            size=pick([1, 2]), how=pick(["step", "step", "lift"]), witnessed=pick(["", "on"]),
        )  # fmt: skip

    def void():
        if treatments := table.events(contract, kind="treatment", corrected=False):
            table.post("loyalty:correct", pick(treatments).pk, treatment="good", void="on")

    def undo():
        if played := table.entries()[:-setup]:
            target = pick(played[:5])
            table.undo(target, along_with=table.built_on(target))

    races = pick(["", "half-orc, human: 2", "half-orc, human: allied"])
    actions = [
        lambda: edit_npc(table, contract, **sheet),
        lambda: edit_employer(table, contract, **sheet),
        lambda: edit(table, "loyalty:house-rules", None, races=races, fade_weeks=pick(["", 1])),
        lambda: table.roll(pick(list(checks_of(table.campaign))), contract),
        lambda: table.advance(7, {contract: pick(["pay", "skip"])}),
        treat, treat, void, undo, undo,
    ]  # fmt: skip
    pick(actions)()
    table.campaign.refresh_from_db()


def stated(shift, scales):
    """Each scale's step, as a reader of the line would work it out."""
    steps = dict.fromkeys((scale.key for scale in scales), 0)
    keys = {scale.title: scale.key for scale in scales}
    for title, before, after in re.findall(r"(\w[\w ]+) (\S+) → ([^,]+)", shift.replace("−", "-")):
        steps[keys[title]] = int(after) - int(before)
    return steps


class TestAnyPlay(TestCase):
    @settings(max_examples=10)
    @given(st.sampled_from(["d20", "d20", "oldschool", "bx"]), st.integers())
    def test_each_step_of_the_chart_is_the_one_that_its_line_states(self, preset, seed):
        chance, table = Random(seed), Table(preset, coins="gp")
        scales = LOYALTY_RULES[table.campaign.loyalty_rules].scales
        isolde = table.character()
        staff = [
            hire_with_standing(table, isolde, **{scales[0].key: 8}),
            table.hire(isolde, {"name": "Wat"}),
            table.hire(table.character(**CORVIN), PELL),
        ]
        setup = len(table.entries())
        for _ in range(25):
            before = [table.scores(each) for each in staff]
            number = table.campaign.revision + 1
            act(table, chance, staff, setup)
            was_undo = Entry.objects.filter(number=number, kind="undo").exists()
            for contract, old in zip(staff, before, strict=True):
                events, now = table.events(contract), table.scores(contract)
                steps = {event.pk: stated(event.shift, scales) for event in events}
                course = read_course(table.campaign, table.fresh(contract).bond)
                assert course[-1].scores == now
                for last, point in pairwise(course):
                    drawn = {key: point.scores[key] - last.scores[key] for key in now}
                    assert drawn == steps[point.line.id]
                # Working back from today would hide a move that had no line.
                new = [
                    steps[each.pk] for each in events if each.sequence >= number * RECORDS_PER_ENTRY
                ]
                told = {key: old[key] + sum(step[key] for step in new) for key in now}
                assert was_undo or told == now
