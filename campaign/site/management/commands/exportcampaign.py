from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaign.transfer.archive.writing import OPENING, export_campaign
from campaign.transfer.files import replacing

from ..base import RetinueCommand, campaign_named


class Command(RetinueCommand):
    help = "Write one campaign, secrets and all, to a JSON file. Accounts are left out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        campaign = campaign_named(options["slug"])
        with replacing(options["file"], opening=OPENING) as partial, partial.open("wb") as file:
            export_campaign(campaign, file, self.progress)
        self.stdout.write(f"{campaign} is exported to {options['file']}")
