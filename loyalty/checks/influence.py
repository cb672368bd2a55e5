"""Fear and Respect: winning over, frightening, reassuring and reading an NPC."""

from django import forms

from campaign.core.chance import source
from campaign.core.forms.checks import Inputs, Modifier, Pills, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check

from ..models import Bond, Kind
from ..rules import influence
from ..services.adjustments import add_drift
from ..standing import house_of
from .base import BondCheck, secrecy

AIMS = {"earn": "Earn respect", "frighten": "Frighten", "reassure": "Reassure"}
ATTEMPTS = {"earn": "win them over", "frighten": "frighten them", "reassure": "reassure them"}


class Influence(BondCheck):
    kind, title = "influence", "Win over"
    up_front = ("aim",)
    compared = "aim"
    skills = ("diplomacy", "intimidate")

    aim = Pills(AIMS, "Aim")
    secret = secrecy()

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        aim = inputs["aim"]
        tries = self._recent_tries(subject, aim)
        skill = "intimidate" if aim == "frighten" else "diplomacy"
        master = self.skill_side(subject.character, skill, self.own_terms())
        npc = self.save_side(subject, "respect" if aim == "earn" else "fear")
        if aim == "frighten":
            return influence.generating_fear(master, npc, tried_today=self.campaign.day in tries)
        if aim == "reassure":
            return influence.reducing_fear(master, npc, tried_this_week=bool(tries))
        strict = house_of(self.campaign).strict_respect
        return influence.earning_respect(master, npc, earlier_tries=len(tries), strict=strict)

    def advice(self, subject: Bond) -> str:
        spent = self.cleaned_data["aim"] == "frighten" and self.gauges(subject)["fear"].value <= 0
        return "Threats cannot lower their Fear save any further." if spent else ""

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        aim = self.cleaned_data["aim"]
        attempt = f"{subject.character} tried to {ATTEMPTS[aim]}"
        # The player knows of the attempt. Its result would give the saves away.
        told = "" if self.cleaned_data["secret"] else attempt
        fear = self.gauges(subject)["fear"].value
        with self.recording(entry, subject, roll, attempt, told=told) as event:
            add_drift(entry, event, influence.drift_after(roll.outcome, fear=fear))
            if roll.method != Roll.Method.FOREGONE:
                tries = [*self._recent_tries(subject, aim), entry.day]
                entry.change(subject, tries=subject.tries | {aim: tries})
        return Verdict(f"{subject}: {attempt} ({roll.label.lower()}).", event.shift)

    def _recent_tries(self, bond: Bond, aim: str) -> list[int]:
        a_week_ago = self.campaign.day - self.campaign.week_length
        return [day for day in bond.tries.get(aim, []) if day > a_week_ago]


class SenseMotive(BondCheck):
    kind, title = "sense-motive", "Read them"
    up_front = ("save", "hiding")
    skills = ("sense_motive",)

    save = Pills({"respect": "Respect", "fear": "Fear"}, "Read their")
    hiding = forms.BooleanField(label="They hide their feelings, with Bluff", required=False)
    error = Modifier(
        "Estimate is off by", -influence.ESTIMATE_ERROR, influence.ESTIMATE_ERROR, help_text="roll"
    )
    secret = secrecy()

    def prepare(self) -> None:
        super().prepare()
        for bond in self.subjects:
            self.ask_if_blank(bond.npc, "bluff")

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        master = self.skill_side(subject.character, "sense_motive", self.own_terms())
        bluffer = self.skill_side(subject.npc, "bluff") if inputs["hiding"] else None
        return influence.sense_motive(master, bluffer)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        gauge = self.gauges(subject)[self.cleaned_data["save"]]
        if roll.outcome == influence.UNREAD.key:
            with self.recording(entry, subject, roll, f"{subject.character} tried to read them"):
                return Verdict(f"{subject.character} could not read {subject}.")
        reading = self._reading(subject, gauge.scale.key, gauge.value) | {"day": entry.day}
        guess = gauge.scale.format(reading["estimate"])
        found = f"{subject.character} puts their {gauge.scale.title} at about {guess}"
        with self.recording(entry, subject, roll, found, kind=Kind.READING) as event:
            if not self.cleaned_data["secret"]:
                event.told = found
                entry.change(subject, readings=subject.readings | {gauge.scale.key: reading})
        return Verdict(f"{subject}: {found}.", f"{found}.")

    def _reading(self, bond: Bond, save: str, truth: int) -> dict[str, int]:
        """Asking again must not average the error away: it holds until the save changes."""
        known: dict[str, int] | None = bond.readings.get(save)
        error = self.cleaned_data["error"]
        if error is None and known and known["truth"] == truth:
            return known
        if error is None:
            error = source().randint(-influence.ESTIMATE_ERROR, influence.ESTIMATE_ERROR)
        return {"truth": truth, "estimate": truth + error}
