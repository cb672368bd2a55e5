from argparse import ArgumentParser
from pathlib import Path

from django.conf import settings

from campaign.core.datafolder import make_data_folder
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted
from campaign.transfer import backups
from campaign.transfer.contents import differences
from campaign.transfer.restoring import restore

from ... import server
from ..base import RetinueCommand


class Command(RetinueCommand):
    help = "Put a backup in the place of the whole installation, which is set aside."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def prepare(self, **_: object) -> None:
        """The present database is left as it is: it may be the trouble."""
        make_data_folder(settings.DATA_DIR)

    def run(self, *, file: Path, **_: object) -> None:
        try:
            claim = server.claim_folder(settings.DATA_DIR)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Stop the server, then restore.") from None
        with claim:
            if aside := restore(file, self.progress):
                self.stdout.write(f"The database that was here is now {aside}")
            self.upgrade()
            self.report(aside)

    def report(self, aside: Path | None) -> None:
        self.stdout.write(f"Restored {counted(Campaign.objects.count(), 'campaign')}.")
        self.stdout.write("Everyone is signed out. Invitations and sign-in links are withdrawn.")
        before = backups.contents_of(aside) if aside else None
        after = backups.contents_of(backups.database())
        if before and after and not before.is_empty:
            for line in differences(before, after):
                self.stdout.write(line)
        else:
            self.stdout.write(
                "Accounts, passwords, members and each campaign’s date are as they were when the "
                "backup was made. Anyone removed since is a member again: see the Party page."
            )
