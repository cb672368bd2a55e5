"""The folder that holds an installation: its database, its secret key and its log."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import platformdirs

from .rules.refusal import Refusal

DATABASE_FILE = "retinue.sqlite3"


def data_folder() -> Path:
    """It may not exist: a command that only reads must leave nothing at a mistyped path."""
    folder = os.environ.get("RETINUE_DATA_DIR") or platformdirs.user_data_dir("retinue", False)
    return Path(folder).expanduser().resolve()


def make_data_folder(folder: Path) -> None:
    try:
        secret_key(folder)  # now, so that a server's threads do not race to make one
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal(
            f"Cannot write in the data folder ({error}). Mend it, or set RETINUE_DATA_DIR."
        ) from None


@cache
def secret_key(folder: Path) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "secret.key"
    path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()


def has_log(database: Path) -> bool:
    """Whether SQLite's write-ahead log, which takes the latest changes, lies beside it."""
    return os.access(f"{database}-wal", os.F_OK)


def fold_in_log(database: Path) -> None:
    """Leave the database whole in its one file. SQLite does that by itself only when the last
    connection is closed, and a server's worker exits without closing its own."""
    if has_log(database) and database.exists():
        # Writers wait while this does, so it gives a running server's readers only a moment.
        with closing(sqlite3.connect(database, timeout=0.1)) as opened:
            opened.execute("PRAGMA wal_checkpoint(TRUNCATE)")
