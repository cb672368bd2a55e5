"""An encounter with everyone in it, fetched once so that an entry changes one copy of each."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from uuid import UUID

from django.http import Http404
from django.urls import reverse

from campaign.core.models import Campaign, Character
from campaign.core.rules.digests import digest
from campaign.core.rules.words import listed

from .models import (
    Combatant,
    CombatantKind,
    Consequence,
    Encounter,
    EncounterClock,
    FightRules,
    Purpose,
    Side,
    Visibility,
    fight_rules,
)
from .rules.conflicts import DIFFICULTIES, Difficulty, action_limit
from .rules.vitals import DEAD, FIGHTING, REMOVED, Strength

SIDE_ORDER = {side: place for place, side in enumerate(Side.values)}
TURN_OF: dict[str, str] = {
    Side.PARTY: "The party’s turn",
    Side.FOES: "The foes’ turn",
    Side.OTHERS: "The others’ turn",
}
# Every redraw asks for the same three addresses of every row.
_reversed = lru_cache(maxsize=4096)(reverse)


def place_in_order(initiative: int | None, bonus: int, side: str, seat: int) -> tuple[int, ...]:
    if initiative is None:
        return 1, SIDE_ORDER[side], seat
    return 0, -initiative, -bonus, SIDE_ORDER[side], seat


def turn_of_sides(sides: Sequence[str]) -> str:
    if len(sides) > 1:
        return f"{listed([f'the {side}' for side in sides])} act together".capitalize()
    return TURN_OF[sides[0]] if sides else ""


class Fight:
    def __init__(self, campaign: Campaign, encounter: Encounter) -> None:
        self.campaign = encounter.campaign = campaign
        self.encounter = encounter
        # With those taken off the list, who keep their seats.
        self.seated = list(Combatant.objects.filter(encounter=encounter).order_by("seat"))

    def address(self, route: str, /, *keys: int | str, **query: int | str | list[str]) -> str:
        """That of one of the routes under an encounter."""
        args = (self.campaign.slug, self.encounter.pk, *keys)
        return reverse(route, args=args, query=query) if query else _reversed(route, args=args)

    @cached_property
    def rules(self) -> FightRules:
        return fight_rules(self.campaign)

    @property
    def order(self) -> list[Combatant]:
        """By side, the rows keep their places from round to round."""
        by_side = self.encounter.by_side
        return sorted(
            self.seated,
            key=lambda c: place_in_order(
                None if by_side else c.initiative, c.initiative_bonus, c.side, c.seat
            ),
        )

    @property
    def everyone(self) -> list[Combatant]:
        return [each for each in self.order if each.status != REMOVED]

    @property
    def took_part(self) -> list[Combatant]:
        """With those who were cleared from the list after something had befallen them."""
        return [
            each
            for each in self.order
            if each.status != REMOVED
            or (
                each.removed_as
                and (each.ordeals or each.fate != each.arrival.get("status", FIGHTING))
            )
        ]

    def removed_rows_of(self, person: UUID | None) -> list[Combatant]:
        """Those that adding a character or an NPC again would bring back."""
        return [
            each for each in self.seated if person and each.removed_as and person in each.people
        ]

    @property
    def active(self) -> list[Combatant]:
        return [each for each in self.order if each.is_active]

    @property
    def characters(self) -> list[Combatant]:
        return [each for each in self.active if each.kind == CombatantKind.CHARACTER]

    @property
    def current(self) -> Combatant | None:
        return self.find(self.encounter.turn_id)

    @property
    def is_someones_turn(self) -> bool:
        return bool(self.encounter.turn_id or self.encounter.acting_sides)

    @property
    def acting(self) -> list[Combatant]:
        """Those whose turn it is, even if they have fallen in it."""
        turn, sides = self.encounter.turn_id, self.encounter.acting_sides
        return [each for each in self.everyone if each.pk == turn or each.side in sides]

    @property
    def waiting(self) -> list[Combatant]:
        """Those whose turn is still to come this round, in order."""
        encounter, order = self.encounter, self.order
        if not self.is_someones_turn:
            return []
        if encounter.by_side:
            rolls = encounter.side_rolls
            count = rolls[encounter.acting_sides[0]]
            later = [each for each in order if rolls.get(each.side, 0) < count]
        else:
            last = encounter.resumes_after_id or encounter.turn_id
            place = next(n for n, each in enumerate(order) if each.pk == last)
            later = [each for each in order[place + 1 :] if each.seat not in encounter.acted]
        return [each for each in later if self.takes_turns(each) and each is not self.current]

    @property
    def takers(self) -> list[Combatant]:
        return [each for each in self.order if self.takes_turns(each)]

    @property
    def whose_turn(self) -> str:
        if not (current := self.current):
            return turn_of_sides(self.encounter.acting_sides)
        is_plural = current.is_group and current.name.endswith("s")
        return f"{current}{'’' if is_plural else '’s'} turn"

    @property
    def moment(self) -> str:
        """Changes whenever the turn passes."""
        encounter = self.encounter
        return digest(encounter.round, encounter.turn_id, encounter.acting_sides)

    @property
    def next_step(self) -> str:
        """What the main button does."""
        if not self.encounter.round:
            return "Begin"
        if not self.is_someones_turn:
            return "Next round"
        return "Next side" if self.encounter.by_side else "Next turn"

    def shows_turn_of(self, combatant: Combatant) -> bool:
        """Whether players may know that it is their turn. By side, that tells their side too."""
        if self.encounter.by_side:
            return combatant.visibility == Visibility.FULL
        return combatant.visibility != Visibility.HIDDEN

    def has_acted(self, combatant: Combatant) -> bool:
        return combatant.seat in self.encounter.acted

    @property
    def running_clocks(self) -> list[EncounterClock]:
        return [clock for clock in self.clocks if not (clock.waiting or clock.is_full)]

    @property
    def has_party(self) -> bool:
        return any(each.side == Side.PARTY for each in self.everyone)

    @property
    def has_foes(self) -> bool:
        return any(each.side == Side.FOES for each in self.took_part)

    @property
    def horde_sides(self) -> set[str]:
        return {each.side for each in self.active if each.kind == CombatantKind.HORDE}

    @property
    def is_won(self) -> bool:
        return self.has_foes and not any(each.side == Side.FOES for each in self.active)

    @cached_property
    def unsettled_dead(self) -> list[Character]:
        """The characters who died here and whose estates are yet to be settled."""
        dead = [c.character_id for c in self.seated if c.character_id and c.fate == DEAD]
        return list(Character.objects.filter(pk__in=dead, retired=False))

    def find(self, key: object) -> Combatant | None:
        return next((each for each in self.seated if each.pk == key), None)

    def at(self, seat: int | str) -> Combatant:
        for each in self.seated:
            if str(each.seat) == str(seat):
                return each
        raise Http404

    def opponents(self, combatant: Combatant) -> list[Combatant]:
        """Those still fighting come first."""
        others = (each for each in self.everyone if each.side != combatant.side)
        return sorted(others, key=lambda each: (not each.is_active, each.side == Side.OTHERS))

    def strength(self, side: str) -> Strength:
        """Nobody's nerve hangs on a horde's losses."""
        return _sum(c for c in self._counted(side) if c.kind != CombatantKind.HORDE)

    def _counted(self, side: str) -> list[Combatant]:
        """The fallen still count once they are cleared away."""
        rows = (each for each in self.took_part if each.side == side)
        return [each for each in rows if each.removed_as != FIGHTING]

    def takes_turns(self, combatant: Combatant) -> bool:
        """In a conflict, foes act from the pool. Hordes and swarms keep their own rules."""
        pooled = combatant.side == Side.FOES and combatant.kind in (
            CombatantKind.INDIVIDUAL,
            CombatantKind.BAND,
        )
        return combatant.is_active and not (pooled and self.encounter.difficulty)

    @property
    def difficulty(self) -> Difficulty | None:
        return DIFFICULTIES.get(self.encounter.difficulty)

    @property
    def action_limit(self) -> int:
        encounter = self.encounter
        if not encounter.difficulty:
            return 0
        foes = _sum(self._counted(Side.FOES))
        characters, fallen = len(self.characters) or 1, foes.size - foes.standing
        return action_limit(
            encounter.difficulty, characters, encounter.actions, fallen, encounter.shrinks
        )

    @property
    def actions_left(self) -> int:
        return min(self.encounter.pool, self.action_limit)

    @cached_property
    def all_clocks(self) -> list[EncounterClock]:
        return list(EncounterClock.objects.filter(encounter=self.encounter.pk))

    @property
    def clocks(self) -> list[EncounterClock]:
        return [clock for clock in self.all_clocks if not clock.removed]

    def health_clocks(self, owner: Combatant) -> list[EncounterClock]:
        return [c for c in self.clocks if c.owner_id == owner.pk and c.purpose == Purpose.HEALTH]

    def clock(self, number: int) -> EncounterClock:
        for clock in self.all_clocks:
            if clock.number == number:
                return clock
        raise Http404

    @cached_property
    def pending(self) -> list[Consequence]:
        unsettled = Consequence.objects.filter(encounter=self.encounter.pk, settled=False)
        consequences = list(unsettled.order_by("number"))
        targets = {each.pk: each for each in self.seated}
        for consequence in consequences:
            consequence.target = targets[consequence.target_id]
        return consequences

    def consequence(self, number: int) -> Consequence:
        for consequence in self.pending:
            if consequence.number == number:
                return consequence
        raise Http404


def _sum(combatants: Iterable[Combatant]) -> Strength:
    return Strength(*map(sum, zip((0, 0, 0), *(c.strength for c in combatants), strict=True)))
