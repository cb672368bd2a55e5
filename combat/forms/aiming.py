"""What every attack's panel shares: a list of targets, with a button beside each."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from django import forms

from campaign.core.forms.controls import Pills
from campaign.core.journal import OpenEntry

from ..models import Combatant, Line, Side
from ..models.encounters import Aim
from ..reads.aims import likeliest_target, recent_aims
from ..reads.tracker import vitals_of
from ..rules.vitals import DEAD, STATUSES
from ..sheets import Sheets
from .panels import FightCheckForm


class TargetRow(NamedTuple):
    key: str
    name: str
    figures: str
    chance: str
    asks: forms.BoundField | None = None  # for a figure that is missing


class AimedForm(FightCheckForm):
    """The target is `at`, from the button beside them, or else `target`, from the list's choice.

    `standing` has the seats of those whom the list showed as still fighting.
    """

    opening = "combat/attack.html"
    closes = True

    # For subclasses

    def armour(self, target: Combatant) -> str:
        raise NotImplementedError

    def chance(self, target: Combatant) -> str:
        raise NotImplementedError

    def can_be_target(self, other: Combatant) -> bool:
        return other.status != DEAD and other not in self.subjects

    def row(self, target: Combatant) -> TargetRow:
        state = "" if target.is_active else STATUSES[target.status]
        figures = (self.armour(target), vitals_of(self.fight, target).words, state)
        return TargetRow(
            str(target.seat), target.name, " · ".join(filter(None, figures)), self.chance(target)
        )

    # Who can be attacked

    @cached_property
    def targets(self) -> list[Combatant]:
        """Opponents first, and those still fighting before the rest."""
        sides = {each.side for each in self.subjects}
        return sorted(
            filter(self.can_be_target, self.fight.everyone),
            key=lambda c: (c.side in sides, not c.is_active, c.side == Side.OTHERS, c.seat),
        )

    @cached_property
    def opponents(self) -> list[Combatant]:
        """Those still fighting against them. Bystanders count only when there is nobody else."""
        sides = {each.side for each in self.subjects}
        standing = [each for each in self.targets if each.is_active and each.side not in sides]
        return [each for each in standing if each.side != Side.OTHERS] or standing

    @cached_property
    def target_sheets(self) -> Sheets:
        """Everyone's, which only drawing the list needs."""
        return Sheets([*self.subjects, *self.targets])

    # What was asked for

    @cached_property
    def aims(self) -> list[Aim]:
        return recent_aims(self.fight)

    @cached_property
    def likeliest(self) -> Combatant | None:
        """Never one of their own side."""
        sides = {each.side for each in self.subjects}
        others = [each for each in self.targets if each.side not in sides]
        return likeliest_target(self.aims, self.subjects, others)

    @property
    def asked_for(self) -> str:
        return self.sent.get("at") or self.sent.get("target", "")

    @cached_property
    def target(self) -> Combatant | None:
        """None if the one asked for has gone, or has fallen since the list was drawn."""
        if not (seat := self.asked_for):
            return self.likeliest
        target = next((each for each in self.targets if str(each.seat) == seat), None)
        was_standing = seat in self.sent.get("standing", "").split()
        return target if target and (target.is_active or not was_standing) else None

    def clean(self) -> None:
        self.require_target()
        super().clean()

    def require_target(self) -> None:
        if self.target:
            return
        for each in self.fight.seated:
            if str(each.seat) == self.asked_for and not each.is_active:
                raise forms.ValidationError(f"{each} is out of the fight by now. Pick again.")
        raise forms.ValidationError("Pick a target." if self.targets else "Nobody can be attacked.")

    def start_as_last_time(self, name: str) -> None:
        """For a choice, such as of weapon, that the request does not make."""
        field, seats = self.fields[name], {each.seat for each in self.subjects}
        if name in self.sent or not isinstance(field, Pills):
            return
        earlier = (aim["chosen"].get(name) for aim in self.aims if seats.intersection(aim["by"]))
        field.initial = next((each for each in earlier if each in field.options), field.initial)

    def remember(self, entry: OpenEntry, chosen: Mapping[str, str]) -> None:
        """On the line that the attack has just put in the log."""
        assert self.target
        aim = Aim(by=[each.seat for each in self.subjects], at=self.target.seat, chosen={**chosen})
        entry.change(next(entry.rows(Line)), aim=aim)

    # The list

    @cached_property
    def rows(self) -> list[TargetRow]:
        return [self.row(each) for each in self.opponents]

    @cached_property
    def other_rows(self) -> list[TargetRow]:
        listed = {*self.opponents}
        return [self.row(each) for each in self.targets if each not in listed]

    @cached_property
    def chosen(self) -> str:
        target = self.target or self.likeliest
        return str(target.seat) if target else ""

    @property
    def shows_other_rows(self) -> bool:
        return not self.rows or any(row.key == self.chosen for row in self.other_rows)

    @property
    def standing(self) -> str:
        return " ".join(str(each.seat) for each in self.targets if each.is_active)

    @cached_property
    def comparison(self) -> dict[str, str]:
        return {row.key: row.chance for row in (*self.rows, *self.other_rows)}

    @property
    def stakes(self) -> object:
        """The whole list, since any of its buttons may be pressed."""
        return self.comparison
