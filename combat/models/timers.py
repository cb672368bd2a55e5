from django.db import models

from campaign.core.models import OUTLASTS_UNDO

from .encounters import Combatant


class Timer(models.Model):
    """When a character's ten seconds last began.

    It is outside the journal, so that counting again blocks no undo. Each has their own, so that a
    hidden one's turn leaves the timer that players see alone.
    """

    combatant = models.OneToOneField(
        Combatant, OUTLASTS_UNDO, db_constraint=False, primary_key=True
    )
    began = models.DateTimeField()

    def __str__(self) -> str:
        return f"Since {self.began}"
