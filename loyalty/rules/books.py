"""Working the accounts out again, as they would be had a mistake been typed right."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import NamedTuple
from uuid import UUID

from campaign.core.rules.money import apportion

from .pay import NOTHING, Accrual, Debt, Move, Reckoning, afford, closing_move


class Line(NamedTuple):
    """The facts of one event, each named as its column is."""

    id: UUID
    bond_id: UUID
    purse_id: UUID | None
    sequence: int
    day: int
    kind: str
    reckoning: str
    billed: int
    paid: int
    agreed: bool
    forgiven: int
    missed_before: int
    limit: int | None
    starved: bool
    billed_through: int | None
    arrears: int
    days_ahead: int
    rate_since: int | None
    heads: int | None
    wage_amount: int | None
    wage_days: int

    @property
    def is_payday(self) -> bool:
        return self.kind == "payday"

    @property
    def move(self) -> Move:
        paid = 0 if self.kind == "bonus" else self.paid
        return Move(
            self.billed, paid, self.is_payday, self.agreed, self.forgiven, self.missed_before
        )


def bill_again(account: Iterable[Line]) -> tuple[list[Line], Accrual]:
    """Every bill of one account, from its wages and heads. Also what is left unbilled."""
    lines, accrual, wage, daily = [], Accrual(NOTHING, 0), NOTHING, NOTHING
    for line in account:
        if line.wage_amount is not None:
            wage = Fraction(line.wage_amount, line.wage_days)
        if line.rate_since is not None and line.heads is not None:
            accrual, daily = accrual.until(line.rate_since, daily), wage * line.heads
        through = line.day if line.is_payday else line.billed_through
        if through is None:
            lines.append(line)
            continue
        billed = line.arrears - floor(daily * line.days_ahead) if line.days_ahead else line.arrears
        if through >= accrual.through:
            wages, accrual = accrual.bill(through, daily)
            billed += wages
        lines.append(line._replace(billed=billed))
    return lines, accrual


class Count(NamedTuple):
    """The GM typed a purse's balance."""

    sequence: int
    purse: UUID


class Mistake(NamedTuple):
    recorded: Sequence[Line]  # of several accounts, in order
    amended: Sequence[Line]  # the same lines, with the right facts and bills
    counts: Sequence[Count]
    week_of: Callable[[int], int]
    changed_hands: bool  # then the payments stand


class Coffer(NamedTuple):
    """What a kept purse can pay from today. For the dead, that is their heir's."""

    balance: int
    purses: Sequence[UUID]  # all that draw on it


class Change(NamedTuple):
    was: Line
    line: Line
    before: Debt


@dataclass
class Books:
    """The accounts as they should be."""

    changed: list[Change] = field(default_factory=list)  # or met a different debt
    debts: dict[UUID, Debt] = field(default_factory=lambda: defaultdict(Debt))
    # What each purse spent too much: in all, and since its balance was last typed.
    overspent: Counter[UUID | None] = field(default_factory=Counter)
    spare: Counter[UUID | None] = field(default_factory=Counter)

    def left_in(self, coffer: Coffer) -> int:
        return coffer.balance + sum(self.spare[purse] for purse in coffer.purses)


def rework(mistake: Mistake, coffers: Mapping[UUID, Coffer]) -> Books:
    """What a purse cannot meet is deferred."""
    books = _Reworking(mistake, {}).run()
    if any(books.left_in(coffer) < 0 for coffer in coffers.values()):
        return _Reworking(mistake, coffers).run()
    return books


Pair = tuple[Line, Line]  # as recorded, and as amended


