"""Random play, with every kind of group at once, keeps the books straight and undoes to nothing."""

from random import Random

import pytest

from campaign.house_rules.presets import PRESETS
from combat.rules.effects import MENU
from combat.rules.vitals import GIVING_WAY, STATUSES
from tests.factories import PELL
from tests.table import Table

from .scene import Scene


def act(scene, chance):
    """One action by a GM who does not mind being refused."""
    who = chance.choice(scene.fight.seated)
    seat, number = who.seat, chance.randint(1, 12)
    actions = [
        ("next/", {}),
        (f"{seat}/turn/", {}),
        (f"{seat}/harm/", {chance.choice(["hits", "hits", "healing", "fallen"]): number}),
        (f"{seat}/conditions/", {"conditions": "Terrified", "wounds": "Gash (severe)"}),
        (f"{scene.seat('Horde')}/volley/", {"weapon": "ranged", f"at-{seat}": number}),
        (f"{scene.seat('Horde')}/blast/", {"caught": number, "damage": "1d8"}),
        (f"checks/{chance.choice(['morale', 'swarm', 'defence'])}/{seat}/roll/", {}),
        (f"checks/{chance.choice(['attack', 'action'])}/{seat}/roll/", {}),
        ("give-way/", {"troops": seat, "how": chance.choice(list(GIVING_WAY))}),
        (
            "consequence/",
            {"occasion": "reaction", "targets": seat, "grade": "poor", "strengths": 3}
            | {chance.choice(list(MENU)): 1, "at_random": "on"},
        ),
        (f"consequence/{chance.randint(1, 2)}/take/", {}),
    ]
    if chance.random() < 0.1:
        scene.attempt("edit/", who.name, status=chance.choice(list(STATUSES)))
    path, data = chance.choice(actions)
    assert scene.press(path, **data).status_code < 500


@pytest.mark.django_db
@pytest.mark.parametrize("preset", PRESETS)
def test_random_play(preset):
    chance, table = Random(preset), Table(preset)
    isolde = table.character()
    table.hire(isolde)
    table.hire(isolde, PELL, headcount=9)
    before, number = table.snapshot(), table.campaign.revision
    scene = Scene(table)
    scene.press("party/")
    chief = scene.add("Chief", max_health=9)
    for kind in ("band", "horde", "swarm"):
        scene.add(kind.capitalize(), kind, size=30, leader=chief)
    scene.send("conflict/", difficulty="high", shrinks=2)
    for _ in range(70):
        act(scene, chance)
        fight = scene.fight
        assert 0 <= fight.actions_left <= fight.action_limit
        assert all(0 <= each.standing <= each.size and each.damage >= 0 for each in fight.seated)
        assert all(each.standing for each in fight.active)
    assert scene.get().status_code == 200
    scene.send("end/")
    assert table.campaign.revision > number + 30
    for entry in table.entries():
        if entry.number > number:
            table.undo(entry)
    assert table.snapshot() == before
