import csv
import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.models import Character
from campaign.core.rules.money import Wage
from campaign.house_rules.presets import PRESETS
from loyalty.models import Contract, Event
from npcs.models import NPC
from tests.sample import sample_table
from tests.table import Table, signed_in, words

from .steps import bring_in, send, workbook
from .test_foundry import ose
from .test_stat_blocks import HACK100

SHEET = """\
Name,Role,Employer,Wage,HP,Description,GM notes,Eyes
Oda,Sergeant,isolde,5 sp/day,13,Grey braid,A XYZZY spy,XYZZY
Wat,Cook,Corvin,7 sp a week,3,,,
Tam XYZZY,Ferryman,,,5,,,
,,,,4,,,
"""


def test_a_preview_shows_all_and_saves_nothing(table):
    table.character()
    before = table.snapshot()
    shown = words(send(table, "preview-npcs", SHEET))
    assert "Serves isolde, for 5 sp a day" in shown
    assert "New character in the party: Corvin." in shown
    assert "Pasted text, line 5 It has no name." in shown
    assert "Into the GM’s notes: Eyes." in shown
    assert table.snapshot() == before


def test_an_import_is_one_entry_that_can_be_undone(table):
    isolde = table.character()
    before, entries = table.snapshot(), len(table.entries())
    files = {"a.txt": HACK100.encode(), "b.json": json.dumps(ose() | {"name": "Imp"}).encode()}
    bring_in(table, SHEET, files | {"c.xlsx": workbook(Sheet=[["NPC"], ["Pell"]])})
    assert (NPC.objects.count(), len(table.entries())) == (7, entries + 1)
    oda = Contract.objects.get(bond__character=isolde)
    assert (oda.wage, oda.role, oda.owed, oda.accrued_through) == (Wage(50), "Sergeant", 0, 0)
    assert (oda.bond.npc.health, oda.bond.npc.notes) == (13, "A XYZZY spy\nEyes: XYZZY")
    table.undo()
    assert table.snapshot() == before


def test_a_player_sees_only_their_own_hirelings_public_fields(table):
    member = table.add_player()
    player = member.user
    table.character(name="Isolde", player=member)
    bring_in(table, SHEET)
    oda = NPC.objects.get(name="Oda").pk
    pages = (table.url("home"), table.url("npcs:list"), table.url("loyalty:hireling", oda))
    seen = " ".join(words(signed_in(player).get(url)) for url in pages)
    assert "Grey braid" in seen
    assert "XYZZY" not in seen
    assert "Wat" not in seen


def test_a_row_may_say_that_pay_is_behind(table):
    head = "Name,Employer,Wage,Hired,Paid through,Arrears\n"
    bring_in(table, head + "Oda,Isolde,1 sp a day,10 weeks ago,2 weeks ago,5 sp")
    contract = Contract.objects.get()
    assert (contract.hired, contract.owed) == (-70, 14 * 10 + 50)


def test_the_mapping_and_the_wages_can_be_put_right(table):
    text = "Who,Lord,Pay\nOda,Isolde,5"
    who, lord, pay = re.findall(r'name="(column-.+?)"', send(table, "preview-npcs", text).text)
    mapping = {who: "name", lord: "employer"}
    assert "Choose a coin" in words(
        send(table, "preview-npcs", f"{text}\nPell,Isolde,2", **mapping)
    )
    assert "No column is headed" in words(send(table, "preview-npcs", "A,B,C\n1,2,3", **mapping))
    assert "Choose a coin" in words(send(table, "preview-npcs", text, **mapping))
    assert "Two columns" in words(send(table, "preview-npcs", text, **mapping | {pay: "name"}))
    bring_in(table, text, coin="sp", per="week", **mapping)
    assert Contract.objects.get().wage == Wage(50, 7)


def test_an_open_question_about_wages_holds_the_import_back(table):
    bring_in(table, "Name,Employer,Wage\nOda,Isolde,5 sp\nTam,,")
    assert not NPC.objects.exists()


def test_duplicates_are_left_out_unless_wanted(table):
    bring_in(table, "Name\nÉmile")
    assert "1 may be here already" in words(send(table, "preview-npcs", "Name\nemile\nTam"))
    bring_in(table, "Name\nemile\nTam")
    assert NPC.objects.count() == 2
    bring_in(table, "Name\nemile", keep_duplicates="on")
    assert NPC.objects.count() == 3


