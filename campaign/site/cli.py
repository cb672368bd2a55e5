import os
import signal
import sqlite3
import sys

from django.core.management import execute_from_command_line

from campaign.core.datafolder import DATABASE_FILE, data_folder, fold_in_log


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    os.umask(0o077)  # the data folder holds secrets
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--port", "--lan", "--no-browser")):
        arguments.insert(0, "serve")
    _unwind_on_signals()
    try:
        execute_from_command_line([program, *arguments])
    finally:
        _leave_one_file()


def _unwind_on_signals() -> None:
    """By default, only Ctrl-C lets a program tidy up."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # A terminal that is closed hangs up. Under nohup, that is meant to be ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _leave_one_file() -> None:
    database = data_folder() / DATABASE_FILE
    try:
        fold_in_log(database)
    except sqlite3.Error as error:
        sys.exit(f"{database} is not whole without the -wal file beside it: {error}.")
