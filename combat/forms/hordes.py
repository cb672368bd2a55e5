"""A horde's volley, a turn against a horde, and an area effect."""

from fractions import Fraction
from typing import NamedTuple

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted, percent, signed

from ..models import Combatant, CombatantKind, Side
from ..models.encounters import LARGEST_GROUP
from ..rules import cleaving
from ..rules.cleaving import ATTACKING_FEATS, DEFLECT_ARROWS, DODGE, Attacker
from ..rules.hordes import DROPS_AT, EFFECTS, SAVES, chance_to_reach, check_caught
from ..rules.vitals import DOWN, HELPLESS, PASSIVE
from ..rules.volleys import (
    UNARMOURED,
    Target,
    chance_to_hurt,
    check_attacks,
    expected_damage,
    parse_damage,
)
from ..services.hordes import Aim, attack_horde, blast_horde, volley
from ..sheets import Sheets
from .base import SeatForm
from .fields import DiceField, FacesField, number, one_of, some_of, tally, tick, ticks

MOST_ROLLED = 10_000  # attacks in one volley, or saves against one effect
REAL_DICE = Fold("Enter real dice", "faces")


class Expectation(NamedTuple):
    name: str
    attacks: str
    terms: str
    chance: Fraction
    damage: str


class VolleyForm(SeatForm):
    title, button = "{combatant}: a volley", "Roll"
    preview = "combat/previews.html#volley"
    kinds = (CombatantKind.HORDE,)
    layout = Layout(Fold("Who cannot defend", "defenceless"), REAL_DICE)

    faces = FacesField("each attack, then for a hit its armour check, deflection and damage")

    def prepare(self) -> None:
        fight, horde = self.fight, self.combatant.horde
        self.intro = f"How many of the {self.combatant.standing:,} attack whom?"
        self.victims = [
            c for c in fight.opponents(self.combatant) if c.is_active or c.status == DOWN
        ]
        sheets = Sheets(self.victims)
        self.prowess = {each: sheets.prowess(each) for each in self.victims}
        self.damages = {"melee": horde.melee_damage, "ranged": horde.ranged_damage}
        weapons = {
            key: f"{key.capitalize()}: {getattr(horde, key)} ({damage})"
            for key, damage in self.damages.items()
            if damage
        }
        self.fields["weapon"] = forms.ChoiceField(
            choices=weapons, initial=next(iter(weapons), None), widget=forms.RadioSelect
        )
        self.fields["spread"] = number(
            "Shared out evenly",
            0,
            MOST_ROLLED,
            help_text="Among its enemies who have no number below. With no numbers, all attack.",
        )
        for each in self.victims:
            label = f"{each} (on neither side)" if each.side == Side.OTHERS else each.name
            self.fields[f"at-{each.seat}"] = tally(label, MOST_ROLLED)
        if nimble := [each for each in self.victims if DODGE in self.prowess[each].feats]:
            rivals = {c.pk for c in fight.active if c is not self.combatant}
            named = [each.seat for each in nimble if each.dodging_id not in rivals]
            self.fields["dodgers"] = some_of("Dodging this horde", nimble, initial=named)
        still = [
            each.seat
            for each in self.victims
            if not each.is_active or {HELPLESS, PASSIVE} & {*each.conditions}
        ]
        self.fields["defenceless"] = some_of("Helpless or passive", self.victims, initial=still)

    def aims(self) -> dict[Combatant, Aim]:
        counts = {each: self.given[f"at-{each.seat}"] for each in self.victims}
        rest = [each for each in self.enemies if counts[each] is None]
        spread = self.given["spread"] or 0
        if self.given["spread"] is None and rest and not any(counts.values()):
            spread = min(self.combatant.standing, MOST_ROLLED)
        if spread and not rest:
            raise Refusal("No enemy is left without a number, to share the rest among.")
        counts |= {each: len(range(place, spread, len(rest))) for place, each in enumerate(rest)}
        if attacks := sum(count or 0 for count in counts.values()):
            check_attacks(attacks, self.combatant.standing)
        if attacks > MOST_ROLLED:
            raise Refusal(f"One volley has at most {MOST_ROLLED:,} attacks.")
        return {each: Aim(count, self.target(each)) for each, count in counts.items() if count}

    @property
    def enemies(self) -> list[Combatant]:
        """Those still fighting it. A bystander is attacked only when given a number."""
        return [each for each in self.victims if each.is_active and each.side != Side.OTHERS]

    def target(self, victim: Combatant) -> Target:
        given, prowess = self.given, self.prowess[victim]
        ready = victim.deflected_in != self.fight.encounter.round
        deflects = ready and DEFLECT_ARROWS in prowess.feats and given["weapon"] == "ranged"
        return Target(
            UNARMOURED if prowess.armour_class is None else prowess.armour_class,
            dodging=victim in given.get("dodgers", ()),
            defenceless=victim in given["defenceless"],
            deflects_with=prowess.reflex if deflects else None,
        )

    def damage(self) -> Notation:
        return parse_damage(self.damages[self.given["weapon"]])

    def expectations(self) -> list[Expectation]:
        damage = self.damage()
        return [
            Expectation(
                victim.name,
                counted(attacks, "attack"),
                self._terms(victim, target),
                chance_to_hurt(target),
                f"{float(expected_damage(attacks, target, damage)):.1f}",
            )
            for victim, (attacks, target) in self.aims().items()
        ]

    def _terms(self, victim: Combatant, target: Target) -> str:
        if target.defenceless:
            return "no armour check"
        terms = f"armour check {signed(target.armour_bonus)} from AC {target.armour_class}"
        if self.prowess[victim].armour_class is None:
            terms += " for want of one on their sheet"
        if target.dodging:
            terms += ", Dodge"
        if target.deflects_with is not None:
            terms += ", Deflect Arrows"
        return terms

    def save(self, entry: OpenEntry) -> None:
        volley(
            entry,
            fight=self.fight,
            combatant=self.combatant,
            aims=self.aims(),
            damage=self.damage(),
            dodgers=self.given.get("dodgers", ()),
            faces=self.given["faces"],
        )


