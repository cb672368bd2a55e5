"""Copies of the whole SQLite database, taken while people write."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection

from campaign.core.rules.refusal import Refusal

from .contents import Contents
from .files import Progress, explained, replacing, silently

OPENING = b"SQLite format 3\0"
KEPT = {"daily": 14, "before-upgrade": 5}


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


def now() -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def back_up(target: Path, progress: Progress = silently) -> None:
    if target.exists() and target.samefile(database()):
        raise Refusal(f"{target} is the database itself.")
    with replacing(target, opening=OPENING) as partial:
        progress("Copying")
        with reading(database()) as source:
            copy(source, partial)
        progress("Checking the copy")
        check_whole(partial, name="The database")
        if _holds_campaigns(target) and not _holds_campaigns(partial):
            raise Refusal(f"{target} holds campaigns and {database()} none, so it is left alone.")


def back_up_by_itself(kind: str, stamp: str) -> Path:
    """The oldest of its kind go only once the new one is whole."""
    with explained(f"make {folder()}"):
        folder().mkdir(mode=0o700, exist_ok=True)
    back_up(target := path_of(kind, stamp))
    # Never the new one, whatever a wrong clock has named the others.
    others = sorted(set(folder().glob(f"{kind}-*.sqlite3")) - {target}, reverse=True)
    for old in others[KEPT[kind] - 1 :]:
        old.unlink()
    return target


def path_of(kind: str, stamp: str) -> Path:
    return folder() / f"{kind}-{stamp}.sqlite3"


def place_aside() -> Path:
    """A free name for a file that is kept until someone deletes it."""
    folder().mkdir(mode=0o700, exist_ok=True)
    paths = (path_of("set-aside", f"{now()}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def reading(path: Path, *, name: str = "", immutable: bool = False) -> Iterator[sqlite3.Connection]:
    """With `immutable`, SQLite looks for no log and makes no file beside it."""
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable={immutable}"
        with closing(sqlite3.connect(uri, uri=True, timeout=30)) as opened:
            yield opened
    except sqlite3.OperationalError as error:
        raise Refusal(f"{name or path} cannot be copied: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Refusal(f"{name or path} is damaged: {error}.") from None


def copy(source: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as new:
        # In one step, which reads one moment of the database and keeps no writer waiting.
        source.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # so that the copy is a single file


def check_whole(path: Path, *, name: str) -> None:
    with reading(path, name=name) as opened:
        [verdict] = opened.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Refusal(f"{name} is damaged: {verdict.splitlines()[-1]}.")


def contents_of(path: Path) -> Contents | None:
    """None if the file is missing, damaged or not Retinue's."""
    try:
        with reading(path) as opened:
            return Contents.read(opened)
    except Refusal:
        return None


def _holds_campaigns(path: Path) -> bool:
    contents = contents_of(path)
    return bool(contents and contents.campaigns)
