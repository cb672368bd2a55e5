from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.notation import parse_notation
from campaign.core.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total", "written"),
    [
        ("1d5", [4], 4, "1d5"),
        ("2d6+1", [3, 6], 10, "2d6+1"),
        ("3d6-1d4", [1, 2, 3, 4], 2, "3d6-1d4"),
        (" 2 D 6 − 3 ", [1, 1], -1, "2d6-3"),
        ("d%", [100], 100, "1d100"),
        ("5-d4+2", [3], 4, "-1d4+7"),
        ("7", [], 7, "7"),
    ],
)
def test_dice_add_up(text, faces, total, written):
    notation = parse_notation(text)
    assert (notation.total(faces), str(notation)) == (total, written)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "is not dice") for text in ("", "d", "2d6+", "2d6 3", "1d6x2", "1d²", "1.5d6")),
        ("1d0", "sides"),
        ("1d1001", "sides"),
        ("0d6", "dice at once"),
        ("600d6+401d4", "dice at once"),
        ("1d6+1000001", "at most 1,000,000"),
        ("1+" * 60, "100 characters"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_notation(text)


@pytest.mark.parametrize(("faces", "cause"), [([1], "needs 2 dice"), ([1, 7], "cannot show 7")])
def test_faces_must_fit_the_dice(faces, cause):
    with pytest.raises(Refusal, match=cause):
        parse_notation("2d6").total(faces)


@given(st.text("0123456789d+-% ", max_size=12) | st.text())
def test_any_text_is_refused_or_reads_back_the_same(text):
    notation = None
    with suppress(Refusal):
        notation = parse_notation(text)
    assert notation is None or parse_notation(str(notation)) == notation
