from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.core.rules.refusal import Refusal


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


class RetinueCommand(BaseCommand):
    """Brings the database up to date before it runs, and reports a refusal in one line."""

    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.prepare(**options)
            self.run(**options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None

    def prepare(self, **options: Any) -> None:
        if needs_migrating():
            call_command("migrate", verbosity=0, interactive=False)

    def run(self, **options: Any) -> None:
        raise NotImplementedError
