from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted

from ... import server
from ...data import backups
from ..base import RetinueCommand


class Command(RetinueCommand):
    help = "Put a backup in the place of the whole installation, which is set aside."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def prepare(self, **options: Any) -> None:
        """The present database is left as it is: it may be the trouble."""

    def run(self, **options: Any) -> None:
        try:
            claim = server.claim_folder(settings.DATA_DIR)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Stop the server, then restore.") from None
        with claim:
            if aside := backups.restore(options["file"], self.progress):
                self.stdout.write(f"The database that was here is now {aside}")
            super().prepare(**options)
        self.stdout.write(f"Restored {counted(Campaign.objects.count(), 'campaign')}.")
