"""What players write about their hirelings. It is outside the journal."""

from django.db import models

from campaign.core.models import OUTLASTS_UNDO, CampaignRow, User
from npcs.models import NPC


class Note(CampaignRow):
    """A player's own notes on a hireling."""

    npc = models.ForeignKey(NPC, OUTLASTS_UNDO, db_constraint=False, related_name="+")
    # A note from an import has none, and no player sees it until the GM says whose it is.
    writer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    written_as = models.CharField(max_length=100, blank=True)  # their character, to tell that by
    given_by_gm = models.BooleanField(default=False)  # and so the GM may think again
    text = models.TextField(max_length=10_000, blank=True)

    def __str__(self) -> str:
        return self.text
