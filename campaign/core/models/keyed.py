from uuid import uuid4

from django.db import models


class Keyed(models.Model):
    """Keys are random, because a gap in a sequence would show a player that something is hidden."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)

    class Meta:
        abstract = True
