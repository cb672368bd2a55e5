import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.core.datafolder import DATABASE_FILE
from campaign.core.models import Campaign, User
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.transfer.files import explained
from campaign.transfer.restoring import is_from_a_newer_release

QUIET_SECONDS = 2


def is_installed() -> bool:
    """Whether there is an account or a campaign, in a database of any release."""
    file = settings.DATA_DIR / DATABASE_FILE
    with explained(f"read the data folder {settings.DATA_DIR}"):
        if connection.settings_dict["NAME"] == file and not file.exists():
            return False  # to connect would make it
    tables = connection.introspection.table_names()
    return any(
        model._meta.db_table in tables and model.objects.exists() for model in (User, Campaign)
    )


def whereabouts() -> str:
    if connection.vendor == "sqlite":
        return f"{settings.DATA_DIR} (set by RETINUE_DATA_DIR)"
    return f"the database “{connection.settings_dict['NAME']}” (set by DATABASE_URL)"


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    if is_from_a_newer_release(executor.loader.applied_migrations):
        raise CommandError("This database is from a newer Retinue. Upgrade, or restore a backup.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def taking_turns() -> Iterator[None]:
    """Servers that share a PostgreSQL database may start together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('retinue'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext('retinue'))")


def campaign_named(slug: str) -> Campaign:
    if campaign := Campaign.objects.filter(slug__iexact=slug).first():
        return campaign
    slugs = list(Campaign.objects.order_by("slug").values_list("slug", flat=True))
    raise Refusal(f"There is no campaign {slug}. {_known('campaigns', slugs)}")


def user_named(username: str) -> User:
    if user := User.objects.filter(username__iexact=username).first():
        return user
    names = list(User.objects.order_by("username").values_list("username", flat=True))
    raise Refusal(f"There is no account named {username}. {_known('accounts', names)}")


def _known(things: str, names: list[str]) -> str:
    return f"The {things} are {listed(names, 20)}." if names else "There are none yet."


class RetinueCommand(BaseCommand):
    """Brings the database up to date before it runs, and reports a refusal in one line."""

    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.next_report = time.monotonic() + QUIET_SECONDS
        if isinstance(sys.stdout, TextIOWrapper):  # a name must not fail on a narrow console
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            self.prepare(**options)
            self.run(**options)
        except Refusal as refusal:
            raise CommandError(" ".join(str(refusal).split())) from None
        except DatabaseError as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"The database failed: {cause}. Check {whereabouts()}.") from error

    def progress(self, step: str) -> None:
        """Say where a long command has got to. A quick one says nothing."""
        if time.monotonic() >= self.next_report:
            self.next_report = time.monotonic() + 1
            self.remark(f"{step}…")

    def remark(self, line: str) -> None:
        """On standard error, which leaves standard output to the result."""
        self.stderr.write(line, style_func=str)

    def prepare(self, *args: Any, **options: Any) -> None:
        """A command that may start an installation overrides this."""
        if not is_installed():
            raise Refusal(f"There is no installation in {whereabouts()}: no account, no campaign.")
        self.upgrade()

    def upgrade(self) -> None:
        with taking_turns():
            if needs_migrating():
                call_command("migrate", verbosity=0, interactive=False)

    def run(self, *args: Any, **options: Any) -> None:
        """It takes its arguments by name."""
        raise NotImplementedError