def test_only_what_was_previewed_is_saved(table):
    assert "changed since the preview" in words(send(table, "import-npcs", SHEET, plan="old"))
    assert not NPC.objects.exists()


def test_a_wage_too_large_to_keep_is_a_bad_row(table):
    text = "Name,Employer,Wage,Headcount\nHost,Isolde,100000000 gp a day,10000"
    assert "1 cannot be imported" in words(send(table, "preview-npcs", text))


def test_rows_that_cannot_be_hired_are_named_in_the_preview(table):
    table.character(name="Aldous", retired=True)
    text = "Name,Employer,Hired\nOda,Aldous,\nWat,Isolde,1 May 5\nTam,the party,"
    shown = words(send(table, "preview-npcs", text))
    assert "line 2 Aldous is out of play." in shown
    assert "line 3 The hire date lies ahead." in shown
    assert "line 4 The party has no character yet" in shown


@pytest.mark.parametrize("employer", ["", "Isolde"])
def test_reading_queries_do_not_grow_with_rows(table, employer):
    table.character()

    def selects(count):
        rows = (f"Hand {count}-{number},{employer},1 sp a day\n" for number in range(count))
        with CaptureQueriesContext(connection) as queries:
            bring_in(table, "Name,Employer,Wage\n" + "".join(rows))
        return sum(query["sql"].startswith("SELECT") for query in queries)

    assert selects(10) == selects(20)


def sheet(table, subject):
    content = table.get("export-spreadsheet", subject).getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    return content, list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("preset", PRESETS)
def test_the_roster_imports_back(db, preset):
    content, rows = sheet(sample_table(preset, weeks=6), "roster")
    fresh = Table(preset)
    bring_in(fresh, files={"roster.csv": content})
    assert len(rows) > 5
    assert sheet(fresh, "roster")[1] == rows


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)", "'=x"])
def test_no_cell_is_a_formula_and_the_name_comes_back(table, name):
    table.hire(table.character(name=name), {"name": name, "notes": f"\t{name}"})
    table.advance()
    for subject in ("roster", "ledger", "journal"):
        cells = [cell.strip() for row in sheet(table, subject)[1] for cell in row.values()]
        assert any(name in cell for cell in cells)
        assert all(cell[1:].isdigit() for cell in cells if cell.startswith(tuple("=+-@")))
    bring_in(fresh := Table(), files={"roster.csv": sheet(table, "roster")[0]})
    assert NPC.objects.get(campaign=fresh.campaign).name == name
    assert Character.objects.get(campaign=fresh.campaign).name == name


def test_the_ledger_adds_up_to_the_debt(table):
    contract = table.hire(table.character())
    table.advance()
    table.advance(7, {contract: 100})
    rows = sheet(table, "ledger")[1]
    assert [(row["Billed (cp)"], row["Paid (cp)"]) for row in rows] == [
        ("350", "350"),
        ("350", "100"),
    ]


@pytest.mark.parametrize("subject", ["roster", "ledger", "journal"])
def test_an_exports_queries_do_not_grow_with_rows(db, subject):
    def queries(table):
        with CaptureQueriesContext(connection) as made:
            sheet(table, subject)
        return len(made)

    assert queries(sample_table(weeks=1)) == queries(sample_table(hirelings=30, npcs=40))


def test_the_command(table, tmp_path):
    def run(*arguments):
        call_command("importnpcs", file, *arguments, stdout=(out := StringIO()), stderr=errors)
        return out.getvalue()

    file, errors = tmp_path / "a.csv", StringIO()
    file.write_text("Who,Employer,Pay (sp)\nOda,Isolde,5\n,Isolde,")
    with pytest.raises(CommandError, match=r"line 2: .* --per"):
        run("--dry-run")
    [oda] = json.loads(run("--dry-run", "--json", "--per=week", "--column=who=name"))
    assert (oda["name"], oda["hp"], oda["wage"]) == ("Oda", None, {"amount": 50, "days": 7})
    assert "line 3 is left out. It has no name." in errors.getvalue()
    assert not Event.objects.exists()
    assert "Imported 1 NPC" in run("--campaign=test", "--per=day")
    assert Contract.objects.get().wage == Wage(50)
    with pytest.raises(CommandError, match="The campaigns are test"):
        run("--campaign=other")