class OnslaughtForm(SeatForm):
    title, button = "{combatant} against a horde", "Roll"
    preview = "combat/previews.html#outlook"
    kinds = (
        CombatantKind.CHARACTER,
        CombatantKind.INDIVIDUAL,
        CombatantKind.BAND,
        CombatantKind.SWARM,
    )
    layout = Layout(Fold("More", "defence", "beyond", "base_attack", "reflex", "feats"), REAL_DICE)

    in_reach = number("How many are within reach", 1, LARGEST_GROUP, 3)
    to_hit = number("Attack bonus", -99, 99, 0)
    damage = DiceField("Damage", required=True)
    full_attack = tick("A full attack, on horde members only", initial=True)
    ranged = tick("From a distance, so no cleaving")
    defence = forms.ChoiceField(
        label="Against",
        choices={"armour_class": "Their AC", "flat_footed": "Flat-footed", "touch": "Touch"},
        initial="armour_class",
    )
    beyond = number("How many more a hop could reach", 0, LARGEST_GROUP, help_text="Blank for all.")
    base_attack = number("Base attack bonus", -99, 99, 0)
    reflex = number("Reflex save", -99, 99, 0)
    feats = ticks("Feats", {feat: feat for feat in ATTACKING_FEATS})
    faces = FacesField("each attack, then its damage, then any hop")

    def prepare(self) -> None:
        hordes = [c for c in self.fight.opponents(self.combatant) if c.kind == CombatantKind.HORDE]
        self.fields["horde"] = one_of("Horde", [each for each in hordes if each.standing])
        if self.combatant.is_group:
            standing = self.combatant.standing
            self.fields["members"] = number("How many of them attack", 1, standing, standing)
            self.drop("in_reach", "ranged", "beyond", "reflex", "feats")
        self.order_fields(["horde", "members"])
        prowess = Sheets([self.combatant]).prowess(self.combatant)
        self.start_from(prowess)
        self.initial["feats"] = [feat for feat in prowess.feats if feat in ATTACKING_FEATS]
        self.generous = self.fight.rules.generous_attacks

    def attacks(self) -> int:
        given = self.given
        full = cleaving.attacks_against_horde(given["base_attack"], generous=self.generous)
        members: int = given["members"] if self.combatant.is_group else 1
        return members * (full if given["full_attack"] else 1)

    def cleaves(self) -> bool:
        return not (self.combatant.is_group or self.given["ranged"])

    def outlook(self) -> str:
        given = self.given
        to_hit = given["to_hit"]
        said = [f"{counted(self.attacks(), 'attack')} at {signed(to_hit)}."]
        if horde := given.get("horde"):
            chance = chance_to_reach(to_hit, getattr(horde.horde, given["defence"]))
            said.append(f"Each hits {percent(chance)} of the time.")
        if self.cleaves():
            said.append(cleaving.cleaving_in_words(given["feats"]))
        return " ".join(said)

    def clean(self) -> None:
        if self.errors or not self.combatant.is_group:
            return
        if self.attacks() * max(len(self.given["damage"].dice), 1) > MOST_ROLLED:
            raise forms.ValidationError(
                f"A group’s turn has at most {MOST_ROLLED:,} attacks or damage dice."
            )

    def save(self, entry: OpenEntry) -> None:
        given = self.given
        attacker = Attacker(self.attacks(), given["to_hit"], given["damage"])
        if self.cleaves():
            attacker = attacker._replace(feats=given["feats"], reflex=given["reflex"])
        attack_horde(
            entry,
            fight=self.fight,
            combatant=self.combatant,
            horde=given["horde"],
            attacker=attacker,
            in_reach=given["in_reach"] if self.cleaves() else attacker.attacks,
            beyond=given.get("beyond"),
            defence=given["defence"],
            faces=given["faces"],
        )


