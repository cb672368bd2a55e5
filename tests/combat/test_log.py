"""An undone line stays in the log, and an undo advises only what can be done."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.undo import seal_journals
from combat.reads.log import Log
from tests.table import HTMX, words

from .scene import Scene


@pytest.fixture
def scene(table):
    scene = Scene(table)
    scene.add("Ogre", max_health=500)
    return scene


def hit(scene, *hits):
    for each in hits:
        scene.press("1/harm/", hits=each)


def lines(scene, page=1):
    return scene.get(page=page).context["page"].items


def post(scene, url):
    response = scene.table.client.post(url, headers=HTMX)
    scene.table.campaign.refresh_from_db()
    return response


def test_an_undone_line_is_struck_through_and_can_be_redone(scene):
    hit(scene, 5)
    scene.press("dice/", dice="3")
    post(scene, lines(scene)[1].turn_url)
    assert [line.undone for line in lines(scene)] == [False, True, False]
    assert '<s class="struck">Ogre takes 5 (495 of 500).</s>' in scene.get().text
    post(scene, lines(scene)[1].turn_url)
    assert (scene["Ogre"].damage, any(line.undone for line in lines(scene))) == (5, False)


def test_undone_lines_keep_their_places_across_pages(scene):
    for number in range(30):
        scene.press("dice/", dice=number)
    before = [lines(scene, page) for page in (1, 2, 3)]
    undone = [before[0][11], before[1][0], before[2][3]]
    for line in undone:
        post(scene, line.turn_url)
    after = [line for page in (1, 2, 3) for line in lines(scene, page)]
    assert [line.text for line in after] == [line.text for page in before for line in page]
    assert [line.text for line in after if line.undone] == [line.text for line in undone]
    assert len(after) == 31


def test_the_undo_key_walks_back_through_this_fight_alone(scene):
    hit(scene, 1, 2)
    scene.send("edit/", name="The bridge")
    scene.press("next/")
    hit(scene, 4)
    other = Scene(scene.table, name="Elsewhere")
    other.add("Rat")
    damage = []
    while url := Log(scene.fight).undo_url():
        damage.append(scene["Ogre"].damage)
        assert post(scene, url).status_code == 200
    assert damage == [7, 3, 3, 3, 1, 0]
    assert (scene.fight.seated, len(other.fight.seated)) == ([], 1)


def test_a_page_reads_no_more_of_a_long_log_than_it_shows(scene):
    hit(scene, *[1] * 20)
    log = Log(scene.fight)
    with CaptureQueriesContext(connection) as queries:
        list(log[0:13])
    assert [query["sql"].endswith("LIMIT 13") for query in queries] == [True, True]


def test_what_is_out_of_reach_offers_no_undo_and_no_correction(scene):
    hit(scene, 1)
    url = lines(scene)[0].turn_url
    seal_journals()
    refusal = words(post(scene, url))
    assert ("Undo reaches back" in refusal, "orrect" in refusal) == (True, False)
    assert not Log(scene.fight).undo_url()
    assert not any(line.turn_url for line in lines(scene))


def test_a_correction_is_advised_only_where_there_is_one(scene):
    table = scene.table
    hit(scene, 1, 2)
    question = words(post(scene, lines(scene)[1].turn_url))
    assert ("Undo all of this?" in question, "orrect" in question) == (True, False)
    oda = table.hire(table.character())
    hiring = table.events(oda)[0].entry_id
    table.advance()
    assert table.url("entry", hiring) + '"' in table.post("undo", hiring).text
    assert "Correct" in words(table.get("entry", hiring))
    seal_journals()
    assert "and correct it" in words(table.post("undo", hiring))
