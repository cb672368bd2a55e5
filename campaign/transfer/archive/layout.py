"""What a campaign's file holds: every campaign row of every app, and no account.

Keys are not in it. Each table's rows are numbered from 1 and point at each other by number, so a
file has no way to name a row of another campaign.
"""

import hashlib
import json
from functools import cache
from typing import Any, TypeAlias

from django.apps import apps
from django.db import models

from campaign.core.models import Campaign, CampaignRow, Membership, User

from .upgrades import UPGRADES

Field: TypeAlias = "models.Field[Any, Any]"

FORMAT = "retinue-campaign"
VERSION = 1 + len(UPGRADES)
# These mean something only on the installation that made them.
LEFT_OUT = {
    "core.Campaign.slug",
    "core.Campaign.sealed_revision",
    "core.Campaign.side_changes",
}


@cache
def tables() -> dict[str, type[CampaignRow]]:
    found = {each._meta.label: each for each in apps.get_models() if issubclass(each, CampaignRow)}
    return dict(sorted(found.items()))


@cache
def fields_of(model: type[models.Model]) -> dict[str, Field]:
    return {
        field.name: field
        for field in model._meta.fields
        if not field.primary_key
        and field.related_model not in (Campaign, Membership, User)
        and str(field) not in LEFT_OUT
    }


def target_of(field: Field) -> str:
    """The table that a key points into, or blank for any other field."""
    return field.related_model._meta.label if isinstance(field.related_model, type) else ""


class Checksum:
    """Of the values alone, so that it outlives a change of spacing, line ends or key order."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()
        self._encode = json.JSONEncoder(sort_keys=True).encode

    def add(self, row: object) -> None:
        self._hash.update(self._encode(row).encode())

    def __str__(self) -> str:
        return self._hash.hexdigest()
