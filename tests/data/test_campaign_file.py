import json
import os
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from functools import reduce
from io import BytesIO
from operator import getitem
from pathlib import Path
from random import Random
from uuid import UUID

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from PIL import Image

from campaign.core.models import Campaign, Entry, User
from campaign.core.rules.refusal import Refusal
from campaign.house_rules.presets import PRESETS
from campaign.transfer.archive import layout, reading
from campaign.transfer.verify import mismatches
from npcs.models import NPC
from npcs.services.people import set_portrait
from tests.sample import sample_table
from tests.site.test_undo_everything import act
from tests.table import HTMX, Table, words

from .steps import exported, imported

RECORD = Path(__file__).with_name("exported_fields.json")
# Accounts, and what is of use only until the next action.
NOT_EXPORTED = {
    *(f"core.{name}" for name in ("Link", "Membership", "Player", "Press", "Trace", "User")),
    "combat.Timer",
    "loyalty.WeekDraft",
}
OURS = ("campaign", "combat", "loyalty", "npcs")


def picture(side=8):
    Image.new("RGB", (side, side), "red").save(data := BytesIO(), "WEBP")
    return data.getvalue()


def played(preset="d20", **sizes):
    table = sample_table(preset, **sizes)
    table.do(set_portrait, npc=NPC.objects.filter(campaign=table.campaign)[0], picture=picture())
    return table


def contents(campaign):
    """Every row, read without the export's help. A key stands as its table and place in order."""
    models = [m for m in apps.get_models() if m._meta.label not in NOT_EXPORTED]
    rows = {
        model._meta.label: list(model.objects.filter(campaign=campaign).order_by("pk").values())
        for model in models
        if hasattr(model, "campaign")
    }
    names = {row["id"]: (label, n) for label in rows for n, row in enumerate(rows[label])}
    names |= dict.fromkeys([campaign.pk, *User.objects.values_list("pk", flat=True)])
    for row in (row for label in rows for row in rows[label]):
        row |= {key: names.get(value) for key, value in row.items() if isinstance(value, UUID)}
        row.pop("actor_id", None)
    return rows


def test_no_model_is_left_out():
    ours = {m._meta.label for m in apps.get_models() if m.__module__.startswith(OURS)}
    assert ours - NOT_EXPORTED == {"core.Campaign", *layout.tables()}
    for model in layout.tables().values():
        assert not model._meta.many_to_many, model
        assert all(f.null for f in model._meta.fields if f.related_model is User), model
        targets = set(map(layout.target_of, layout.fields_of(model).values()))
        assert targets <= {"", *layout.tables()}, model


def test_fields_change_only_with_an_upgrade_step():
    """After adding a step to UPGRADES, run this once with RETINUE_RECORD_FIELDS=1."""
    now = {"version": layout.VERSION} | {
        model._meta.label: " ".join(
            f"{name}:{layout.target_of(field) or field.get_internal_type()}{'?' * field.null}"
            for name, field in sorted(layout.fields_of(model).items())
        )
        for model in (Campaign, *layout.tables().values())
    }
    if os.environ.get("RETINUE_RECORD_FIELDS"):
        RECORD.write_text(json.dumps(now, indent=1) + "\n")
    assert now == json.loads(RECORD.read_text())


@pytest.mark.parametrize("preset", PRESETS)
def test_export_import_export_is_equal(db, preset):
    table, chance = played(preset, weeks=8), Random(preset)
    for _ in range(40):
        act(table, chance)
    first = exported(table.campaign)
    copy = imported(first)
    assert exported(copy) == first.replace(table.campaign.slug.encode(), copy.slug.encode(), 1)
    assert contents(copy) == contents(table.campaign)
    assert list(mismatches(table.campaign)) == list(mismatches(copy)) == []


def test_it_holds_no_account(db):
    table = played()
    data = exported(table.campaign).decode()
    for user in (table.gm, table.member.user):
        assert user.password not in data
        assert str(user.pk) not in data
    copy = imported(data.encode())
    assert copy.memberships.count() == 1
    assert not copy.character_set.exclude(player=None).exists()


def test_play_goes_on_but_undo_stops_at_the_import(db):
    table = Table(campaign=imported(exported(played().campaign)))
    with pytest.raises(Refusal, match="Undo reaches back"):
        table.undo()
    before = table.snapshot()
    table.advance()
    table.undo()
    assert table.snapshot() == before


def test_a_file_saved_again_by_an_editor_is_the_same_file(db):
    document = json.loads(exported(played(weeks=1).campaign))
    text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert imported(text.encode(encoding)).npc_set.count() == len(
            document["tables"]["npcs.NPC"]
        )


def test_an_older_file_is_upgraded(table, monkeypatch):
    data = exported(table.campaign)
    monkeypatch.setattr(reading, "VERSION", layout.VERSION + 1)
    steps = [*reading.UPGRADES, lambda old: old["campaign"].update(name="Upgraded")]
    monkeypatch.setattr(reading, "UPGRADES", steps)
    assert imported(data).name == "Upgraded"


def edit(label, /, **values):
    return lambda document: document["tables"][label][0].update(values)


def settings(**values):
    return lambda document: document["campaign"].update(values)


