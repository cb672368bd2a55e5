"""The day's backup, which a running server keeps fresh."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from campaign.core.rules.refusal import Refusal

from . import backups

LOOK_EVERY = 600  # seconds

logger = logging.getLogger(__name__)


@contextmanager
def kept_fresh() -> Iterator[None]:
    """Backs up at the start of the block, while it runs, and at its end."""
    for stale in backups.folder().glob(".partial-*"):  # left by a server that died in mid-copy
        shutil.rmtree(stale, ignore_errors=True)
    stopping = threading.Event()
    watcher = threading.Thread(target=_watch, args=[stopping])
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()


def back_up_for_the_day(today: date) -> None:
    target = backups.path_of("daily", str(today))
    present, earlier = backups.contents_of(backups.database()), backups.contents_of(target)
    if present and present.is_empty:
        return
    if present and earlier and earlier.has_play_missing_from(present):
        # The database was lost or restored today, so this may be the only copy of that play.
        target.rename(backups.place_aside())
    backups.back_up_by_itself("daily", str(today))


def _watch(stopping: threading.Event) -> None:
    saved = None
    with backups.reading(backups.database()) as database:
        for _ in _looks(stopping):
            try:
                # It goes by the date, since a laptop sleeps through timers. SQLite changes the
                # version whenever another connection commits.
                today, version = date.today(), database.execute("PRAGMA data_version").fetchall()
                if (today, version) != saved:
                    back_up_for_the_day(today)
                    saved = (today, version)
            except (Refusal, OSError, sqlite3.Error) as error:
                logger.error("The daily backup failed. %s", error)


def _looks(stopping: threading.Event) -> Iterator[None]:
    """One at once, one at each interval, and a last one after the stop."""
    yield
    while not stopping.wait(LOOK_EVERY):
        yield
    yield
