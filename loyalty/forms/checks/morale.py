from typing import ClassVar

from django.urls import reverse

from campaign.core.forms.checks import FollowUp
from campaign.core.services.checks import Result

from ...checks.morale import GradedMorale, Morale
from ...models import Bond
from ...rules.morale import Situation
from ...standing import morale_of
from .base import BondCheckForm, secrecy
from .situations import SituationForm, TwoD6Situation, TwoD12Situation


class MoraleForm(SituationForm[Bond], BondCheckForm):
    defines: ClassVar[type[Morale]]
    by_label = ""

    secret = secrecy()

    def morale_check(self, situation: Situation, cause: str) -> Morale:
        secret = self.cleaned_data.get("secret", False)
        return self.defines(cast=self.cast, situation=situation, cause=cause, secret=secret)

    def follow_ups(self, result: Result[Bond]) -> list[FollowUp]:
        if result.roll.outcome not in morale_of(self.campaign).failures:
            return []
        keys = [self.campaign.slug, result.subject.npc_id]
        return [
            FollowUp("They flee", reverse("loyalty:falter", args=keys, query={"how": "fled"})),
            FollowUp("They surrender", reverse("loyalty:surrender", args=keys)),
            FollowUp("They shirk", reverse("loyalty:falter", args=keys, query={"how": "shirked"})),
        ]


class TwoD6MoraleForm(TwoD6Situation[Bond], MoraleForm):
    defines = GradedMorale


class TwoD12MoraleForm(TwoD12Situation[Bond], MoraleForm):
    defines = Morale
