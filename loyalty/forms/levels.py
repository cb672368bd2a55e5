"""The one dialog for a new level."""

from dataclasses import replace
from typing import Any

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.controls import Modifier, Phrase
from campaign.core.forms.fields import WageField, as_validation
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.money import Wage
from campaign.core.rules.notation import Notation, parse_notation
from npcs.forms.experience import Points
from npcs.forms.fields import Words
from npcs.models import NPC
from npcs.reads.experience import ladder_of
from npcs.rules.levels import HIGHEST_LEVEL, level_after
from npcs.rules.sheets.registry import dump, load

from ..models import Contract
from ..services.levels import HealthGain, level_up, outgrowing
from ..services.terms import ContractTerms, usual_period

ON_THE_SHEET = ("to_hit", "attacks", "hit_dice", "saves")  # each offered if their sheet has it
WAGES = ("wage", "normal_wage")


class LevelForm(CampaignForm):
    layout = Layout(Fold("A figure of their own", "next_level_at"))

    level = forms.IntegerField(label="New level", min_value=1, max_value=HIGHEST_LEVEL)
    to_hit = Modifier("Attack bonus")
    attack_bonus = Modifier("Base attack bonus")
    health = Phrase("Health gained", 40, hint="1d8+1, or 5")
    faces = forms.RegexField(
        r"^[0-9]{1,4}([ ,+]+[0-9]{1,4}){0,19}$",
        label="Real dice",
        strip=True,
        required=False,
        help_text="Blank to have them rolled.",
        error_messages={"invalid": "Type the face of each die, like 5."},
    )
    wage = WageField(required=False)
    normal_wage = WageField(label="Normal wage", required=False)
    attacks = Words("Attacks", wide=True)
    hit_dice = Words("Hit Dice")
    saves = Words("Saves")
    next_level_at = Points(
        "The level after it at", 1, required=False, hint="Blank for the campaign’s figure."
    )

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, npc: NPC, contract: Contract | None
    ) -> None:
        super().__init__(data, campaign)
        self.npc, self.contract = npc, contract
        self.sheet = dump(npc.stats) if npc.stats else {}
        unused = [name for name in ON_THE_SHEET if name not in self.sheet]
        unused += ["attack_bonus"] if "to_hit" in self.sheet else []
        for name in [*unused, *(() if contract else WAGES)]:
            del self.fields[name]
        self.initial = self._proposed()
        if npc.max_health:
            self.fields["health"].help_text = f"Dice or a number, added to {npc.max_health}."
        else:
            self.fields["health"].label = "Health when unhurt"

    def _proposed(self) -> dict[str, Any]:
        npc, ladder, level = self.npc, ladder_of(self.campaign), level_after(self.npc.level)
        values: dict[str, Any] = {"level": level, "attack_bonus": npc.attack_bonus} | self.sheet
        hit_dice = values.get("hit_dice", "")
        values["hit_dice"] = ladder.hit_dice(npc.calling, level, hit_dice)
        if npc.max_health:
            values["health"] = ladder.health_gain(npc.calling, level, hit_dice)
        if gain := ladder.attack_gain(npc.calling, level):
            attack = "to_hit" if "to_hit" in self.fields else "attack_bonus"
            values[attack] = (values[attack] or 0) + gain
        if self.contract:
            values |= {name: getattr(self.contract, name) for name in WAGES}
        return values

    def clean_health(self) -> Notation | None:
        with as_validation():
            return parse_notation(text) if (text := self.cleaned_data["health"]) else None

    def clean(self) -> None:
        if self.errors:
            return
        dice, typed = self.cleaned_data["health"], self.cleaned_data["faces"]
        self.health_gain = HealthGain(dice) if dice else None
        if dice and not dice.dice and dice.constant < 1:
            self.add_error("health", "Give at least 1, or leave it blank.")
        if typed and not (dice and dice.dice):
            self.add_error("faces", "Say which dice were thrown, like 1d8, or leave this blank.")
        elif typed:
            faces = [int(face) for face in typed.replace(",", " ").replace("+", " ").split()]
            with as_validation("faces"):
                self.health_gain = HealthGain.by_real_dice(dice, faces)

    def outgrown(self) -> str:
        level = self.cleaned_data.get("level") if self.is_bound else self.initial["level"]
        return outgrowing(self.contract, level)

    def terms(self) -> ContractTerms | None:
        if not self.contract:
            return None
        old = ContractTerms.of(self.contract)
        wage, normal = (self.cleaned_data[name] or Wage() for name in WAGES)
        # A payday that suited the old wage follows the new one.
        suited = old.period == usual_period(self.campaign, old.wage)
        period = usual_period(self.campaign, wage) if suited else old.period
        return replace(old, wage=wage, normal_wage=normal, period=period)

    def save(self, entry: OpenEntry) -> None:
        given, stats = self.cleaned_data, self.npc.stats
        numbers = {name: given[name] for name in ON_THE_SHEET if name in given}
        level_up(
            entry,
            npc=self.npc,
            contract=self.contract,
            level=given["level"],
            health=self.health_gain,
            stats=load(type(stats), self.sheet | numbers) if stats else None,
            terms=self.terms(),
            **{name: given[name] for name in ("attack_bonus", "next_level_at") if name in given},
        )
