from fractions import Fraction as F  # noqa: N817

import icepool
import pytest

from campaign.core.rules.checks import Term, total
from loyalty.rules.morale import Situation, Troop
from loyalty.rules.registry import MORALE_RULES
from loyalty.rules.standing import Nerve

TWO_D6, TWO_D12 = MORALE_RULES["2d6"], MORALE_RULES["2d12"]
GUARD = Troop("Guard", against_authority=1, against_fear=3)


def holds(troop, situation=0):
    check = TWO_D6.check(troop, Situation((Term("Situation", situation),)))
    return next(iter(check.odds().values()))


def degrees(troop=GUARD, **situation):
    """Collapse, withdraw, hold and harden."""
    return list(TWO_D12.check(troop, Situation(**situation)).odds().values())[::-1]


def dice(troop=GUARD, **situation):
    return str(TWO_D12.check(troop, Situation(**situation)).sides[0].dice)


def test_2d6_holds_on_seven_or_more():
    assert holds(Troop("A")) == F(7, 12)
    assert holds(Troop("A", Nerve(-2))) == holds(Troop("A", Nerve(-1)), -1) == F(5, 18)


def test_an_own_score_comes_before_retainer_loyalty_and_both_roll_under():
    retainer = Nerve(1, roll_under=9)
    assert holds(Troop("A", retainer)) == F(30, 36)
    assert holds(Troop("A", score=6)) == F(15, 36)
    assert holds(Troop("A", retainer, score=6), -2) == F(10, 36)


def test_an_own_score_of_2_never_holds_and_12_always_does():
    assert (holds(Troop("A", score=2), 2), holds(Troop("A", score=12), -2)) == (0, 1)


def test_the_right_odds_on_2d12():
    assert degrees() == [F(1, 48), F(7, 16), F(25, 48), F(1, 48)]
    assert degrees(factors=["home"]) == [F(1, 432), F(377, 1728), F(625, 864), F(97, 1728)]
    two_penalties = degrees(factors=["terrain", "hurt"])
    assert two_penalties == [F(ways, 20736) for ways in (2095, 15581, 3055, 5)]


@pytest.mark.parametrize("net", [-10, -3, 4, 10])
def test_many_dice_agree_with_icepool(net):
    pick = icepool.d12.highest if net > 0 else icepool.d12.lowest
    expected = pick(2 + abs(net), 2) + 3
    assert sum(degrees(other_dice=Term("Test", net))[2:]) == expected.probability(">=", 16)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((1, 2), "collapses"), ((2, 2), "withdraws"), ((6, 6), "withdraws"), ((6, 7), "holds"),
     ((11, 11), "holds"), ((11, 12), "hardens")],
)  # fmt: skip
def test_the_edges_of_the_four_degrees(faces, outcome):
    assert TWO_D12.check(GUARD, Situation()).resolve(faces).key == outcome


def test_the_td_and_the_critical_margin_can_change():
    check = TWO_D12.check(GUARD, Situation(difficulty=Term("No quarter", 12), critical_margin=5))
    assert [check.resolve(faces).key for faces in ((2, 2), (4, 5), (7, 7))] == [
        "collapses",
        "holds",
        "hardens",
    ]


def test_the_cause_picks_the_pairing_and_loyalty_adds():
    def bonus(troop, **situation):
        return total(TWO_D12.check(troop, Situation(**situation)).sides[0].terms)

    assert (bonus(GUARD, trigger="leader"), bonus(GUARD, trigger="terror")) == (1, 3)
    assert bonus(GUARD, trigger="terror", pairing="authority") == 1
    assert bonus(Troop("No ratings", Nerve(-1))) == 2 - 1


def test_dice_cancel_and_each_cause_counts_once():
    assert dice(factors=["home", "relief", "terrain"]) == "3d12, best 2"
    assert dice(GUARD._replace(conditions=["Isolated"]), factors=["isolated"]) == "3d12, worst 2"
    assert dice(GUARD._replace(conditions=["Shaken"], badly_hurt=True)) == "4d12, worst 2"


def test_what_triggers_a_check_adds_no_die_to_it():
    assert dice(trigger="surrounded", factors=["cut-off"]) == "2d12"
    assert dice(GUARD._replace(conditions=["Frightened", "Terrified", "Leaderless"])) == "2d12"
