from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def names_locked() -> Iterator[None]:
    """A transaction in which nobody else can take a username or a campaign's address."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite has only one writer at a time
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext('retinue names'))")
        yield
