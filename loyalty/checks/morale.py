from django.urls import reverse

from campaign.core.forms.checks import FollowUp, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll

from ..models import Bond
from ..rules.morale import Troop
from ..rules.standing import Nerve
from ..standing import morale_of, troop_of
from .base import BondCheck, secrecy
from .situations import SituationForm, TwoD6Situation, TwoD12Situation


class Morale(SituationForm, BondCheck):
    """One check for each NPC or band. Loyalty counts for those in service."""

    kind, title = "morale", "Morale"
    for_groups, by_label = True, ""

    secret = secrecy()

    def troop(self, subject: Bond) -> Troop:
        return troop_of(subject.npc, self.nerve(subject) if subject.is_serving else Nerve())

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        occasion = f"morale{self.cause() and f': {self.cause()}'}"
        seen = subject.is_serving and not self.cleaned_data["secret"]
        with self.recording(
            entry, subject, roll, occasion, told=f"{roll.label} ({occasion})" * seen
        ):
            failed = roll.outcome in morale_of(self.campaign).failures
        follow_ups = self._giving_way(subject) if failed else []
        return Verdict(f"{subject} {roll.label.lower()} ({occasion}).", follow_ups=follow_ups)

    def _giving_way(self, bond: Bond) -> list[FollowUp]:
        keys = [self.campaign.slug, bond.npc_id]
        falter = reverse("loyalty:falter", args=keys)
        return [
            FollowUp("They flee", f"{falter}?how=fled"),
            FollowUp("They surrender", reverse("loyalty:surrender", args=keys)),
            FollowUp("They shirk", f"{falter}?how=shirked"),
        ]


class TwoD6Morale(TwoD6Situation, Morale):
    difficulty_input = "pressure"


class TwoD12Morale(TwoD12Situation, Morale):
    pass
