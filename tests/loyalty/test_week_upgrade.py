"""What the first release had waiting on the desk is still there after the upgrade."""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

from campaign.harness.installation import Installation

RELEASE = Path(__file__).parents[1] / "released" / "version-1.tar.xz"
D20 = "campaign_id = (SELECT id FROM core_campaign WHERE slug = 'd20')"


def test_this_weeks_choices_and_requests_are_dated_today_and_older_ones_stay_spent(tmp_path):
    with tarfile.open(RELEASE) as archive:
        archive.extractall(tmp_path, filter="data")

    def run(statement):
        with (
            closing(sqlite3.connect(tmp_path / "folder" / "retinue.sqlite3")) as database,
            database,
        ):
            return database.execute(statement).fetchall()

    # It is day 35, and every campaign's latest choices were made for the week that ended on day 21.
    run(f"UPDATE loyalty_weekdraft SET week_end = 42 WHERE {D20}")
    [(chosen,)] = run(f"SELECT choices FROM loyalty_weekdraft WHERE {D20}")
    Installation(tmp_path / "folder").output("verify")
    [(week_end, kept)] = run("SELECT week_end, choices FROM loyalty_weekdraft")
    assert (week_end, json.loads(kept)) == (
        42,
        {key: ["skip", 0, 35] for key in json.loads(chosen)},
    )
    filed = run(f"SELECT DISTINCT week_end, filed FROM loyalty_request WHERE {D20}")
    assert sorted(filed) == [(0, 0), (28, 0), (42, 35)]
