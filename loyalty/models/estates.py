from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow


class Estate(JournalledRow):
    """A character's will, and what has become of them and of it."""

    class Fate(models.TextChoices):
        ALIVE = "alive"
        MISSING = "missing"
        PRESUMED = "presumed", "Presumed dead"
        DEAD = "dead"

    character = models.OneToOneField(Character, CHECKED_AT_COMMIT)
    # The one heir is a relative, who becomes a character on inheriting, or a fellow adventurer.
    relative = models.CharField(max_length=100, blank=True)
    heir = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, related_name="+")
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.ALIVE)
    since = models.IntegerField(default=0)
    passed_coin = models.BigIntegerField(default=0)
    passed_goods = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.character}’s estate"

    @property
    def is_settled(self) -> bool:
        return self.fate in (self.Fate.PRESUMED, self.Fate.DEAD)

    @property
    def heir_name(self) -> str:
        """Who inherits, or did. Blank for nobody: a fellow who is gone themselves cannot."""
        if self.heir and (self.is_settled or not self.heir.retired):
            return self.heir.name
        return self.relative
