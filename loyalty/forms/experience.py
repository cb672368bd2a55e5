"""Awarding experience, and setting it by hand."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.controls import Phrase, Pills, Switch
from campaign.core.forms.fields import set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.rules.refusal import Refusal
from npcs.forms.experience import Points, Rate
from npcs.models import NPC
from npcs.reads.experience import ladder_of
from npcs.rules.experience import has_class
from npcs.rules.levels import level_after
from npcs.services.experience import require_experience

from ..models import Contract
from ..models.estates import absence_of
from ..services.experience import (
    AwardPlan,
    award_experience,
    plan_division,
    plan_each,
    set_experience,
)

DIVIDED, AT_RATE, IN_FULL = "divided", "rate", "full"
WAYS = {DIVIDED: "A sum to divide", AT_RATE: "Each, at their rate", IN_FULL: "Each, in full"}
SHARERS = forms.CheckboxSelectMultiple({"class": "if-divided"})


class AwardForm(CampaignForm):
    amount = Points("Experience", 1)
    reason = Phrase("For", 200, hint="The barrow of the pale king")
    how = Pills(WAYS, "It is")
    characters = forms.MultipleChoiceField(
        label="Characters who share in it", widget=SHARERS, required=False
    )
    hidden = forms.MultipleChoiceField(
        label="Hirelings with hidden sheets who share in it",
        widget=SHARERS,
        required=False,
        help_text="The characters’ figure would give away that they earn experience.",
    )
    secret = Switch("Keep the reason from the players")

    def __init__(
        self,
        data: QueryDict | None,
        campaign: Campaign,
        contracts: Sequence[Contract],
        characters: Sequence[Character],
    ) -> None:
        here = [str(each.pk) for each in characters if not absence_of(each)]
        how = IN_FULL if len(contracts) == 1 else DIVIDED
        super().__init__(data, campaign, initial={"how": how, "characters": here})
        self.contracts, self.party = contracts, characters
        self.fields["how"].widget.attrs["class"] = "wide"
        hidden = [c for c in contracts if not c.shows_sheet and has_class(c.bond.npc.calling)]
        for name, rows in (("characters", characters), ("hidden", hidden)):
            set_choices(self.fields[name], {str(row.pk): str(row) for row in rows})
            if not rows:
                del self.fields[name]

    def plan(self) -> AwardPlan | None:
        require_experience(self.campaign)
        if not self.contracts:
            raise Refusal("Tick the hirelings who earned it.")
        if not self.is_valid():
            return None
        given, contracts = self.cleaned_data, self.contracts
        if given["how"] != DIVIDED:
            in_full = given["how"] == IN_FULL
            return plan_each(self.campaign, given["amount"], contracts=contracts, in_full=in_full)
        return plan_division(
            self.campaign,
            given["amount"],
            characters=[each for each in self.party if str(each.pk) in given.get("characters", ())],
            contracts=contracts,
            hidden_who_share={c for c in contracts if str(c.pk) in given.get("hidden", ())},
        )

    def save(self, entry: OpenEntry) -> None:
        plan, given = self.plan(), self.cleaned_data
        if not (plan and any(gain.amount for gain in plan.gains)):
            raise Refusal("No hireling would earn any of that.")
        award_experience(entry, plan=plan, reason=given["reason"], secret=given["secret"])


class ExperienceForm(CampaignForm):
    total = Points("Total experience", 0)
    reason = Phrase("Why the total changed", 200, hint="Only you see this")
    rate = Rate("Their rate, %", required=False)
    next_level_at = Points("Next level at", 1, required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        initial = {
            "total": npc.experience,
            "rate": npc.experience_rate,
            "next_level_at": npc.next_level_at,
        }
        super().__init__(data, campaign, initial=initial)
        self.npc, ladder = npc, ladder_of(campaign)
        level = level_after(npc.level)
        figure = ladder.figure(npc.calling, level)
        self.fields["rate"].help_text = f"Of a share. Blank for the campaign’s {ladder.rate}%."
        self.fields["next_level_at"].label = f"Level {level} at"
        self.fields["next_level_at"].help_text = (
            f"Blank for the campaign’s {figure:,}." if figure else "No table gives this figure."
        )

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if reason and self.cleaned_data.get("total") == self.npc.experience:
            raise forms.ValidationError("The total is as it was. Change it, or leave this blank.")
        return reason

    def save(self, entry: OpenEntry) -> None:
        set_experience(entry, npc=self.npc, **self.cleaned_data)
