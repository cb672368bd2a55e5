"""A campaign as one JSON file, a row to a line."""

import json
from base64 import b64encode
from collections.abc import Callable
from typing import IO, Any
from uuid import UUID

from django.db import models, transaction

from campaign.core.models import Campaign, CampaignRow
from campaign.core.models.fields import LooseKey

from ..files import Progress, silently
from .layout import FORMAT, VERSION, Checksum, Field, fields_of, tables, target_of

OPENING = f'{{"format": "{FORMAT}", '.encode()
PLAIN = (
    models.BooleanField, models.CharField, models.FloatField, models.IntegerField,
    models.JSONField, models.TextField,
)  # fmt: skip
LOOSE_TARGETS = {"combat.Encounter", "core.Character", "npcs.NPC"}
Numbers = dict[str, dict[UUID, int]]  # by table and key


@transaction.atomic
def export_campaign(campaign: Campaign, file: IO[bytes], progress: Progress = silently) -> None:
    # The journal's own lock, so that no entry lands between one table and the next.
    campaign = Campaign.objects.select_for_update().get(pk=campaign.pk)
    stored = {label: _rows(model, campaign) for label, model in tables().items()}
    numbers: Numbers = {label: {} for label in stored}
    targets = {target_of(f) for model in tables().values() for f in fields_of(model).values()}
    for label in targets | LOOSE_TARGETS:
        if label:
            keys = stored[label].values_list("pk", flat=True)
            numbers[label] = {key: number for number, key in enumerate(keys, 1)}
    checksum = Checksum()
    settings = {name: getattr(campaign, name) for name in fields_of(Campaign)}
    checksum.add(settings)
    file.write(OPENING + f'"version": {VERSION},\n"slug": "{campaign.slug}",\n'.encode())
    file.write(f'"campaign": {json.dumps(settings)},\n"tables": {{'.encode())
    for index, (label, rows) in enumerate(stored.items()):
        comma = "," if index else ""
        file.write(f'{comma}\n"{label}": ['.encode())
        fields = fields_of(rows.model)
        writers = {name: to for name, field in fields.items() if (to := _writer(field, numbers))}
        for number, values in enumerate(rows.values_list(*fields).iterator(), 1):
            row = {"id": number, **dict(zip(fields, values, strict=True))}
            for name, write in writers.items():
                row[name] = None if row[name] is None else write(row[name])
            checksum.add(row)
            if number % 5000 == 0:
                progress(f"{label}: {number:,} rows")
            comma = "," if number > 1 else ""
            file.write(f"{comma}\n{json.dumps(row)}".encode())
        file.write(b"]")
    file.write(f'}},\n"checksum": "{checksum}"}}\n'.encode())


def _rows(model: type[CampaignRow], campaign: Campaign) -> "models.QuerySet[CampaignRow]":
    """Without what players wrote about something that is undone: no redo outlives an export."""
    rows = model._base_manager.filter(campaign=campaign).order_by("pk")
    for name, field in fields_of(model).items():
        if not (getattr(field, "db_constraint", True) or field.null):
            rows = rows.filter(**{f"{name}__campaign": campaign})
    return rows


def _writer(field: Field, numbers: Numbers) -> Callable[[Any], object] | None:
    if target := target_of(field):
        return numbers[target].get
    if isinstance(field, LooseKey):
        named = ((label, *row) for label in LOOSE_TARGETS for row in numbers[label].items())
        return {key: f"{label} {number}" for label, key, number in named}.get
    if isinstance(field, models.BinaryField):
        return lambda value: b64encode(value).decode()
    return None if isinstance(field, PLAIN) else str
