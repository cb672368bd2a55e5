from fractions import Fraction

import icepool
import pytest

from campaign.core.models import Roll
from campaign.core.rules.checks import Contender, Term, total
from npcs.rules.kaernest import SUCCESS, dice_for, skill_roll
from npcs.rules.sheets.kaernest import Score, Wound
from npcs.rules.sheets.shinobi import ShinobiSheet, Skill
from npcs.services import edit_npc
from tests.table import words

from .helpers import enter, named

GUARD = {
    "name": "Guard", "finesse": 2, "presence": "−1", "will": 1, "evasion": "+1", "discipline": 2,
    "resolve": 3, "morale": 1, "shield": 1, "other_skills": "Observation 2",
    "protects": "the gate",
}  # fmt: skip


def test_a_jonin_with_five_points_gives_minus_four(table):
    sheet = {"complexity": "complex", "shinobi_rank": "jonin", "skills": "Analyze 5"}
    solaris = enter(table, "shinobi", name="Solaris", **sheet)
    assert total(solaris.stats.opposition("analyze")) == -4
    page = words(table.get("npcs:page", solaris.pk))
    assert "−4 against Analyze 5" in page
    assert "−2 against any other skill" in page


@pytest.mark.parametrize(("points", "faced"), list(enumerate([0, 0, -1, -1, -2, -2])))
def test_skill_points(points, faced):
    sheet = ShinobiSheet("complex", "genin", skills=(Skill("Resist", points),))
    assert total(sheet.opposition("Resist")) == faced


@pytest.mark.parametrize(("rank", "faced"), [("none", 0), ("genin", -1), ("chunin", -2)])
def test_a_simple_npcs_proficiency_is_picked_on_the_spot(rank, faced):
    assert total(ShinobiSheet(shinobi_rank=rank).opposition("Baking", grade="standard")) == faced


@pytest.mark.parametrize(
    ("complexity", "faced"), [("simple", [0, 0]), ("standard", [-2, 0]), ("complex", [-2, -1])]
)
def test_promotion_brings_in_what_was_typed_before(table, complexity, faced):
    typed = {"shinobi_rank": "genin", "set_1": "primary", "skills": "Resist 3"}
    ryley = enter(table, "shinobi", name="Ryley", complexity="simple", **typed)
    form = table.get("npcs:sheet", ryley.pk, "shinobi").context["form"]
    drawn = {field.name: field.value() for field in form}
    table.post("npcs:sheet", ryley.pk, "shinobi", **drawn | {"complexity": complexity})
    stats = named(table, "Ryley").stats
    assert [total(stats.opposition(skill)) for skill in ("Combat", "Resist")] == faced


def test_renaming_a_skill_set_keeps_its_grade(table):
    enter(table, "shinobi", name="Ryley", complexity="standard", set_1="primary")
    table.post("npcs:skill-sets", **{f"set_{n}": name for n, name in enumerate("VWXYZ", 1)})
    assert named(table, "Ryley").stats.skill_sets[0] == ("V", "primary")
    twice = table.post("npcs:skill-sets", **{f"set_{n}": "Same" for n in range(1, 6)})
    assert "its own name" in words(twice)


def test_kaernests_static_values_and_morale(table):
    guard = enter(table, "kaernest", **GUARD)
    assert (guard.morale_against_authority, guard.morale_against_fear) == (2, 5)
    lines = {"Defense: 16", "Observation: 15", "Protects: the gate"}
    assert lines <= set(guard.block.text.splitlines())


@pytest.mark.parametrize("tier", ["elite", "boss"])
def test_elites_and_bosses_roll_instead(table, tier):
    guard = enter(table, "kaernest", **GUARD, tier=tier)
    assert "Defense: 2d12 +4" in guard.block.text
    table.post("npcs:roll", guard.pk, "skill", stat="Evasion")
    assert Roll.objects.get().sides[0]["bonus"] == 4


@pytest.mark.parametrize(("bonus", "penalty"), [(0, 0), (1, 0), (0, 2), (3, 1), (2, 2)])
def test_kaernests_odds_agree_with_icepool(bonus, penalty):
    pool = icepool.d12.pool(2 + abs(bonus - penalty))
    kept = (pool.lowest(2) if penalty > bonus else pool.highest(2)).sum()
    check = skill_roll(Contender("", dice_for(bonus - penalty), (Term("", 3),)), 16)
    assert check.odds()[SUCCESS] == Fraction(kept.probability(">=", 13))


def test_an_untrained_skill_is_plus_nothing_and_a_severe_wound_a_penalty_die(table):
    guard = enter(table, "kaernest", **GUARD, wounds="cut brow, broken arm (severe)")
    faces = {f"die-0-0-{die}": face for die, face in enumerate([12, 7, 7])}
    table.post("npcs:roll", guard.pk, "skill", skill="Juggling", **faces)
    roll = Roll.objects.get()
    assert (roll.sides[0]["total"], roll.outcome) == (16, "success")
    assert ["Juggling, untrained", 0] in roll.sides[0]["terms"]


def test_meeting_anothers_roll_succeeds(table):
    faces = {"die-0-0-0": 5, "die-0-0-1": 5, "die-0-1-0": 6, "die-0-1-1": 6}
    guard = enter(table, "kaernest", **GUARD)
    table.post("npcs:roll", guard.pk, "contest", stat="Resolve", their_bonus=2, **faces)
    roll = Roll.objects.get()
    assert ([side["total"] for side in roll.sides], roll.outcome) == ([14, 14], "success")


@pytest.mark.parametrize("text", ["Wits -1", "Wits: −1", "Wits (-1)", "Wits-1"])
def test_a_score_as_people_type_it(text):
    assert Score.parse(text) == Score("Wits", -1)


@pytest.mark.parametrize("text", ["burn (Severe)", "severe burn", "burn - severe"])
def test_a_severe_wound_as_people_type_it(text):
    assert Wound.parse(text) == Wound("burn", severe=True)
    assert not Wound.parse("severed finger").severe


@pytest.mark.parametrize(
    ("sheet", "fields"),
    [("kaernest", {"other_skills": "Stealth 2 Spears 1"}), ("shinobi", {"skills": "Lie 2 Run 1"})],
)
def test_a_missing_comma_is_not_read_as_one_long_name(table, sheet, fields):
    assert "comma" in words(table.post("npcs:add-with-sheet", sheet, name="Mara", **fields))


def test_the_old_school_line_gives_both_armour_classes(table):
    stats = {"hit_points": 4, "hit_dice": "1", "armour_class": 12, "to_hit": 0, "morale_score": 7}
    orc = enter(table, "oldschool", name="Orc", **stats)
    assert "AC 7 [12], HD 1 (4hp), THAC0 19 [+0], ML 7" in orc.block.text


@pytest.mark.parametrize("sheet", ["d20", "oldschool"])
def test_a_stat_line_shares_its_morale_with_the_checks(table, sheet):
    orc = enter(table, sheet, name="Orc", morale_score=7)
    assert orc.morale_score == 7
    table.do(edit_npc, npc=orc, morale_score=9)
    assert named(table, "Orc").stats.morale_score == 9
