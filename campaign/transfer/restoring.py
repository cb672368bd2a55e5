"""Putting a backup in the place of the SQLite database."""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaign.core.datafolder import has_log
from campaign.core.rules.refusal import Refusal

from . import backups
from .contents import Contents
from .files import Progress, first_bytes, replacing

COMPANIONS = ("-wal", "-shm", "-journal")
OUR_TABLES = {"core_campaign", "core_link", "django_migrations", "django_session"}


def restore(source: Path, progress: Progress) -> Path | None:
    """Answers where the present database went. The caller holds the data folder."""
    present = backups.database()
    if first_bytes(source, len(backups.OPENING)) != backups.OPENING:
        raise Refusal(f"{source} is not a backup. For an exported campaign, use importcampaign.")
    connection.close()
    with replacing(present) as partial:
        progress("Copying")
        # A copy of retinue.sqlite3 itself may lie where nothing can be written.
        with backups.reading(source, immutable=not has_log(source.resolve())) as backup:
            backups.copy(backup, partial)
        progress("Checking the copy")
        backups.check_whole(partial, name=str(source))
        _check_ours(partial, name=str(source))
        _shut_everyone_out(partial)
        return _set_aside(present)


def is_from_a_newer_release(applied: Iterable[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    replaced = {tuple(old) for migration in known.values() for old in migration.replaces}
    return bool(set(applied) - known.keys() - replaced)


def _check_ours(path: Path, *, name: str) -> None:
    empty = f"{name} holds no account and no campaign, so there is nothing to restore."
    with backups.reading(path, name=name) as copy:
        tables = {table for (table,) in copy.execute("SELECT name FROM sqlite_master")}
        if not tables:
            raise Refusal(empty)
        if not tables.issuperset(OUR_TABLES):
            raise Refusal(f"{name} is a database, but not Retinue’s.")
        if broken := copy.execute("PRAGMA foreign_key_check").fetchone():
            raise Refusal(f"{name} is damaged: a row of {broken[0]} points at nothing.")
        if is_from_a_newer_release(copy.execute("SELECT app, name FROM django_migrations")):
            raise Refusal(f"{name} is from a newer Retinue. Upgrade this one first.")
        if Contents.read(copy).is_empty:
            raise Refusal(empty)


def _shut_everyone_out(path: Path) -> None:
    """A backup holds sessions and links that have since been ended, spent or withdrawn. They go
    before the copy takes its place, so that no failure afterwards can leave them working."""
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("DELETE FROM django_session")
        copy.execute("DELETE FROM core_link")


def _set_aside(present: Path) -> Path | None:
    """Moved rather than copied, because it may be too damaged to read."""
    aside = backups.place_aside()
    if present.exists():
        # Folds in what a killed server left in the write-ahead log, where that can be done.
        with suppress(sqlite3.Error), closing(sqlite3.connect(present)) as old:
            old.execute("PRAGMA journal_mode=DELETE")
    for ending in ("", *COMPANIONS):
        with suppress(FileNotFoundError):
            shutil.move(f"{present}{ending}", f"{aside}{ending}")
    return aside if aside.exists() else None
