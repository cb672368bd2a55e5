from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate

from campaign.core.datafolder import make_data_folder
from campaign.core.rules.refusal import Refusal
from campaign.core.undo import seal_journals
from campaign.transfer import backups

from ..base import is_installed, needs_migrating


class Command(migrate.Command):
    """Django's own, with what an upgrade means for Retinue."""

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            make_data_folder(settings.DATA_DIR)  # before the system checks, which connect
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        was_behind = needs_migrating()
        only_looks = options["plan"] or options["check_unapplied"]
        if (was_behind or options["migration_name"]) and not only_looks:
            self.back_up()
        super().handle(*args, **options)
        if was_behind and not needs_migrating():
            seal_journals()

    def back_up(self) -> None:
        if backups.is_sqlite() and is_installed():
            try:
                copy = backups.back_up_by_itself("before-upgrade", backups.now())
            except Refusal as refusal:
                raise CommandError(f"Nothing is upgraded without a backup. {refusal}") from None
            self.stderr.write(f"Upgrading the database. It is backed up to {copy}", style_func=str)
