from argparse import ArgumentParser
from pathlib import Path

from campaign.transfer.archive.writing import OPENING, export_campaign
from campaign.transfer.files import replacing

from ..base import RetinueCommand, campaign_named


class Command(RetinueCommand):
    help = "Write one campaign, secrets and all, to a JSON file. Accounts are left out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path)

    def run(self, *, slug: str, file: Path, **_: object) -> None:
        campaign = campaign_named(slug)
        with replacing(file, opening=OPENING) as partial, partial.open("wb") as opened:
            export_campaign(campaign, opened, self.progress)
        self.stdout.write(f"{campaign} is exported to {file}")
