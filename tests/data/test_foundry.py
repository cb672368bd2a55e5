import json

import pytest

from .steps import drafts, read


def ose(kind="monster", items=(), **data):
    base = {"retainer": {}, "thac0": {"value": 19}, "hp": {"max": 6, "hd": "1d8"}}
    return {"name": "Wat", "type": kind, "system": base | data, "items": list(items)}


def fifth(calc="default", dex=16, items=(), **ac):
    attributes = {"ac": {"calc": calc, **ac}, "hp": {"max": 6}}
    abilities = {"dex": {"value": dex}, "wis": {"value": 14}}
    data = {"attributes": attributes, "abilities": abilities}
    return {"name": "Wat", "type": "npc", "data": data, "items": list(items)}


def item(kind, /, equipped=True, **data):
    return {"name": kind, "type": kind, "system": {"equipped": equipped, **data}}


def armour(kind, value, dex=None, **options):
    return item("equipment", armor={"type": kind, "value": value, "dex": dex}, **options)


D35E = {
    "name": "Wat",
    "data": {"attributes": {"ac": {"normal": {"value": 0, "total": 18}}, "hp": {"max": 6}}},
    "items": ["a1b2"],
}
MAIL = item("armor", type="light", aac={"value": 14})
SHIELD = item("armor", type="shield", aac={"value": 1})
LATER_PLATE = item("equipment", type={"value": "heavy"}, armor={"value": 18})


@pytest.mark.parametrize(
    ("actor", "right"),
    [
        (ose(aac={"value": 13}, ac={"value": 0}), 13),
        (ose(aac={"value": 0}, ac={"value": 4}), 15),
        (ose("character", aac={"value": 0}), 10),
        (ose("character", [MAIL, SHIELD], aac={"mod": 1}, scores={"dex": {"value": 16}}), 18),
        (ose("character", [item("armor", False, aac={"value": 16})], scores={"dex": 3}), 7),
        (D35E, 18),
        (fifth("natural", flat=17), 17),
        (fifth(), 13),
        (fifth(items=[armour("light", 11), armour("shield", 2)]), 16),
        (fifth(items=[armour("medium", 14, dex=2)]), 16),
        (fifth(dex=8, items=[LATER_PLATE]), 18),
        (fifth(items=[armour("heavy", 18, equipped=False)]), 13),
        (fifth("unarmoredMonk"), 15),
        (fifth("custom"), None),
    ],
)
def test_armour_class(actor, right):
    assert read(json.dumps(actor), "hit_points", "armour_class") == [("Wat", 6, right)]


def test_a_characters_hit_points_are_added_up():
    steps = [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 4}}]
    actor = fifth(items=[item("class", levels=3, hitDice="d10", advancement=steps)])
    actor["data"]["attributes"]["hp"]["max"] = None
    actor["data"]["abilities"]["con"] = {"value": 14}
    assert read(json.dumps(actor), "hit_points", "level") == [("Wat", 10 + 6 + 4 + 3 * 2, 3)]


def test_html_arrives_as_plain_text_for_the_gm_alone():
    biography = "<p>Spy &amp; <b>thief</b></p><script>x()</script><p>@UUID[a.b]{Oda} knows</p>"
    [draft] = drafts(json.dumps(ose(details={"biography": biography, "morale": "Varies"})))
    assert draft.values["notes"] == "Morale: Varies\nSpy & thief\nOda knows"
    assert not {"description", "morale_score"} & draft.values.keys()


def test_a_worlds_file_keeps_each_actors_last_line():
    lines = [
        ose() | {"_id": "a"},
        ose() | {"_id": "b"},
        ose() | {"_id": "a", "name": "Oda"},
        {"_id": "b", "$$deleted": True},
    ]
    assert read("\n".join(map(json.dumps, lines))) == [("Oda",)]
    assert len(read(json.dumps({"entries": [ose(), fifth()]}))) == 2


@pytest.mark.parametrize(
    ("actor", "cause"),
    [
        (ose(hp={"max": 3, "bhr": "1d3"}), "ACKS"),
        (ose(retainer={"category": "henchman"}), "ACKS"),
        (D35E | {"_stats": {"systemId": "pf1"}}, "“pf1”"),
        ({"name": "Wat", "system": {"wounds": 3}, "items": []}, "does not name"),
        ({"name": "left-pad"}, "not a Foundry actor"),
    ],
)
def test_other_systems_are_refused_by_name(actor, cause):
    [draft] = drafts(json.dumps(actor))
    assert cause in draft.fault
