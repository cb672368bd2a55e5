"""The ten seconds, on the GM's page and on the players'."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.table import HTMX, Table, signed_in, words

from .scene import Scene


class Watch:
    """The server's clock, which moves only when told."""

    def __init__(self):
        self.start = self.now = datetime.now(UTC).replace(microsecond=0)

    def set(self, seconds):
        self.now = self.start + timedelta(seconds=seconds)

    def began(self, page):
        """The second at which the page's timer began, if it has one."""
        found = re.search(r'data-timer="(\d+)"', page.text)
        assert found or "data-timer" not in page.text
        return found and int(found[1]) / 1000 - self.start.timestamp()


@pytest.fixture
def watch(monkeypatch):
    watch = Watch()
    monkeypatch.setattr("django.utils.timezone.now", lambda: watch.now)
    return watch


@pytest.fixture
def prepared(db, watch):
    """Kai, Mateo and Ren in seats 1 to 3, with a player looking on."""
    scene = Scene(Table("shinobi"))
    for name in ("Kai", "Mateo", "Ren"):
        scene.character(name)
    scene.press("party/")
    scene.add("Thug")
    scene.send("conflict/", difficulty="medium")
    scene.player = signed_in(scene.table.add_player().user)
    return scene


@pytest.fixture
def scene(prepared):
    prepared.press("next/")
    return prepared


def followed(scene, **headers):
    return scene.player.get(scene.table.url("combat:encounters"), headers=headers)


def poll(scene, digest=""):
    return followed(scene, **HTMX, **{"HX-Target": "poller", "X-Digest": digest})


def test_every_screen_counts_from_when_the_turn_began_or_the_gm_counted_again(scene, watch):
    def starts():
        return watch.began(scene.get()), watch.began(followed(scene))

    watch.set(4)
    assert starts() == (0, 0)
    for second, path in {5: "next/", 20: "count-again/", 30: "3/turn/"}.items():
        watch.set(second)
        scene.press(path)
        watch.set(second + 3)
        assert starts() == (second, second)


def test_a_poll_redraws_for_a_new_count_and_not_as_time_passes(scene, watch):
    digest = followed(scene).context["digest"]
    watch.set(60)
    scene.press("dice/", dice="1d6")
    assert poll(scene, digest).status_code == 204
    scene.press("count-again/")
    assert watch.began(poll(scene, digest)) == 60


def test_counting_again_is_no_entry_and_blocks_no_undo(scene, watch):
    watch.set(5)
    scene.press("next/")
    revision = scene.table.campaign.revision
    scene.press("count-again/")
    assert scene.table.campaign.revision == revision
    scene.table.undo()
    assert (scene.fight.current.name, watch.began(followed(scene))) == ("Kai", 0)


def test_the_whole_fight_can_be_undone_from_under_its_timers(scene):
    while scene.table.entries()[0].kind == "fight":
        scene.table.undo()
    assert "All is quiet" in words(followed(scene))


def test_players_learn_only_whether_there_is_a_timer(scene, watch):
    medium = poll(scene).content
    watch.set(5)
    scene.send("conflict/", difficulty="high")
    assert poll(scene).content == medium
    scene.send("conflict/", difficulty="low")
    assert watch.began(followed(scene)) is None
    assert "Nobody is being timed" in words(scene.press("count-again/"))
    watch.set(9)
    scene.send("conflict/", difficulty="high")
    assert watch.began(followed(scene)) == 9


def test_a_hidden_turn_changes_nothing_that_players_get(scene, watch):
    scene.press("reveal/", seat=2, visibility="hidden")
    before = poll(scene).content
    for second, path in {5: "next/", 8: "count-again/"}.items():
        watch.set(second)
        scene.press(path)
        assert watch.began(scene.get()) == second
        assert poll(scene).content == before


def test_the_timer_runs_for_players_when_a_hidden_one_acts_first(prepared, watch):
    prepared.press("reveal/", seat=1, visibility="hidden")
    watch.set(7)
    prepared.press("next/")
    assert watch.began(followed(prepared)) == 7


@pytest.mark.parametrize("visibility", ["hidden", "named"])
def test_players_see_no_timer_for_one_who_is_not_shown_in_full(scene, watch, visibility):
    scene.press("reveal/", seat=1, visibility=visibility)
    assert watch.began(followed(scene)) is None


def test_a_horde_is_not_timed(scene, watch):
    scene.add("Mob", "horde", visibility="full")
    scene.press("5/turn/")
    assert (watch.began(scene.get()), watch.began(followed(scene))) == (None, None)


def test_by_side_the_partys_turn_is_timed(scene, watch):
    watch.set(6)
    scene.press("turn-order/", by="side")
    assert (watch.began(scene.get()), watch.began(followed(scene))) == (6, 6)
    assert "Too slow" in words(scene.get())
