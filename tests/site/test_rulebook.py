import pytest

from tests.table import words


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("pay", "Pounds, shillings and pence 8d"),
        ("fear-and-respect", "Life put at risk +2 to +6"),
        ("fear-and-respect", "150% or more −1"),
        ("old-school", "2 or less Attacks 3 to 5 Hostile"),
        ("old-school", "18 or more Unshakeable Never flees"),
        ("kaernest", "against TD 16"),
        ("hordes", "natural 19 or 20"),
        ("hack100", "Very hard −40"),
        ("shinobi", "Jonin −2"),
    ],
)
def test_each_games_page_shows_its_tables(table, game, line):
    assert line in words(table.client.get(f"/rules/{game}/"))


def test_the_licence_names_its_sources(table):
    notice = words(table.client.get("/credits/")).partition("15. COPYRIGHT NOTICE")[2]
    assert "System Reference Document" in notice
    assert "Ultimate NPCs" in notice