class _Reworking:
    def __init__(self, mistake: Mistake, coffers: Mapping[UUID, Coffer]) -> None:
        self.mistake, self.coffers, self.books = mistake, coffers, Books()
        self.counts = deque(mistake.counts)
        self.recorded_debts: dict[UUID, Debt] = defaultdict(Debt)
        self.paid_in_week = Counter[tuple[UUID, int]]()
        self.carried = 0

    def run(self) -> Books:
        pairs = zip(self.mistake.recorded, self.mistake.amended, strict=True)
        # One day's paydays share their purses, so a refund on one can meet another.
        for _, batch in groupby(pairs, lambda p: p[0].day if p[0].is_payday else p[0].id):
            starved = defaultdict(list)
            for was, line in self._shared_out_again(list(batch)):
                self._take_counts(before=line.sequence)
                if line.starved:
                    starved[line.purse_id].append((was, line))
                elif line.reckoning in (Reckoning.DUE, Reckoning.SHARED):
                    self._pay(was, line, self._affordable(line))
                else:
                    self._enter(was, self._follow_the_debt(line))
            for purse, waiting in starved.items():
                self._share_refund(purse, waiting)
        for count in self.counts:
            self.books.spare[count.purse] = 0
        return self.books

    def _shared_out_again(self, batch: list[Pair]) -> list[Pair]:
        """A purse's part payment goes by what each was really due."""
        sharers = defaultdict(list)
        for was, line in batch:
            if line.reckoning == Reckoning.SHARED and not self.mistake.changed_hands:
                sharers[line.purse_id].append((was, line))
        shares: dict[UUID, Line] = {}
        for pairs in sharers.values():
            if not any(self._differs(was, line) for was, line in pairs):
                continue
            lines = [line for _, line in pairs]
            claims = [self.paid_in_week[self._week(line)] + self._due(line) for line in lines]
            limits = apportion(sum(line.limit or 0 for line in lines), claims)
            shares |= {
                line.id: line._replace(limit=limit)
                for line, limit in zip(lines, limits, strict=True)
            }
        return [(was, shares.get(line.id, line)) for was, line in batch] if shares else batch

    def _differs(self, was: Line, line: Line) -> bool:
        owed, recorded = self.books.debts[line.bond_id].owed, self.recorded_debts[line.bond_id].owed
        return line != was or owed != recorded

    def _take_counts(self, *, before: int) -> None:
        while self.counts and self.counts[0].sequence < before:
            self.books.spare[self.counts.popleft().purse] = 0

    def _follow_the_debt(self, line: Line) -> Line:
        owed = self.books.debts[line.bond_id].owed
        match line.reckoning:
            case Reckoning.HANDED_BACK if self.mistake.changed_hands:
                is_right = closing_move(line.reckoning, owed).paid == line.paid
                return line if is_right else line._replace(reckoning="")
            case Reckoning.CLOSING | Reckoning.HANDED_BACK | Reckoning.WRITTEN_OFF:
                move = closing_move(line.reckoning, owed + line.billed)
                return line._replace(paid=move.paid, forgiven=move.forgiven)
            case Reckoning.ACCOUNT_OUT | Reckoning.ADVANCE_OUT:
                self.carried = -closing_move(line.reckoning, owed).billed
                return line._replace(billed=-self.carried)
            case Reckoning.CARRIED_IN:
                return line._replace(billed=self.carried)
            case _:
                return line

    def _due(self, line: Line) -> int:
        return max(0, self.books.debts[line.bond_id].owed + line.billed)

    def _wanted(self, line: Line) -> int:
        if line.limit is None:
            return self._due(line)
        return max(0, min(self._due(line), line.limit - self.paid_in_week[self._week(line)]))

    def _affordable(self, line: Line) -> int:
        coffer = self.coffers.get(line.purse_id) if line.purse_id else None
        if not coffer or any(count.purse == line.purse_id for count in self.counts):
            return self._wanted(line)
        return min(self._wanted(line), line.paid + max(0, self.books.left_in(coffer)))

    def _share_refund(self, purse: UUID | None, waiting: Sequence[Pair]) -> None:
        """The purse was empty, so these get only what the mistake had taken from it."""
        lines = [line for _, line in waiting]
        kept = [min(line.paid, self._wanted(line)) for line in lines]
        coins = self.books.spare[purse] + sum(line.paid for line in lines) - sum(kept)
        extras = afford(
            [self._wanted(line) - own for line, own in zip(lines, kept, strict=True)],
            [max(0, line.billed - own) for line, own in zip(lines, kept, strict=True)],
            max(coins, 0),
        )
        for (was, line), own, extra in zip(waiting, kept, extras, strict=True):
            self._pay(was, line, own + extra)

    def _pay(self, was: Line, line: Line, paid: int) -> None:
        wanted = self._wanted(line)
        if not self.mistake.changed_hands:
            # If it was deferred only for want of coin, it is so no longer.
            is_made_good = line.starved and paid == wanted and line.limit is None
            line = line._replace(
                paid=paid, starved=paid < wanted, agreed=line.agreed and not is_made_good
            )
        elif line.paid > wanted or (line.paid < wanted and not line.starved):
            line = line._replace(reckoning="", limit=None, starved=False)  # as good as typed
        self._enter(was, line)

    def _enter(self, was: Line, line: Line) -> None:
        books, bond, move = self.books, line.bond_id, line.move
        before, recorded = books.debts[bond], self.recorded_debts[bond]
        was_missed = recorded.shortfall(was.move) and not was.agreed
        is_blameless = line.starved or (self.mistake.changed_hands and line.paid == was.paid)
        if is_blameless and not was_missed and was.agreed == line.agreed and before.shortfall(move):
            line, move = line._replace(agreed=True), move._replace(agreed=True)
        if self._differs(was, line):
            books.changed.append(Change(was, line, before))
        books.debts[bond], self.recorded_debts[bond] = before.after(move), recorded.after(was.move)
        if refund := was.paid - line.paid:
            books.overspent[line.purse_id] += refund
            books.spare[line.purse_id] += refund
        if line.is_payday:
            self.paid_in_week[self._week(line)] += line.paid

    def _week(self, line: Line) -> tuple[UUID, int]:
        return line.bond_id, self.mistake.week_of(line.day - 1)
