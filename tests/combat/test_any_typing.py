"""Whatever mix of valid, blank and mistyped values a fight's form gets, it answers in words."""

from random import Random

import pytest
from django import forms
from django.db import transaction

from campaign.harness.addresses import addresses
from campaign.harness.encounter import running_encounter
from campaign.harness.writes import WRITES
from combat.forms.checks import fight_check_forms
from combat.forms.combatants import FORMS
from tests.sample import sample_table
from tests.table import HTMX, words

from .scene import Scene

TRIES = 8
MISTYPED = ("x", "-1000", "1.5", "9" * 12, "2d", "?" * 2001)
PREVIEW, ODDS = HTMX | {"HX-Target": "preview"}, HTMX | {"HX-Target": "forecast"}


def valid(field, chance):
    if isinstance(field, forms.BooleanField):
        return "on"
    if isinstance(field, forms.ChoiceField):
        return str(chance.choice([key for key, _ in field.choices] or [""]))
    if isinstance(field, forms.IntegerField):
        return str(max(chance.randint(1, 4), field.min_value or 0))
    return chance.choice(["3", "1d6"])


def mixes(form, chance):
    """Each is what to send, and the same with a valid value for every mistyped one.

    Most have few faults, since a check of the whole form is reached only when the rest is right.
    """
    opening = {field.name: field.value() for field in form if field.value() not in (None, False)}
    filled = {name: valid(field, chance) for name, field in form.fields.items()}
    for name in form.fields:  # every field fails once, beside all the others filled in
        yield filled | {name: chance.choice(MISTYPED)}, filled
    for _ in range(TRIES):
        names = chance.sample(list(form.fields), chance.randint(0, len(form.fields)))
        right = opening | {name: valid(form.fields[name], chance) for name in names}
        right |= {name: "" for name in form.fields if chance.random() < 0.15}
        wrong = chance.sample(names, min(len(names), chance.randint(0, 2)))
        yield right | {name: chance.choice(MISTYPED) for name in wrong}, right


def send(client, url, data, headers=HTMX):
    """Nothing is kept, so that each try meets the same fight."""
    with transaction.atomic():
        response = client.post(url, data, headers=headers)
        transaction.set_rollback(True)
    assert response.status_code in (200, 422), (url, data)
    return response


@pytest.fixture
def scene(db):
    table = sample_table()
    scene = Scene(table, running_encounter(table.campaign))
    scene.send("consequence/", **{"harm-1": 1})
    return scene


def test_every_dialog(scene):
    client, urls = scene.table.client, addresses(scene.table.campaign)
    dialogs = [urls[route] for route in WRITES if route.startswith("combat:")]
    dialogs += [f"{scene.url}add/{kind}/" for kind in FORMS]
    dialogs += [f"{scene.url}{scene.seat(name)}/edit/" for name in ("Isolde", "Archers", "Mob")]
    dialogs.append(f"{scene.url}{scene.seat('Mob')}/onslaught/")
    tried = set()
    for url in dict.fromkeys(dialogs):
        opened = client.get(url, headers=HTMX)
        if opened.status_code != 200:  # only a button
            continue
        form = opened.context["form"]
        tried.add(type(form).__name__)
        for typed, mended in mixes(form, Random(type(form).__name__)):
            answer = send(client, url, typed)
            if 'id="preview"' in opened.text and "<input" not in opened.context["preview"]:
                assert_trusts_no_failure(client, url, typed, mended, answer)
    assert tried >= {"VolleyForm", "ConsequenceForm", "FighterForm", "SwarmForm", "AftermathForm"}


def assert_trusts_no_failure(client, url, typed, mended, answer):
    """A preview names its trouble, or else does not depend on the fields that failed."""
    shown = send(client, url, typed, PREVIEW)
    if answer.status_code == 422 and "refused" not in shown.text:
        failed = answer.context["form"].errors
        without = typed | {name: value for name, value in mended.items() if name in failed}
        other = send(client, url, without, PREVIEW)
        assert "refused" in other.text or words(other) == words(shown), (url, typed)


@pytest.mark.parametrize("morale_rules", ["2d6", "2d12"])
def test_every_check(scene, morale_rules):
    campaign, client = scene.table.campaign, scene.table.client
    type(campaign).objects.filter(pk=campaign.pk).update(morale_rules=morale_rules)
    rollers = [scene.fight.pending[0].target, scene["Mob"]]
    for kind, form_class in fight_check_forms(campaign).items():
        if kind != "morale" and morale_rules != campaign.morale_rules:
            continue
        who = next(each for each in rollers if form_class.suits([each]))
        url, chance = f"{scene.url}checks/{kind}/{who.seat}/", Random(kind)
        form = client.get(url, headers=HTMX).context["panel"].form
        for typed, _ in mixes(form, chance):
            die = {"die-0-0-0": chance.choice(["", "", "3", *MISTYPED])}
            send(client, url, typed | die, ODDS)
            send(client, f"{url}roll/", typed | die)
