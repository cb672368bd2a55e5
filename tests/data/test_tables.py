import csv
import zipfile
from io import BytesIO, StringIO

import pytest

from campaign.core.rules.money import COINAGES, Wage
from campaign.core.rules.refusal import Refusal
from npcs.readers.drafts import Setting
from npcs.readers.files import read_files
from npcs.readers.plain import MOST_ROWS

from .steps import drafts, read, reading, workbook

ROWS = [
    ["Name", "Employer", "Wage", "HP", "AC", "Morale"],
    ["Zoé Marchand", "Isolde", "1,200gp/month", 13, 15, 9],
    ['Wat "Two Pots", Cook', "Björn", "3 sp per day", 4, 10, None],
]
KEYS = ("employer", "wage", "hit_points", "armour_class", "morale_score")
RIGHT = [
    ("Zoé Marchand", "Isolde", Wage(120_000, 30), 13, 15, 9),
    ('Wat "Two Pots", Cook', "Björn", Wage(30, 1), 4, 10, None),
]


def text_of(rows, separator=","):
    csv.writer(text := StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding(separator, encoding):
    assert read(text_of(ROWS, separator).encode(encoding), *KEYS) == RIGHT


@pytest.mark.parametrize(
    "rows",
    [
        [["Our hirelings"], [], ["Name"], *ROWS, [], ["", ""]],
        [[index or "", *row] for index, row in enumerate(ROWS)],
        [[], *(["", "", *row, ""] for row in ROWS)],
        [["NPC", "works_for", "PAY", "maxHealth", "armor_class", "ML"], *ROWS[1:]],
        [ROWS[0], [*ROWS[1][:3], 13.0, " 15 ", "9"], ROWS[0], [*ROWS[2][:5], "nan"]],
    ],
    ids=["title", "index", "margins", "other headers", "floats, nan and a second header"],
)
def test_untidy_sheets_read_like_clean_ones(rows):
    for content in (text_of(rows), workbook(Sheet=rows)):
        assert read(content, *KEYS, "notes") == [(*row, "") for row in RIGHT]


def test_a_markdown_table():
    text = "| NPC | HP |\n|---|--:|\n| **Wat** | 4 |"
    assert read(text, "hit_points") == [("Wat", 4)]


@pytest.mark.parametrize(
    ("header", "cell", "coins", "wage"),
    [
        ("Wage per Month", "5gp", "gp", Wage(500, 30)),
        ("Wage per Month", "500gp (or more)", "gp", Wage(50_000, 30)),
        ("Wage per Month", "10 GP/week", "gp", Wage(1000, 7)),
        ("Daily wage (sp)", "2.5", "gp", Wage(25, 1)),
        ("Pay (gp)", "30/day", "gp", Wage(3000, 1)),
        ("gp/week", "2", "gp", Wage(200, 7)),
        ("Wage", "2 gp (per week)", "gp", Wage(200, 7)),
        ("Cost per day", "8d", "lsd", Wage(8, 1)),
        ("Weekly pay", "2s 6d", "lsd", Wage(30, 7)),
        ("Monthly salary", "£1 4s", "lsd", Wage(288, 30)),
        ("Wage", "30/day", "coin", Wage(30, 1)),
        ("Wage", "0", "gp", Wage()),
        ("Wage", "Negotiated", "gp", None),
        ("Wage", "—", "gp", None),
    ],
)
def test_wages(header, cell, coins, wage):
    text = text_of([["Name", "Employer", header], ["Wat", "Isolde", cell]])
    assert read(text, "wage", coinage=COINAGES[coins]) == [("Wat", wage)]


def test_a_wage_is_never_guessed():
    text = "Name,Employer,Wage\nWat,Isolde,5"
    assert [(d.asks, bool(d.fault)) for d in drafts(text)] == [("coin", True)]
    assert [(d.asks, bool(d.fault)) for d in drafts(text, coin="sp")] == [("per", True)]
    assert read(text, "wage", coin="sp", per="week") == [("Wat", Wage(50, 7))]
    assert read("Name,Pay,Currency,Per\nWat,5,sp,Weekly", "wage") == [("Wat", Wage(50, 7))]


def test_nothing_goes_in_the_bin():
    [draft] = drafts("Name,Eyes,HP,Max HP,Morale,Wage,Notes\nWat,grey,2,7 (2d6),Varies,1gp/day,Spy")
    assert draft.values["hit_points"] == 7
    assert set(draft.values["notes"].split("\n")) == {
        "Spy", "Eyes: grey", "HP: 2", "HP: 7 (2d6)", "Morale: Varies", "Wage: 1gp/day",
    }  # fmt: skip
    assert "Morale “Varies”" in draft.remarks[0]


@pytest.mark.parametrize("cell", ["2d6", "1/2", "3-4", "4.5", "1.000", "-3", "lots"])
def test_what_is_not_a_number_is_not_read_as_one(cell):
    [draft] = drafts(f"Name,Level\nWat,{cell}")
    assert "level" not in draft.values
    assert draft.remarks


def test_descending_armour_is_noticed_and_can_be_corrected():
    text = "Name,AC,Morale\nWat,9,6\nOda,4,9\nPell,7 [12],7"
    assert read(text, "armour_class") == [("Wat", 10), ("Oda", 15), ("Pell", 12)]
    assert "descending" in reading(text).remarks[0]
    mapping = {reading(text).columns[1].key: "armour_class"}
    assert read(text, "armour_class", mapping=mapping)[0] == ("Wat", 9)
    assert read("Name,AC,HP\nZombie,8,22", "armour_class") == [("Zombie", 8)]


def test_bad_rows_carry_their_line_and_cause():
    text = (
        'Name,Employer,Wage\n"Wat\nTyler",A,\n\n,A,\nOda,A,5 groats/day\nPell,the Younger,A,1gp/day'
    )
    faults = [(draft.line, draft.fault) for draft in drafts(text)]
    assert [line for line, _ in faults] == [2, 5, 6, 7]
    causes = ("", "no name", "groats", "4 cells")
    assert all(cause in fault for cause, (_, fault) in zip(causes, faults, strict=True))
    assert not faults[0][1]


def test_a_row_of_totals_is_nobody():
    assert [draft.fault for draft in drafts("Name,HP\nWat,4\nTotal,4")] == [
        "",
        "It is a row of totals.",
    ]


def test_each_sheet_with_names_is_read():
    data = workbook(Prices=[["Item", "Cost"], ["Rope", 1]], Town=ROWS, Road=[["NPC"], ["Tam"]])
    found = read_files([("a.xlsx", data)], Setting())
    assert [len(each.drafts) for each in found] == [0, 2, 1]
    assert "left out" in found[0].remarks[0]


def zipped(**parts):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"[Content_Types].xml": "<a/>", **parts}.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: "Name,HP\n", "no rows"),
        (lambda: "Wat,4\nOda,13", "No column is headed Name"),
        (lambda: "It was a dark night, and cold.", "No NPCs were found"),
        (lambda: 'Name,HP\nWat,4\n"Oda,13\nPell,3', "Line 3 opens a quotation mark"),
        (lambda: "Name,HP" + ",x" * 300 + "\nWat", "at most 250 columns"),
        (lambda: "Name,HP\n" + "Wat,4\n" * (MOST_ROWS + 100), "at most 50,000 rows"),
        (lambda: b"x" * 20_000_001, "at most 20 MB"),
        (lambda: zipped(big=" " * 60_000_001), "at most 60 MB"),
        (lambda: workbook(Sheet=[{"XFD": ""}] * 800), "too many formatted cells"),
        (lambda: workbook(Sheet=ROWS)[:-200], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as XLSX"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (lambda: "[" * 101 + "]" * 101, "100 levels"),
        (lambda: "[" * 100_000, "100 levels"),
        (lambda: "[" + "[]," * 600_000 + "1]", "little but brackets"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    assert cause in reading(make()).fault


def test_the_row_limit_is_for_all_the_files_together(monkeypatch):
    monkeypatch.setattr("npcs.readers.files.MOST_ROWS", 3)
    with pytest.raises(Refusal, match="rows"):
        read_files([("a", text_of(ROWS)), ("b", text_of(ROWS))], Setting())
