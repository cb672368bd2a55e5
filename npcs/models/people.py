from operator import attrgetter

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, JournalledRow, Person
from campaign.core.models.fields import ShapedJSON, json_field
from campaign.core.models.people import between

from ..rules.experience import HIGHEST_RATE, MOST_EXPERIENCE
from ..rules.sheets.base import Sheet, StatBlock, Who, stat_block
from ..rules.sheets.registry import SHEETS, AnySheet, StoredSheets, load, load_each

_who = attrgetter(*Who._fields)
WOUNDED = models.Q(health__lt=models.F("max_health"), dead=False)


class Faction(JournalledRow):
    name = models.CharField(max_length=100)
    notes = models.TextField("GM’s notes", max_length=50_000, blank=True)
    folded_name = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["folded_name", "id"]

    def __str__(self) -> str:
        return self.name


class Portrait(JournalledRow):
    """Never changed, so that copies of an NPC share one, and undo keeps no pictures."""

    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait {self.pk}"


class SkillSetNames(JournalledRow):
    """What a campaign calls its five Shinobi Skill Sets, once the GM has named them."""

    names = json_field(list[str], default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_naming")]

    def __str__(self) -> str:
        return ", ".join(self.names)


class People(models.Manager["NPC"]):
    def get_queryset(self) -> models.QuerySet["NPC"]:
        return super().get_queryset().filter(is_kind=False)


class Kinds(models.Manager["NPC"]):
    def get_queryset(self) -> models.QuerySet["NPC"]:
        return super().get_queryset().filter(is_kind=True)


class NPC(Person):
    """A person, or one of the bestiary's kinds of creature, which only lends its sheet."""

    DEFINING = frozenset({"is_kind"})

    is_kind = models.BooleanField(default=False, editable=False)

    # With the name, all that players learn of someone revealed to them or serving them.
    description = models.TextField("what players see", max_length=2000, blank=True)
    portrait = models.ForeignKey(Portrait, CHECKED_AT_COMMIT, null=True, blank=True)
    portrait_digest = models.CharField(max_length=16, blank=True)
    revealed = models.BooleanField(default=False)

    occupation = models.CharField(max_length=60, blank=True)
    manner = models.CharField(max_length=200, blank=True)
    goal = models.CharField(max_length=500, blank=True)
    place = models.CharField(max_length=100, blank=True)
    tags = models.CharField(max_length=300, blank=True)  # with ", " between them
    faction = models.ForeignKey(
        Faction, CHECKED_AT_COMMIT, null=True, blank=True, related_name="members"
    )
    purpose = models.CharField("their role here", max_length=300, blank=True)
    protects = models.CharField("what they protect", max_length=300, blank=True)
    disengages = models.CharField("what makes them disengage", max_length=300, blank=True)
    aftermath = models.CharField("what follows violence", max_length=300, blank=True)
    notes = models.TextField("GM’s notes", max_length=50_000, blank=True)
    archived = models.BooleanField(default=False)
    added = models.PositiveIntegerField(default=0, editable=False)  # by the entry of this number
    dead = models.BooleanField(default=False)
    # The number of the entry in which they last died or left a service. What they had by then is
    # in question until the GM says what became of it.
    parted = models.PositiveIntegerField(default=0, editable=False)

    sheet = models.CharField(max_length=20, blank=True)  # blank until they are given stats
    sheets = ShapedJSON(StoredSheets, load_each, default=dict, blank=True)
    health = models.IntegerField(null=True, blank=True)
    max_health = models.IntegerField(null=True, blank=True)
    conditions = json_field(list[str], default=list, blank=True)
    morale_score = models.SmallIntegerField(null=True, blank=True, validators=between(2, 12))
    # Kaernest's two totals: Morale with Discipline and Presence, and with Resolve and Will.
    morale_against_authority = models.SmallIntegerField(
        null=True, blank=True, validators=between(-99, 99)
    )
    morale_against_fear = models.SmallIntegerField(
        null=True, blank=True, validators=between(-99, 99)
    )

    experience = models.PositiveIntegerField(default=0, validators=between(0, MOST_EXPERIENCE))
    # Both are blank for as the campaign has it.
    experience_rate = models.PositiveSmallIntegerField(
        "rate of experience, %", null=True, blank=True, validators=between(0, HIGHEST_RATE)
    )
    next_level_at = models.PositiveIntegerField(
        null=True, blank=True, validators=between(1, MOST_EXPERIENCE)
    )

    # Kept by `store_npc`, because SQLite ignores neither accents nor the case of most letters.
    folded_name = models.TextField(blank=True, editable=False)
    folded_for_players = models.TextField(blank=True, editable=False)
    folded_for_gm = models.TextField(blank=True, editable=False)

    # The default leaves kinds out, so that no query hires, heals or reveals one by oversight.
    objects = People()
    kinds = Kinds()
    with_kinds = models.Manager["NPC"]()

    class Meta:
        verbose_name = "NPC"
        indexes = [
            models.Index(fields=["campaign", "name"]),
            models.Index(fields=["campaign", "sheet"], condition=WOUNDED, name="wounded_npcs"),
            models.Index(fields=["campaign", "folded_name", "id"]),
            models.Index(fields=["campaign", "-added", "folded_name", "id"]),
            models.Index(
                fields=["campaign", "folded_name", "id"],
                condition=models.Q(revealed=True),
                name="revealed_npcs",
            ),
        ]

    @property
    def stats(self) -> Sheet | None:
        """The sheet in use, if they have been given one."""
        return self.stats_as(SHEETS[self.sheet]) if self.sheet else None

    def stats_as(self, kind: type[AnySheet]) -> AnySheet:
        """Their sheet of one kind, in use or not. One never filled in has its defaults."""
        data = self.sheets.get(kind.key, {})
        if hasattr(kind, "morale_score"):  # other forms edit the column too, so it has the say
            data = data | {"morale_score": self.morale_score}
        return load(kind, data)

    @property
    def who(self) -> Who:
        return Who._make(_who(self))

    @property
    def block(self) -> StatBlock:
        return stat_block(self.who, self.stats)

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split(", ") if self.tags else []
