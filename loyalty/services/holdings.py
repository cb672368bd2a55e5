"""How much of a settled estate its holder has, as deaths and returns move it along a line."""

from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, Purse

from ..models import Estate
from ..models.estates import settled_estates
from ..rules.estates import Worth, left_of, share_of_purse


class Holding(NamedTuple):
    worth: Worth
    balance: int | None  # of the holder's purse
    from_others: int  # the coin that they hold of other estates

    def spare(self, advances: int, *, given_back: int) -> int:
        """Of advances handed back to the holder, what the other estates do not lack."""
        if self.balance is None:
            return advances
        lacking = max(self.from_others - max(self.balance - given_back, 0), 0)
        return max(advances - lacking, 0)


def holding_of(estate: Estate, holder: Character) -> Holding:
    """The estate as it now stands, as far as the record shows."""
    line, balance = estate.line(), holder.purse.balance
    coin, goods = _left_in(line)
    others = settled_estates().filter(heir=holder).exclude(pk=line[-1].pk)
    from_others = sum(others.values_list("passed_coin", flat=True))
    if balance is not None:
        coin = min(coin, share_of_purse(balance, line[-1].passed_coin, from_others))
        if coin and is_kin(estate, holder):  # they began with nothing, so any gain is the estate's
            coin = max(coin, balance - from_others)
    return Holding(Worth(coin, goods), balance, from_others)


def is_kin(estate: Estate, holder: Character) -> bool:
    return bool(estate.relative) and holder == estate.heir


def leave_the_line(entry: OpenEntry, estate: Estate, regained: Worth) -> None:
    """Its owner is back. The estates that took it in hold that much less, and of those that it
    took in there is only what came back with it."""
    line = estate.line()
    worths = {
        earlier: left_of(earlier.passed, [*(each.passed for each in line), regained])
        for earlier in settled_estates().filter(campaign=entry.campaign)
        if estate in earlier.line()[1:]
    }
    for length, later in enumerate(line[1:], start=2):
        part = _left_in(line[:length])
        worths[later] = Worth(later.passed_coin - part.coin, later.passed_goods - part.goods)
    for each, worth in worths.items():
        entry.change(each, passed_coin=worth.coin, passed_goods=worth.goods)


def line_from(purse: Purse) -> list[Estate]:
    """The settled estates through which it has passed. None while its owner lives."""
    estate = Estate.objects.filter(character__purse=purse).first()
    return estate.line() if estate else []


def add_to_estates(purse: Purse, coin: int) -> None:
    """Money that reaches a dead character's purse late has passed down their line of heirs."""
    for each in line_from(purse) if coin else ():
        if each.heir:
            each.passed_coin = max(0, each.passed_coin + coin)


def keep_as_their_own(entry: OpenEntry, holder: Character) -> None:
    """A relative who keeps an estate has money of their own, and so counts as a fellow."""
    for estate in settled_estates().filter(heir=holder):
        entry.change(estate, relative="")


def _left_in(line: list[Estate]) -> Worth:
    """What the last of these estates passed on of the first."""
    return left_of(line[0].passed, (each.passed for each in line[1:]))
