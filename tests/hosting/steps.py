import sqlite3
import time
from contextlib import closing

import pytest


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as opened:
        return opened.execute(statement).fetchall()


def eventually(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It did not happen within half a minute.")
