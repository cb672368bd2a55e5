"""A character's death or disappearance, their heir, and their return."""

from math import floor

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, EntryKind, Purse
from campaign.core.rules import figures
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.services.characters import add_character
from campaign.core.services.purses import move, purse_of, receive
from npcs.models import NPC

from ..cast import bond_between
from ..models import Advert, Applicant, Contract, Estate
from ..models.bonds import ContractQuerySet
from ..rules.estates import Inheritance, pass_on
from ..rules.recruiting import LOWEST_LEVEL
from ..standing import house_of
from .contracts import end_service
from .hiring import hire
from .pay import pay_wages
from .recruiting import put_forward
from .terms import ContractTerms

HEIR_CHOICES = {
    "yields": "Gives it back",
    "serves": "Gives it back, and stays on as a hireling",
    "refuses": "Refuses to give it back",
}


def name_heir(entry: OpenEntry, *, estate: Estate, relative: str, heir: Character | None) -> None:
    _require_unsettled(estate)
    entry.change(estate, relative=relative, heir=heir)
    entry.say(
        EntryKind.PEOPLE,
        f"{estate.character}’s heir is {estate.heir_name or 'nobody'}.",
        estate.character,
    )


def disappear(entry: OpenEntry, *, estate: Estate) -> None:
    if estate.fate != Estate.Fate.ALIVE:
        raise Refusal(f"{estate.character} is {estate.get_fate_display().lower()} already.")
    entry.change(estate, fate=Estate.Fate.MISSING, since=entry.campaign.day)
    entry.say(EntryKind.PEOPLE, f"{estate.character} went missing.", estate.character)


def presumed_on(campaign: Campaign, missing_since: int) -> int:
    return missing_since + house_of(campaign).presumed_days


def inheriting_purse(entry: OpenEntry, purse: Purse) -> Purse:
    """Where money for this purse goes today: a dead character's is their heir's."""
    estate = Estate.objects.filter(character__purse=purse).first()
    if estate and estate.is_settled and estate.heir:
        return inheriting_purse(entry, purse_of(entry, estate.heir))
    return purse


def retinue_of(character: Character) -> ContractQuerySet:
    """Their own hirelings, and anyone whom their purse still owes. The party's stay on."""
    return Contract.objects.serving_or_owed().filter(purse__owner=character).order_by("hired", "id")


def owed_on_leaving(campaign: Campaign, contract: Contract) -> int:
    accrued = contract.accrual.until(campaign.day, contract.daily_cost).unbilled
    return max(0, contract.owed + floor(accrued))


def settle_estate(
    entry: OpenEntry, *, estate: Estate, presumed: bool, coin: int = 0, goods: int = 0
) -> None:
    """`coin` counts only for a character who keeps no purse."""
    campaign, character = entry.campaign, estate.character
    _require_unsettled(estate)
    if presumed and (
        estate.fate != Estate.Fate.MISSING or campaign.day < presumed_on(campaign, estate.since)
    ):
        raise Refusal(f"Death is presumed after {house_of(campaign).presumed_days} days missing.")
    retinue = list(retinue_of(character).with_people())
    entry.say(
        EntryKind.PEOPLE,
        f"{character} {'is presumed dead' if presumed else 'died'}.",
        character,
        *retinue,
    )
    balance = purse_of(entry, character).balance
    coin = coin if balance is None else balance
    passing = pass_on(coin, goods, sum(owed_on_leaving(campaign, each) for each in retinue))
    heir = _take_up_heir(entry, estate, keeps_purse=balance is not None)
    with entry.quietly():
        _release(entry, retinue, heir, coin=passing.arrears_paid, reason=f"Served {character}")
    _hand_on_affairs(entry, character, heir)
    move(entry, purse_of(entry, character), None if balance is None else 0)
    if heir:
        receive(entry, purse=purse_of(entry, heir), amount=passing.coin, what="Inheritance")
    # So that no undo can return anyone to their service.
    entry.depend_on(*Contract.objects.filter(bond__character=character))
    entry.change(character, retired=True)
    entry.change(
        estate,
        fate=Estate.Fate.PRESUMED if presumed else Estate.Fate.DEAD,
        since=campaign.day,
        heir=heir,
        passed_coin=passing.coin if heir else 0,
        passed_goods=passing.goods if heir else 0,
    )
    entry.say(EntryKind.PEOPLE, describe_passing(passing, estate.heir_name), *filter(None, [heir]))


