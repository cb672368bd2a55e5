from fractions import Fraction

import icepool
import pytest

from campaign.core.rules.dice import Dice, distribution
from campaign.core.rules.words import percent


@pytest.mark.parametrize(
    "dice", [Dice(1, 20), Dice(3, 6), Dice(3, 12, 2), Dice(6, 12, 2, worst=True)], ids=str
)
def test_totals_agree_with_icepool(dice):
    die = icepool.d(dice.sides)
    expected = (die.lowest if dice.worst else die.highest)(dice.number, dice.keep or dice.number)
    for total in expected.outcomes():
        ways = sum(weight for faces, weight in distribution(dice) if sum(faces) == total)
        assert Fraction(ways, dice.sides**dice.number) == expected.probability(total)


def test_a_chance_reads_as_certain_only_when_it_is():
    chances = [Fraction(0), Fraction(1, 400), Fraction(13, 80), Fraction(399, 400), Fraction(1)]
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "16%", ">99%", "100%"]
