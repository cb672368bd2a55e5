"""The contract that each kind of sheet keeps."""

import json
import re
from html import unescape

import pytest

from campaign.core.forms.layout import names_in
from npcs.forms.sheets import SHEET_FORMS
from npcs.generator import draft_npcs
from npcs.models import NPC
from npcs.rules.roles import ROLES, Occupation
from npcs.rules.sheets.registry import SHEETS, dump, load
from tests.table import HTMX, Table, words

from .helpers import enter, named

pytestmark = pytest.mark.parametrize("key", SHEETS)


def as_drawn(table, npc, key):
    """What a browser would send back from the sheet's form, untouched."""
    page = table.get("npcs:sheet", npc.pk, key)
    values = {field.name: field.value() for field in page.context["form"]}
    return {name: "" if value is None else value for name, value in values.items()} | {
        "seen": page.context["seen"]
    }


def test_it_survives_json(key):
    kind = SHEETS[key]
    for sheet in (kind(), *map(kind.typical, [*ROLES.values(), Occupation("baker")])):
        assert load(kind, json.loads(json.dumps(dump(sheet)))) == sheet


def test_every_role_has_a_one_line_summary_and_sound_health(key):
    for sheet in map(SHEETS[key].typical, ROLES.values()):
        assert re.fullmatch(r".{10,120}", sheet.summary)
        assert sheet.max_health is None or sheet.max_health >= 1


def test_its_form_lays_out_every_field_once(key):
    form = SHEET_FORMS[key]
    laid_out = names_in(form.layout)
    assert len(laid_out) == len(set(laid_out))
    assert set(vars(form.kind())) - {"abilities", "skill_sets"} <= set(laid_out)


def test_a_name_is_enough(key, table):
    npc = enter(table, key, name="Mara")
    assert npc.sheet == key
    assert npc.health == npc.max_health == SHEETS[key]().max_health
    assert npc.block.text.startswith("Mara")


def test_a_new_npc_is_offered_the_campaigns_sheet(key, db):
    table = Table(sheet=key)
    assert f"sheet/{key}/" in table.get("npcs:page", table.npc().pk).text
    assert f"new/{key}/" in table.get("npcs:list").text


@pytest.mark.parametrize("role", ["man-at-arms", "sage"])
def test_saving_an_untouched_form_changes_no_stat(key, role, db):
    table = Table(sheet=key)
    npc = table.npc(**draft_npcs(table.campaign, role, 1)[0].fields | {"place": "Marlow"})
    assert table.post("npcs:sheet", npc.pk, key, **as_drawn(table, npc, key)).status_code == 200
    saved = named(table, npc.name)
    assert (saved.block, saved.place) == (npc.block, "Marlow")


def test_the_page_the_print_and_the_copied_text_agree(key, db):
    table = Table(sheet=key)
    npc = table.npc(**draft_npcs(table.campaign, "archer", 1)[0].fields)
    page, printed = table.get("npcs:page", npc.pk), words(table.get("npcs:print", who=npc.pk))
    assert npc.block.text in unescape(page.text)
    assert [line for line in npc.block.text.splitlines()[1:] if line not in printed] == []


def test_a_stale_form_reports_the_conflict_and_keeps_the_typing(key, table):
    npc = enter(table, key, name="Mara")
    drawn = as_drawn(table, npc, key)
    table.post("npcs:sheet", npc.pk, key, **drawn | {"description": "from the phone"})
    late = table.post("npcs:sheet", npc.pk, key, **drawn | {"notes": "a long evening’s typing"})
    assert late.status_code == 422
    assert "Brought up to date: What players see" in words(late)
    assert "a long evening’s typing</textarea>" in late.text
    assert named(table, "Mara").description == "from the phone"


def test_the_live_block_saves_nothing(key, table):
    before = table.snapshot()
    headers = HTMX | {"HX-Target": "preview"}
    answer = table.client.post(
        table.url("npcs:add-with-sheet", key), {"name": "Mo"}, headers=headers
    )
    assert words(answer).startswith("Mo")
    assert table.snapshot() == before


def test_the_live_block_is_not_taken_for_a_second_save(key, table):
    url, typed = table.url("npcs:add-with-sheet", key), {"name": "Mo"}
    table.client.post(url, typed, headers=HTMX)
    late = table.client.post(url, typed, headers=HTMX | {"HX-Target": "preview"})
    assert words(late).startswith("Mo")


def test_another_sheet_leaves_it_whole_and_undo_brings_it_back(key, db):
    table = Table(sheet=key)
    npc = table.npc(**draft_npcs(table.campaign, "guard", 1)[0].fields)
    before = table.snapshot()
    for other in SHEETS.keys() - {key}:
        table.post("npcs:sheet", npc.pk, other, name=npc.name)
        changed = named(table, npc.name)
        assert (changed.sheet, changed.stats_as(SHEETS[key])) == (other, npc.stats)
        table.undo()
        assert table.snapshot() == before


@pytest.mark.parametrize("value", ["\0", "9" * 40, "-1", "<script>[+", "x" * 5000, "² 1d² [²]"])
def test_no_field_breaks_on_odd_input(key, value, table):
    for name in table.get("npcs:add-with-sheet", key).context["form"].fields:
        form = SHEET_FORMS[key]({"name": "Mara", name: value}, table.campaign, NPC())
        assert form.block is not None if form.is_valid() else form.errors
