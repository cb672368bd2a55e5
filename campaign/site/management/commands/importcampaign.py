from argparse import ArgumentParser
from pathlib import Path

from campaign.transfer.archive.reading import import_campaign, read_document
from campaign.transfer.files import explained

from ..base import RetinueCommand, user_named


class Command(RetinueCommand):
    help = "Make a new campaign from an exported file, of any size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", required=True, metavar="USERNAME")
        parser.add_argument(
            "--accept-edits", action="store_true", help="take a file that was edited on purpose"
        )

    def run(self, *, file: Path, gm: str, accept_edits: bool, **_: object) -> None:
        user = user_named(gm)
        with explained(f"read {file}"):
            document = read_document(file.read_bytes())
        campaign = import_campaign(
            document, gm=user, accept_edits=accept_edits, progress=self.progress
        )
        self.stdout.write(f"{campaign} is at {campaign.get_absolute_url()}, with {gm} as its GM.")
