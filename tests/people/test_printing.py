from tests.npcs.helpers import GOBLIN, enter
from tests.table import words


def test_a_retinue_prints_with_stats_for_the_gm_and_without_for_its_player(table):
    table.hire(table.isolde, enter(table, "hack100", **GOBLIN), role="scout")
    table.hire(table.corvin, {"name": "Pell"}, party=True)
    url = table.url("people:retinue", table.isolde.pk)
    gm, player = words(table.client.get(url)), words(table.player.get(url))
    for text in ("Goblin", "5 sp a day"):
        assert text in gm
        assert text in player
    for text in ("Wolf Handling", "Raided the village"):
        assert text in gm
        assert text not in player
    assert "Pell" not in gm + player


def test_a_player_cannot_print_anothers_retinue(table):
    assert table.player.get(table.url("people:retinue", table.corvin.pk)).status_code == 404
