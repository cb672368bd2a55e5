"""Copies of the whole SQLite database, taken while people write, and putting one back."""

import logging
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaign.core.rules.refusal import Refusal

from .files import Progress, explained, first_bytes, replacing, silently

OPENING = b"SQLite format 3\0"
KEPT = {"daily": 14, "before-upgrade": 5}
LOOK_EVERY = 600  # seconds
COMPANIONS = ("-wal", "-shm", "-journal")

logger = logging.getLogger(__name__)


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database() -> Path:
    if not is_sqlite():
        raise Refusal(
            "This installation is on PostgreSQL: back it up with pg_dump and restore it with "
            "pg_restore. exportcampaign and importcampaign work on any database."
        )
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def back_up(target: Path, progress: Progress = silently) -> None:
    if target.exists() and target.samefile(database()):
        raise Refusal(f"{target} is the database itself.")
    with replacing(target, opening=OPENING) as partial:
        progress("Copying")
        _copy(database(), partial)
        progress("Checking the copy")
        _check_whole(partial, name="The database")


def back_up_by_itself(kind: str, stamp: str) -> Path:
    """The oldest of its kind go only once the new one is whole."""
    with explained(f"make {folder()}"):
        folder().mkdir(mode=0o700, exist_ok=True)
    back_up(target := folder() / f"{kind}-{stamp}.sqlite3")
    # Never the new one, whatever a wrong clock has named the others.
    others = sorted(set(folder().glob(f"{kind}-*.sqlite3")) - {target}, reverse=True)
    for old in others[KEPT[kind] - 1 :]:
        old.unlink()
    return target


def back_up_for_the_day(today: date) -> None:
    if not (folder() / f"daily-{today}.sqlite3").exists():
        back_up_by_itself("daily", str(today))


def keep_backing_up() -> None:
    """For a thread of the server. It goes by the date, since a laptop sleeps through timers."""
    for stale in folder().glob(".partial-*"):  # left by a server that stopped in mid-copy
        shutil.rmtree(stale, ignore_errors=True)
    while True:
        try:
            back_up_for_the_day(date.today())
        except (Refusal, OSError) as error:
            logger.error("The daily backup failed. %s", error)
        time.sleep(LOOK_EVERY)


def now() -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def restore(source: Path, progress: Progress) -> Path | None:
    """Answers where the present database went. The caller holds the data folder."""
    present = database()
    if first_bytes(source, len(OPENING)) != OPENING:
        raise Refusal(f"{source} is not a backup. For an exported campaign, use importcampaign.")
    connection.close()
    with replacing(present) as partial:
        progress("Copying")
        _copy(source, partial)
        progress("Checking the copy")
        _check_whole(partial, name=str(source))
        _check_ours(partial, name=str(source))
        return _set_aside(present)


def _copy(source: Path, target: Path) -> None:
    # In one step, which reads one moment of the database and keeps no writer waiting.
    with _opened(source, name=str(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # so that the copy is a single file


@contextmanager
def _opened(path: Path, *, name: str) -> Iterator[sqlite3.Connection]:
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=30)) as opened:
            yield opened
    except sqlite3.OperationalError as error:
        raise Refusal(f"{name} cannot be copied: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Refusal(f"{name} is damaged: {error}.") from None


def _check_whole(path: Path, *, name: str) -> None:
    with _opened(path, name=name) as copy:
        [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Refusal(f"{name} is damaged: {verdict.splitlines()[-1]}.")


def _check_ours(path: Path, *, name: str) -> None:
    with _opened(path, name=name) as copy:
        tables = {table for (table,) in copy.execute("SELECT name FROM sqlite_master")}
        if not {"core_campaign", "django_migrations"} <= tables:
            raise Refusal(f"{name} is a database, but not Retinue’s.")
        if broken := copy.execute("PRAGMA foreign_key_check").fetchone():
            raise Refusal(f"{name} is damaged: a row of {broken[0]} points at nothing.")
        applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    if is_from_a_newer_release(applied):
        raise Refusal(f"{name} is from a newer Retinue. Upgrade this one first.")


def is_from_a_newer_release(applied: Iterable[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    replaced = {tuple(old) for migration in known.values() for old in migration.replaces}
    return bool(set(applied) - known.keys() - replaced)


def _set_aside(present: Path) -> Path | None:
    """Moved rather than copied, because it may be too damaged to read."""
    folder().mkdir(mode=0o700, exist_ok=True)
    names = (folder() / f"set-aside-{now()}-{number}.sqlite3" for number in count(1))
    aside = next(path for path in names if not path.exists())
    if present.exists():
        # Folds in what a killed server left in the write-ahead log, where that can be done.
        with suppress(sqlite3.Error), closing(sqlite3.connect(present)) as old:
            old.execute("PRAGMA journal_mode=DELETE")
    for ending in ("", *COMPANIONS):
        with suppress(FileNotFoundError):
            shutil.move(f"{present}{ending}", f"{aside}{ending}")
    return aside if aside.exists() else None
