"""The panel of a d20 or old-school attack, by one attacker or by many."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django import forms

from campaign.core.forecasts import Forecast
from campaign.core.forms.controls import Modifier, Phrase, Pills, Ticks
from campaign.core.journal import OpenEntry
from campaign.core.rules.checks import Outcome, Term
from campaign.core.rules.notation import parse_notation
from campaign.core.rules.words import listed, percent
from campaign.core.services.checks import Result

from ..checks.strike import Strike, no_armour_class, no_damage
from ..models import Combatant, CombatantKind, Side
from ..reads.figures import armour_of
from ..rules.games import GAMES
from ..rules.routines import BONUS, Blow, Routine, in_words
from ..rules.strikes import HIT, OUTCOMES, strike
from ..services.strikes import TableRolls, Turn, attack, keep_figures
from ..sheets import Sheets
from .aiming import AimedForm, TargetRow
from .fields import DiceField, NumbersField

MOST_BLOWS, MOST_DICE = 1000, 10_000
SPREAD = "spread"  # in place of a target's seat
AT_THE_TABLE = ("faces", "totals", "damage_faces", "dealt")


class Reach(Ticks):
    def valid_value(self, value: object) -> bool:
        """One who has fallen since being ticked is passed over."""
        return True


@dataclass(frozen=True)
class Squad:
    """Attackers who are alike, such as Gnoll 1 to Gnoll 6, and so share their fields."""

    rows: Sequence[Combatant]
    routines: Sequence[Routine]

    def __str__(self) -> str:
        return listed([each.name for each in self.rows], most=3)

    def field(self, asks: str) -> str:
        return f"{asks}-{self.rows[0].seat}"


class SquadControls(NamedTuple):
    name: str  # blank if there is no other
    routine: str  # blank if there is a choice
    fields: Sequence[forms.BoundField]


class StrikeForm(AimedForm):
    defines = Strike
    has_die_boxes = False  # which blows are struck, and at whom, depends on the dice before them

    modifier = Modifier("Modifier", hint="+0")
    modifier_label = Phrase("Reason for the modifier", 60)
    faces = NumbersField("d20")
    totals = NumbersField("or total")
    damage_faces = NumbersField("Damage dice")
    dealt = NumbersField("or damage")
    other_damage = DiceField("Other damage, this time")

    @classmethod
    def suits(cls, combatants: Sequence[Combatant]) -> bool:
        return any(each.kind != CombatantKind.HORDE for each in combatants)

    def can_be_target(self, other: Combatant) -> bool:
        return other.kind != CombatantKind.HORDE and super().can_be_target(other)

    # The fields

    def prepare(self) -> None:
        self.sheets = Sheets(self.subjects)
        alike = defaultdict(list)
        for each in self.subjects:
            if each.is_active and each.kind != CombatantKind.HORDE:
                kind = each.seat if each.is_group else re.sub(r" \d+$", "", each.name)
                alike[kind, tuple(self.sheets.routines(each))].append(each)
        self.squads = [Squad(rows, routines) for (_, routines), rows in alike.items()]
        for squad in self.squads:
            self._ask_of(squad)
        for each in self.targets:
            if f"armour-{each.seat}" in self.sent:
                self._ask_for_armour(each)
        if self.may_be_several and self.opponents[1:]:
            names = {str(each.seat): each.name for each in self.opponents}
            self.fields["reach"] = Reach(names, "Only these are in reach")

    def _ask_of(self, squad: Squad) -> None:
        first, blows = squad.rows[0], [blow for each in squad.routines for blow in each]
        if squad.routines[1:]:
            names = {str(n): in_words(each) for n, each in enumerate(squad.routines)}
            self.fields[squad.field("weapon")] = Pills(names, "With")
            self.start_as_last_time(squad.field("weapon"))
        if first.is_group:
            members = Modifier("How many", 1, first.standing, hint=f"All {first.standing:,}")
            self.fields[squad.field("members")] = members
        if not all(blow.bonus for blow in blows):
            self.fields[squad.field("to_hit")] = Modifier("Bonus (none known)", hint="+0")
        if any(blow.lacks_damage for blow in blows):
            damage = self.fields[squad.field("weapon_damage")] = DiceField("Damage (none known)")
            damage.widget.attrs["placeholder"] = "Like 1d6"

    def _ask_for_armour(self, target: Combatant) -> forms.BoundField:
        name, label = f"armour-{target.seat}", f"{target}’s armour class, ascending"
        if name not in self.fields:
            self.fields[name] = Modifier(label, -20, 99, hint="AC")
            self.fields[name].widget.attrs |= {"aria-label": label, "title": label}
        return self[name]

    @property
    def drawn_apart(self) -> list[str]:  # type: ignore[override]
        return [n for n in self.fields if n not in ("modifier_label", "other_damage", "reach")]

    @cached_property
    def may_be_several(self) -> bool:
        return bool(self.squads[1:]) or any(
            squad.rows[1:] or squad.rows[0].is_group or max(map(len, squad.routines)) > 1
            for squad in self.squads
        )

    # What was asked for

    @property
    def is_spread(self) -> bool:
        return self.asked_for == SPREAD

    @cached_property
    def target(self) -> Combatant | None:
        return next(iter(self._in_reach(None)), None) if self.is_spread else super().target

    def _in_reach(self, target: Combatant | None) -> list[Combatant]:
        """Those ticked, or else the opponents on the target's side."""
        if ticked := self.sent.getlist("reach"):
            return [each for each in self.opponents if str(each.seat) in ticked]
        if not (target := target or next(iter(self.opponents), None)):
            return []
        return [each for each in self.opponents if each.side == target.side]

    def _routine(self, squad: Squad) -> Routine:
        """The chosen one, with what was typed for it."""
        given = self.cleaned_data
        bonus, damage = given.get(squad.field("to_hit")), given.get(squad.field("weapon_damage"))

        def completed(blow: Blow) -> Blow:
            if bonus is not None and not blow.bonus:
                blow = blow._replace(bonus=Term(BONUS, bonus))
            dice = given.get("other_damage") or (damage if blow.lacks_damage else None)
            return blow._replace(damage=str(dice)) if dice else blow

        return tuple(map(completed, squad.routines[int(given.get(squad.field("weapon"), 0))]))

    def _heads(self, squad: Squad, row: Combatant) -> int:
        return int(self.cleaned_data.get(squad.field("members")) or row.standing)

    @cached_property
    def routines(self) -> list[tuple[Squad, Routine]]:
        self.is_valid()
        return [(squad, self._routine(squad)) for squad in self.squads]

    @cached_property
    def blows(self) -> int:
        return sum(
            self._heads(squad, row) * len(routine)
            for squad, routine in self.routines
            for row in squad.rows
        )

    def _armour_class(self, sheets: Sheets, target: Combatant) -> int | None:
        typed: int | None = self.cleaned_data.get(f"armour-{target.seat}")
        return sheets.to_be_hit(target) if typed is None else typed

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.squads:
            raise forms.ValidationError(self.left_out)
        if {Side.PARTY, Side.FOES} <= {row.side for squad in self.squads for row in squad.rows}:
            raise forms.ValidationError("Those ticked are on both sides. Tick only the attackers.")
        self.require_target()
        if given.get("faces") and given.get("totals"):
            raise forms.ValidationError("Type the d20 or the total, not both.")
        if given.get("damage_faces") and given.get("dealt"):
            raise forms.ValidationError("Type the damage dice or the damage, not both.")
        if self.ruling and (given.get("faces") or given.get("totals")):
            raise forms.ValidationError("A ruling takes no roll. Clear the d20 and the total.")
        if self.blows > MOST_BLOWS:
            raise forms.ValidationError(f"One action has at most {MOST_BLOWS:,} attacks.")
        damages = {blow.damage for _, routine in self.routines for blow in routine} - {""}
        if any(self.blows * len(parse_notation(each).dice) > MOST_DICE for each in damages):
            raise forms.ValidationError(f"One action has at most {MOST_DICE:,} damage dice.")

    def perform(self, entry: OpenEntry) -> list[Result[Combatant]]:
        given = self.cleaned_data
        table = TableRolls(*(given[name] for name in AT_THE_TABLE))
        # Said before any die is rolled, since a refusal after a hit would have it rolled again.
        if not (table.faces or table.totals or table.dealt or self.ruling):
            for squad, routine in self.routines:
                if any(blow.lacks_damage for blow in routine):
                    raise no_damage(squad.rows)
        turns = [
            Turn(row, routine)
            for squad, routine in self.routines
            for row in squad.rows
            for _ in range(self._heads(squad, row))
        ]
        results = attack(
            entry,
            fight=self.fight,
            turns=turns,
            targets=self._lined_up(needs_armour=not (self.ruling or table.ruling(0))),
            spread=self.is_spread,
            own_terms=self.own_terms(),
            table=table,
            ruling=self.ruling,
        )
        self.remember(entry, dict(self._weapons()))
        for who, figures in self._figures():
            keep_figures(entry, who, **figures)
        return results

    def _lined_up(self, *, needs_armour: bool) -> dict[Combatant, int | None]:
        """The target, and then those to whom blows pass."""
        assert self.target
        line = [self.target, *(self._in_reach(self.target) if self.blows > 1 else ())]
        sheets = Sheets(line)
        armour = {each: self._armour_class(sheets, each) for each in line}
        if not needs_armour:
            return armour
        aimed_at = list(armour)[: self.blows if self.is_spread else 1]
        if unknown := [each for each in aimed_at if armour[each] is None]:
            raise no_armour_class(unknown)
        return {each: value for each, value in armour.items() if value is not None}

    def _weapons(self) -> Iterator[tuple[str, str]]:
        for squad in self.squads:
            if weapon := self.cleaned_data.get(squad.field("weapon")):
                yield from ((f"weapon-{row.seat}", weapon) for row in squad.rows)

    def _figures(self) -> Iterator[tuple[Combatant, Mapping[str, object]]]:
        """Those that were missing, and have been typed."""
        given = self.cleaned_data
        for squad in self.squads:
            if (bonus := given.get(squad.field("to_hit"))) is not None:
                yield from ((row, {"to_hit": bonus}) for row in squad.rows)
            if damage := given.get(squad.field("weapon_damage")):
                yield from ((row, {"weapon_damage": str(damage)}) for row in squad.rows)
        for each in self.targets:
            if (armour := given.get(f"armour-{each.seat}")) is not None:
                yield each, {"armour_class": armour}

    # What is shown

    @property
    def left_out(self) -> str:
        attacking = {row for squad in self.squads for row in squad.rows}
        names = [each.name for each in self.subjects if each not in attacking]
        return f"{listed(names)} cannot attack: out of the fight, or a horde." if names else ""

    @property
    def squad_controls(self) -> Iterator[SquadControls]:
        for squad in self.squads:
            names = map(squad.field, ("weapon", "members", "to_hit", "weapon_damage"))
            yield SquadControls(
                str(squad) if self.squads[1:] else "",
                "" if squad.routines[1:] else in_words(squad.routines[0]),
                [self[name] for name in names if name in self.fields],
            )

    @property
    def boxes(self) -> list[forms.BoundField]:
        if not self.may_be_several:  # a phone's number pad may have no space bar
            for name in ("faces", "totals", "dealt"):
                self.fields[name].widget.attrs["inputmode"] = "numeric"
        return [self[name] for name in ("modifier", *AT_THE_TABLE)]

    @property
    def hordes(self) -> list[tuple[str, str]]:
        """They are fought by their own rules, one attacker at a time."""
        return [
            (horde.name, self.fight.address("combat:onslaught", attacker.seat))
            for attacker in self.subjects[: len(self.subjects) == 1]
            for horde in self.fight.opponents(attacker)
            if horde.kind == CombatantKind.HORDE and horde.is_active
        ]

    @cached_property
    def _bonuses(self) -> dict[Term | None, str]:
        """Each different one, with who or what attacks at it."""
        alike = defaultdict(list)
        for squad, routine in self.routines:
            for blow in routine:
                alike[blow.bonus].append(str(squad) if self.squads[1:] else blow.name or str(squad))
        return {bonus: listed(list(dict.fromkeys(names))) for bonus, names in alike.items()}

    def _forecasts(self, target: Combatant) -> list[Forecast]:
        armour, own = self._armour_class(self.target_sheets, target), self.own_terms()
        if armour is None:
            return []
        return [
            Forecast(name, strike(name, (*filter(None, [bonus]), *own), target.name, armour))
            for bonus, name in self._bonuses.items()
        ]

    @cached_property
    def forecasts(self) -> list[Forecast]:
        shown = self.is_valid() and not self.is_spread
        return self._forecasts(self.target) if shown and self.target else []

    @property
    def shown_forecasts(self) -> list[Forecast]:
        return self.forecasts

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return OUTCOMES

    def armour(self, target: Combatant) -> str:
        armour = self.target_sheets.to_be_hit(target)
        if armour is None:
            return "No ascending AC" if GAMES[target.game].counts_armour_down else "No AC"
        return armour_of(self.target_sheets, target)

    def chance(self, target: Combatant) -> str:
        self.is_valid()
        chances = sorted(each.check.odds()[HIT] for each in self._forecasts(target))
        if not chances:
            return "?"
        least, most = percent(chances[0]), percent(chances[-1])
        return most if least == most else f"{least.removesuffix('%')}\N{EN DASH}{most}"

    def row(self, target: Combatant) -> TargetRow:
        row = super().row(target)
        is_known = self.target_sheets.to_be_hit(target) is not None
        return row if is_known else row._replace(asks=self._ask_for_armour(target))

    @cached_property
    def rows(self) -> list[TargetRow]:
        rows = [self.row(each) for each in self.opponents]
        if "reach" not in self.fields:
            return rows
        among = "Over all in reach, in turn"
        return [TargetRow(SPREAD, "Spread out", among, f"all {self.blows:,}"), *rows]

    @cached_property
    def chosen(self) -> str:
        return SPREAD if self.is_spread and "reach" in self.fields else super().chosen

    @property
    def stakes(self) -> object:
        return self.comparison, [routine for _, routine in self.routines]