class BlastForm(SeatForm):
    title, button = "An area effect on {combatant}", "Roll"
    preview = "combat/previews.html#outlook"
    kinds = (CombatantKind.HORDE,)
    layout = Layout(REAL_DICE)

    caught = number("How many it catches", 1, MOST_ROLLED, required=True)
    damage = DiceField("Damage", required=True)
    dc = number("DC", 1, 99)
    effect = forms.ChoiceField(
        label="Of this kind", choices={"": "Any other"} | EFFECTS, required=False
    )
    negates = tick("A save avoids it all, not just half")
    faces = FacesField("the damage, then each save")

    def prepare(self) -> None:
        # Declared with the others, this field would clash with the method of the same name.
        self.fields["save"] = forms.ChoiceField(
            choices={"": "None"} | SAVES, initial="reflex", required=False
        )
        self.order_fields(["caught", "damage", "save"])

    def outlook(self) -> str:
        given, horde = self.given, self.combatant.horde
        check_caught(given.get("caught", 0), self.combatant.standing)
        if horde.is_immune_to(given["effect"]):
            return "They are immune."
        falls = f"Whoever takes {DROPS_AT} or more goes down."
        if not (given["save"] and given["dc"]):
            return falls
        chance = chance_to_reach(getattr(horde, given["save"]), given["dc"])
        return f"Each saves {percent(chance)} of the time. {falls}"

    def save(self, entry: OpenEntry) -> None:
        given = self.given
        blast_horde(
            entry,
            fight=self.fight,
            combatant=self.combatant,
            caught=given["caught"],
            damage=given["damage"],
            save=given["save"],
            dc=given["dc"],
            negates=given["negates"],
            effect=given["effect"],
            faces=given["faces"],
        )
