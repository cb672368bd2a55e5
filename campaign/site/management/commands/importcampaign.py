from argparse import ArgumentParser
from pathlib import Path
from typing import Any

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

    def run(self, **options: Any) -> None:
        gm = user_named(options["gm"])
        with explained(f"read {options['file']}"):
            document = read_document(options["file"].read_bytes())
        campaign = import_campaign(
            document, gm=gm, accept_edits=options["accept_edits"], progress=self.progress
        )
        self.stdout.write(f"{campaign} is at {campaign.get_absolute_url()}, with {gm} as its GM.")
