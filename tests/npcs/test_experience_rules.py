import pytest

from campaign.core.rules.refusal import Refusal
from npcs.rules.experience import Division, Earner, divide
from npcs.rules.levels import ADVANCEMENTS, Ladder, read_tables, write_tables

BX, D20 = Ladder(ADVANCEMENTS["oldschool"]), Ladder(ADVANCEMENTS["d20"])
RETAINER = Earner("fighter")


def test_five_characters_and_a_retainer():
    assert divide(2750 + 250, characters=5, hirelings=[RETAINER]) == Division(6, 500, [250])


def test_both_steps_round_down():
    assert divide(1000, characters=2, hirelings=[RETAINER]) == Division(3, 333, [166])


@pytest.mark.parametrize(
    "idle",
    [Earner(""), Earner("Normal Human"), Earner("thief", rate=0), Earner("thief", unseen=True)],
)
def test_whoever_earns_none_takes_no_share(idle):
    assert divide(3000, characters=5, hirelings=[idle, RETAINER]) == Division(6, 500, [0, 250])
    assert divide(3000, characters=0, hirelings=[idle]) == Division(0, 0, [0])


def test_each_head_of_a_band_takes_a_share():
    band = Earner("fighter", heads=6)
    assert divide(1000, characters=4, hirelings=[band]) == Division(10, 100, [50])


def test_the_old_school_figures_for_level_two():
    wanted = {
        "Thief": 1200, "cleric": 1500, "Fighter 1": 2000, "halfling": 2000, "dwarf": 2200,
        "Magic User": 2500, "magic-user": 2500, "elf": 4000, "bard": None, "": None,
    }  # fmt: skip
    assert {name: BX.figure(name, 2) for name in wanted} == wanted


def test_a_table_ends_at_the_highest_level_of_its_class():
    assert [BX.figure("halfling", level) for level in (1, 8, 9)] == [None, 120_000, None]
    assert not BX.progress("halfling", 8, 900_000, None).is_ready


def test_the_d20_formula():
    assert [D20.figure("warrior", level) for level in (2, 3, 20)] == [1000, 3000, 190_000]
    assert D20.figure("", 2) is None


def test_what_a_level_brings():
    assert [BX.health_gain("dwarf", level, "") for level in (9, 10)] == ["1d8", "3"]
    assert [BX.attack_gain("fighter", level) for level in (1, 3, 4, 7)] == [0, 0, 2, 3]
    assert [BX.hit_dice("fighter", n, dice) for n, dice in [(2, "1"), (10, "9")]] == ["2", "9"]
    assert D20.health_gain("warrior", 3, "2d10+2") == "1d10"


def test_tables_are_read_as_they_are_written():
    tables = {name: list(figures) for name, figures in BX.tables.items()}
    assert read_tables(write_tables(BX.tables)) == tables
    assert read_tables("Bard: 1,500, 3000,6000") == {"bard": [1500, 3000, 6000]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bard 100", "a class and its figures"),
        ("Bard: 12k", "not a whole number"),
        ("Bard: 0 100", "start at level 2"),
        ("Bard: 200 100", "higher than the last"),
        ("Bard: 1\nbard: 2", "two lines"),
    ],
)
def test_a_bad_table_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_tables(text)
