"""Records what a release leaves on disk, for every later one to open.

In a checkout of the released commit, with this folder copied into its `tests/`:

    .ci/with-postgres .venv/bin/python -m tests.released.make version-1

Commit the archive that appears here, add it to `RELEASES` in the tests, and never remake it.
`story.py` and `reader.py` must fit the release, so for an old one take them from the commit that
added its archive.
"""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from campaign.harness.answers import find
from campaign.harness.installation import Installation
from campaign.harness.patterns import KEY, TICK_BOX

GM, PASSWORD, MARKER = "maud", "a mule called Patience", "XYZZY"
PLAYERS = {"ann": ["Isolde"], "bob": ["Corvin", "Maren"]}
# Each note's character, and whom it is about. Nobody plays Wren.
NOTES = {
    "Ask her about the kettle hat.": ("Isolde", "Oda Brandt"),
    "They overload the grey mule.": ("Isolde", "The Tolliver crew"),
    "The youngest cousin can be bought.": ("Corvin", "The Tolliver crew"),
    "The eldest cousin keeps the feast days.": ("Maren", "The Tolliver crew"),
    "One of them followed me last night.": ("Wren", "The Tolliver crew"),
}
TASKS = {"standing": "watch the paladin’s tent", "weekly": "polish the old lance"}


def read_installation(installation):
    script = f"from tests.released import reader; reader.print_installation({GM!r}, {[*PLAYERS]})"
    return json.loads(installation.output("shell", "--no-imports", "-c", script))


def strings_in(value):
    if isinstance(value, str):
        yield " ".join(value.split())
    elif isinstance(value, dict):
        yield from strings_in(list(value.values()))
    elif isinstance(value, list):
        for each in value:
            yield from strings_in(each)


def texts_of(export):
    """Names, and anything of three words or more. Less may be a page's own wording."""
    rows = [row for table in export["tables"].values() for row in table]
    names = {row["name"] for row in rows if row.get("name")}
    return sorted(names | {text for text in strings_in(rows) if len(text.split()) >= 3})


def expectations(found):
    texts = texts_of(found["export"])
    seen = {name: [text for text in texts if text in found["shown"][name]] for name in PLAYERS}
    return {"books": found["books"], "sheets": found["sheets"], "texts": texts, "seen": seen}


def play_the_last_evening(installation, slugs):
    """Through a real server, which is then stopped as by Ctrl-C."""
    with installation.serving() as server:
        gm = installation.sign_in(GM)
        for slug in slugs:
            oda = find(TICK_BOX, gm.send(f"/c/{slug}/retinue/?q=oda"))
            contract = find(rf"contracts/({KEY})/terms/", gm.send(f"/c/{slug}/retinue/{oda}/"))
            gift = {"gift": "a flask from the last evening", "is_good_treatment": "on"}
            assert gm.htmx(f"/c/{slug}/contracts/{contract}/bonus/", gift).status == 200
        os.killpg(server.pid, signal.SIGINT)
        server.wait()


def dump_on_postgresql(source, scratch, target):
    """The same rows, in the tables that the release makes on PostgreSQL."""
    url, rows = os.environ["DATABASE_URL"], scratch / "rows.json"
    source.output("dumpdata", "--exclude=contenttypes", "--exclude=auth", f"--output={rows}")
    club = Installation(scratch / "club", DATABASE_URL=url)
    club.output("migrate")
    club.output("loaddata", rows)
    club.output("verify")
    subprocess.run(["pg_dump", "--no-owner", f"--file={target}", url], check=True)


def record(scratch, out):
    table = Installation(scratch / "table")
    table.output("migrate")
    script = "from tests.released import story; story.play_every_preset()"
    invitations = table.output("shell", "--no-imports", "-c", script).split()
    with closing(sqlite3.connect(table.folder / "retinue.sqlite3")) as database:
        slugs = [slug for (slug,) in database.execute("SELECT slug FROM core_campaign")]
    play_the_last_evening(table, slugs)

    (out / "folder").mkdir(parents=True)
    for path in table.folder.glob("retinue.sqlite3*"):
        shutil.copy(path, out / "folder")
    table.output("backup", out / "backup.sqlite3")
    for slug in slugs:
        table.output("exportcampaign", slug, out / f"{slug}.json")
    dump_on_postgresql(table, scratch, out / "postgresql.sql")
    campaigns = {slug: expectations(found) for slug, found in read_installation(table).items()}
    expected = {"invitations": invitations, "campaigns": campaigns}
    (out / "expected.json").write_text(json.dumps(expected, indent=1))


def unowned(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    [_, release] = sys.argv
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(scratch), out := Path(scratch, "out"))
        with tarfile.open(Path(__file__).with_name(f"{release}.tar.xz"), "x:xz", preset=9) as tar:
            tar.add(out, ".", filter=unowned)