def come_back(
    entry: OpenEntry, *, estate: Estate, heir_choice: str = "yields", coin: int = 0, goods: int = 0
) -> None:
    """`coin` and `goods` are the estate as it now stands."""
    character, heir = estate.character, estate.heir
    if estate.fate == Estate.Fate.ALIVE:
        raise Refusal(f"{character} has not been away.")
    entry.say(EntryKind.PEOPLE, f"{character} came back.", character)
    entry.change(character, retired=False)
    if estate.is_settled and heir and heir_choice == "refuses":
        entry.say(EntryKind.PEOPLE, f"{heir} keeps the estate.", heir)
    elif estate.is_settled and heir:
        passing = pass_on(coin, goods)
        receive(entry, purse=purse_of(entry, heir), amount=-coin, what="Estate given back")
        receive(entry, purse=purse_of(entry, character), amount=passing.coin, what="Estate regained")
        entry.say(EntryKind.PEOPLE, describe_passing(passing, character.name), heir)
        inherited = Contract.objects.filter(bond__character=character, purse__owner=heir)
        for contract in inherited:
            entry.change(contract, purse=purse_of(entry, character))
        if heir_choice == "serves":
            _keep_on(entry, heir, character)
    if estate.is_settled:
        entry.change(estate, relative="", heir=None if heir and heir.retired else heir)
    entry.change(
        estate, fate=Estate.Fate.ALIVE, since=entry.campaign.day, passed_coin=0, passed_goods=0
    )


def describe_passing(passing: Inheritance, heir: str) -> str:
    money = figures.money
    paid = (
        f"Hirelings get {money(passing.arrears_paid)} of arrears. " if passing.arrears_paid else ""
    )
    if not heir:
        lost = passing.tax + passing.coin + passing.goods
        return f"{paid}With no heir, all else is lost: {money(lost)}."
    goods = f" and goods worth {money(passing.goods)}" if passing.goods else ""
    return f"{paid}After a tax of {money(passing.tax)}, {heir} gets {money(passing.coin)}{goods}."


def _take_up_heir(entry: OpenEntry, estate: Estate, *, keeps_purse: bool) -> Character | None:
    if not estate.relative:
        return estate.heir if estate.heir_name else None
    race, player = estate.character.race, estate.character.played_by
    with entry.quietly():
        heir = add_character(
            entry, name=estate.relative, level=LOWEST_LEVEL, race=race, player=player
        )
    move(entry, heir.purse, 0 if keeps_purse else None)
    return heir


def _release(
    entry: OpenEntry,
    retinue: list[Contract],
    successor: Character | None,
    *,
    coin: int,
    reason: str,
) -> None:
    """End each service, pay what the coin allows, and put the rest to the successor."""
    for contract in retinue:
        if contract.ended is None:
            end_service(entry, contract=contract, ending="orphaned")
            if successor:
                put_forward(
                    entry,
                    contract.bond.npc,
                    successor,
                    ContractTerms.of(contract),
                    party=False,
                    reason=reason,
                )
        if amount := min(max(contract.owed, 0), coin):
            pay_wages(entry, contract=contract, amount=amount, seen_debt=contract.owed)
            coin -= amount
        if contract.owed > 0 and successor:
            entry.change(contract, purse=purse_of(entry, successor))


def _hand_on_affairs(entry: OpenEntry, character: Character, heir: Character | None) -> None:
    """Adverts, applicants and captives go to the heir. With none, the first two lapse."""
    for advert in Advert.objects.filter(character=character, answered=False):
        entry.change(advert, character=heir or character, answered=not heir)
    for applicant in Applicant.objects.filter(character=character, waiting=True):
        entry.change(applicant, character=heir or character, waiting=bool(heir))
    if heir:
        for held in character.bonds.held():
            entry.change(bond_between(entry, held.npc, heir), held_since=held.held_since)
            entry.change(held, held_since=None)


def _keep_on(entry: OpenEntry, heir: Character, employer: Character) -> None:
    if heir.retired:
        raise Refusal(f"{heir} is out of play, and cannot stay on.")
    wage = Wage(entry.campaign.trained_wage)
    terms = ContractTerms("kin", wage, wage, entry.campaign.week_length)
    entry.flush()  # the debts that they had inherited are no longer theirs
    own = list(retinue_of(heir).with_people())
    with entry.quietly():
        _release(entry, own, employer, coin=0, reason=f"Served {heir}")
    entry.change(heir, retired=True)
    hire(entry, npc=NPC(**heir.traits._asdict()), employer=employer, terms=terms)


def _require_unsettled(estate: Estate) -> None:
    if estate.is_settled:
        raise Refusal(f"{estate} has been settled already.")