DAMAGE = [
    (lambda document: document.update(version=99), "newer Retinue"),
    (lambda document: document.update(format="other"), "not a campaign"),
    (lambda document: document["tables"].pop("core.Roll"), "“core.Roll” is missing"),
    (lambda document: document["tables"].update({"core.User": []}), "“core.User” is unknown"),
    (lambda document: document["tables"]["loyalty.Event"].pop(), "checksum"),
    (lambda document: document["tables"]["core.Purse"][0].pop("spent"), "“spent” is missing"),
    (edit("npcs.NPC", name="Renamed"), "checksum"),
    (edit("npcs.NPC", id=2), "id number of its own"),
    (edit("npcs.NPC", name="a\0b"), "“name” holds a character"),
    (edit("npcs.NPC", name="x" * 101), "over 100 characters"),
    (edit("npcs.NPC", level=10**30), "a number that cannot be stored"),
    (edit("npcs.NPC", level=1.5), "not a whole number"),
    (edit("npcs.NPC", morale_score=13), "not from 2 to 12"),
    (edit("npcs.NPC", alignment="XX"), "not one of its choices"),
    (edit("npcs.NPC", sheet="gurps"), "stat sheet is unknown"),
    (edit("npcs.NPC", sheets={"d20": {"hit_points": "many"}}), "“sheets” is not in the form"),
    (edit("npcs.NPC", campaign="other"), "“campaign” is unknown"),
    (edit("core.Character", player=1), "“player” is unknown"),
    (edit("npcs.Portrait", webp=b64encode(b"<svg/>").decode()), "npcs.Portrait 1"),
    (edit("npcs.Portrait", webp=b64encode(picture(1025)).decode()), "1,024 pixels"),
    (edit("loyalty.Bond", npc=99_999), "points at no row of npcs.NPC"),
    (edit("loyalty.Bond", lines={"bribed": 1}), "line of treatment"),
    (edit("loyalty.Contract", wage_days=0), "wage is out of range"),
    (edit("loyalty.Contract", unbilled="1/0"), "not a fraction"),
    (edit("core.Purse", balance=-1), "never_overdrawn"),
    (settings(week_length=0), "no days"),
    (settings(start_date="soon"), "do not fit together"),
    (settings(revision=1), "past the campaign’s revision"),
    (settings(house_rules={"flanking": True}), "do not fit together"),
    (settings(house_rules={"fade_weeks": "4"}), "“house_rules”"),
]


def test_damage_is_refused_by_cause_and_changes_nothing(db):
    table = played(weeks=1)
    data, entries = exported(table.campaign), Entry.objects.count()
    foreign = edit("loyalty.Bond", npc=str(NPC.objects.first().pk)), "not the number of a row"
    for damage, cause in [*DAMAGE, foreign]:
        damage(document := json.loads(data))
        with pytest.raises(Refusal, match=cause):
            imported(document)
    with pytest.raises(Refusal, match="cut short at line"):
        imported(data[: len(data) // 2])
    assert (Campaign.objects.count(), Entry.objects.count()) == (1, entries)


def paths(value, above=()):
    """The way to each value in a row. Of a list, only to the first."""
    keys = value if isinstance(value, dict) else [0] if value and isinstance(value, list) else []
    for key in keys:
        yield (*above, key)
        yield from paths(value[key], (*above, key))


def edits(data):
    """Each is a table, a way into its rows, and a value to put there in every row."""
    document = json.loads(data)
    for label, rows in {"": [document["campaign"]], **document["tables"]}.items():
        for path in sorted({path for row in rows for path in paths(row)}, key=str):
            yield from ((label, path, value) for value in (0, -1, 30_000, "", "x", None, {}, []))


def edited(data, label, path, value):
    document = json.loads(data)
    for row in document["tables"][label] if label else [document["campaign"]]:
        with suppress(LookupError, TypeError):
            holder = reduce(getitem, path[:-1], row)
            holder[path[-1]] = value
    return document


def test_an_accepted_edit_breaks_no_page(db):
    """Every 97th of them. RETINUE_EDIT_STEP=1 tries them all."""
    data, outcomes = exported(played(weeks=2).campaign), Counter()
    for each in list(edits(data))[:: int(os.environ.get("RETINUE_EDIT_STEP", 97))]:
        with transaction.atomic():
            try:
                table = Table(campaign=imported(edited(data, *each), accept_edits=True))
            except Refusal:
                outcomes["refused"] += 1
                continue
            outcomes["accepted"] += 1
            for url in pages_of(table):
                assert table.client.get(url).status_code < 500, (each, url)
            with suppress(Refusal):
                table.advance()
            transaction.set_rollback(True)
    assert outcomes["accepted"]
    assert outcomes["refused"]


def pages_of(table):
    names = ("home", "journal", "party", "settings", "npcs:list", "loyalty:roster", "downtime:week")
    yield from map(table.url, names)
    oda = NPC.objects.filter(campaign=table.campaign, name__startswith="Oda").exclude(bonds=None)
    for npc in oda:
        yield table.url("loyalty:hireling", npc.pk)
        yield table.url("npcs:page", npc.pk)


def test_the_pages_export_and_import(db, monkeypatch):
    table = played(weeks=1)
    download = table.get("export-campaign")
    assert "attachment" in download["Content-Disposition"]
    data = download.getvalue()

    def upload(content):
        file = SimpleUploadedFile("campaign.json", content)
        return table.client.post("/import/", {"file": file}, headers=HTMX)

    assert "checksum" in words(upload(data.replace(b"Oda", b"Ada")))
    assert upload(data)["HX-Redirect"] == f"/c/{table.campaign.slug}-2/"
    monkeypatch.setattr("campaign.transfer.forms.MOST_CAMPAIGN_MEGABYTES", 0)
    assert "retinue importcampaign" in words(upload(data))
