from typing import Any

from django.core.management.commands import migrate

from campaign.core.undo import seal_journals

from ..base import needs_migrating


class Command(migrate.Command):
    """Django's own, with what an upgrade means for Retinue."""

    def handle(self, *args: Any, **options: Any) -> None:
        was_behind = needs_migrating()
        super().handle(*args, **options)
        if was_behind and not needs_migrating():
            seal_journals()
