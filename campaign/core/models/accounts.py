from typing import TYPE_CHECKING, ClassVar

from django.contrib.auth import models as auth
from django.db import models

from .campaigns import OUTLASTS_UNDO, Campaign
from .keyed import Keyed

if TYPE_CHECKING:
    from .people import Character


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter.
        return self.get(username__iexact=username)


class User(Keyed, auth.AbstractUser):
    objects: ClassVar[UserManager] = UserManager()


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    GM = "gm", "GM"


class Membership(Keyed):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM


class Link(Keyed):
    """A secret address that works once. Only its hash is kept."""

    class Purpose(models.TextChoices):
        SETUP = "setup"
        INVITATION = "invitation"
        SIGN_IN = "sign-in"

    purpose = models.CharField(max_length=10, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    # Whom it signs in, or who sent the invitation.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role, blank=True)
    character = models.ForeignKey(
        "Character", OUTLASTS_UNDO, db_constraint=False, null=True, related_name="+"
    )
    # The one member from whom the GM agreed to take that character.
    replaces = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.purpose} link"

    @property
    def character_on_offer(self) -> "Character | None":
        """Not if someone else has been given them since."""
        if self.character and self.character.played_by in (None, self.replaces):
            return self.character
        return None
