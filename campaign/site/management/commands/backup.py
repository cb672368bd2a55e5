from argparse import ArgumentParser
from pathlib import Path

from campaign.transfer import backups

from ..base import RetinueCommand


class Command(RetinueCommand):
    help = "Copy the whole installation into one file. It is safe while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="or a folder, to put a dated file in")

    def run(self, *, file: Path, **_: object) -> None:
        target = file
        if target.is_dir():
            target /= f"retinue-{backups.now()}.sqlite3"
        backups.back_up(target, self.progress)
        self.stdout.write(f"Backed up to {target}")
