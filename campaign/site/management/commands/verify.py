from django.db import transaction

from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted
from campaign.transfer.verify import mismatches

from ..base import RetinueCommand


class Command(RetinueCommand):
    help = "Hold every purse, debt, wage and line of treatment against the history."

    def run(self, **_: object) -> None:
        slugs, total = list(Campaign.objects.order_by("slug").values_list("slug", flat=True)), 0
        for slug in slugs:
            self.progress(f"Checking {slug}")
            with transaction.atomic():  # the journal's own lock, so that nothing moves meanwhile
                found = list(mismatches(Campaign.objects.select_for_update().get(slug=slug)))
            total += len(found)
            for line in found:
                self.stdout.write(f"{slug}: {line}")
        if total:
            raise Refusal(f"Found {counted(total, 'mismatch', 'mismatches')}.")
        self.stdout.write(
            f"Everything agrees with the history in {counted(len(slugs), 'campaign')}."
        )
