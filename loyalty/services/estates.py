"""A character's death or disappearance, their heir, and their return."""

from collections.abc import Iterable

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, EntryKind, Purse
from campaign.core.rules import figures
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.services.characters import add_character
from campaign.core.services.purses import move, purse_of, receive
from npcs.models import NPC

from ..models import Contract, Estate
from ..models.bonds import ContractQuerySet
from ..models.estates import absence_of, characters_at_hand
from ..rules.estates import Inheritance, Worth, pass_on
from ..rules.recruiting import LOWEST_LEVEL
from ..standing import house_of
from .affairs import (
    Affairs,
    affairs_of,
    bequeath,
    hand_on,
    lapse,
    left_by,
    reclaim,
    split_for_party,
)
from .contracts import end_service
from .hiring import hire
from .holdings import holding_of, keep_as_their_own, leave_the_line, line_from
from .pay import advance_on_leaving, balance_on_leaving, pay_what_is_due
from .recruiting import put_forward
from .terms import ContractTerms, usual_period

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
    if not (line := line_from(purse)):
        return purse
    return purse_of(entry, line[-1].heir or line[-1].character)


def retinue_of(character: Character) -> ContractQuerySet:
    """Their own hirelings, and anyone whom their purse still owes. The party's stay on."""
    return Contract.objects.serving_or_owed().filter(purse__owner=character).order_by("hired", "id")


def owed_on_leaving(campaign: Campaign, contract: Contract) -> int:
    return max(0, balance_on_leaving(campaign, contract))


def advances_to(campaign: Campaign, retinue: Iterable[Contract]) -> int:
    return sum(advance_on_leaving(campaign, contract) for contract in retinue)


def settle_estate(
    entry: OpenEntry,
    *,
    estate: Estate,
    presumed: bool,
    coin: int = 0,
    goods: int = 0,
    hand_back: bool = False,
) -> None:
    """`coin` counts only for a character who keeps no purse. With `hand_back`, hirelings who were
    paid ahead give the rest of their advances to the estate."""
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
    coin += advances_to(campaign, retinue) if hand_back else 0
    passing = pass_on(coin, goods, sum(owed_on_leaving(campaign, each) for each in retinue))
    heir = _take_up_heir(entry, estate, keeps_purse=balance is not None)
    with entry.quietly():
        _release(entry, retinue, character, reapply=bool(heir), hand_back=hand_back)
        _pay_off(entry, retinue, passing.arrears_paid)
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
    entry.flush()  # those just released are among their affairs
    own, partys = split_for_party(affairs_of(character))
    for affairs, successor in ((own, heir), (partys, heir or next_leader(character))):
        if successor:
            bequeath(entry, estate, affairs, successor)
        else:
            lapse(entry, affairs)
    entry.say(EntryKind.PEOPLE, describe_passing(passing, estate.heir_name), *filter(None, [heir]))
    move(entry, purse_of(entry, character), None if balance is None else 0)
    if heir:
        receive(entry, purse=purse_of(entry, heir), amount=passing.coin, what="Inheritance")


def next_leader(character: Character) -> Character | None:
    """Who takes over the party's recruiting from someone with no heir."""
    others = characters_at_hand().filter(campaign=character.campaign_id)
    return others.exclude(pk=character.pk).first()


def come_back(
    entry: OpenEntry, *, estate: Estate, heir_choice: str = "yields", coin: int = 0, goods: int = 0
) -> None:
    """`coin` and `goods` are the estate as it now stands."""
    character, heir, holder = estate.character, estate.heir, estate.holder()
    if estate.fate == Estate.Fate.ALIVE:
        raise Refusal(f"{character} has not been away.")
    entry.say(EntryKind.PEOPLE, f"{character} came back.", character)
    if estate.is_settled:
        entry.change(character, retired=False)
        reclaim(entry, estate, coming_back(estate, heir_choice))
        regained = Worth()
        if holder and heir_choice == "refuses":
            entry.say(EntryKind.PEOPLE, f"{holder} keeps the estate.", holder)
            keep_as_their_own(entry, holder)
        elif holder:
            if heir_choice == "serves":
                coin += advances_regained(entry.campaign, estate, holder, coin)
                _keep_on(entry, holder, character)
            regained = _give_back(entry, character, holder, coin, goods)
        leave_the_line(entry, estate, regained)
        entry.change(estate, relative="", heir=None if heir and heir.retired else heir)
    entry.change(
        estate, fate=Estate.Fate.ALIVE, since=entry.campaign.day, passed_coin=0, passed_goods=0
    )


def advances_regained(campaign: Campaign, estate: Estate, heir: Character, coin: int) -> int:
    """An heir who stays on lets their hirelings go, and what those hand back joins the estate."""
    advances = advances_to(campaign, retinue_of(heir))
    return holding_of(estate, heir).spare(advances, given_back=coin)


def coming_back(estate: Estate, heir_choice: str) -> Affairs:
    """An heir who refuses keeps the captives and the debts, but has no hold on applicants."""
    left = left_by(estate)
    return left.recruiting() if heir_choice == "refuses" else left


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
        return estate.fellow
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
    employer: Character,
    *,
    reapply: bool,
    hand_back: bool,
) -> None:
    """With `reapply` they become the employer's applicants, and so pass on with the others."""
    for contract in retinue:
        if contract.ended is None:
            end_service(entry, contract=contract, ending="orphaned", hand_back=hand_back)
            if reapply:
                npc, terms = contract.bond.npc, ContractTerms.of(contract)
                put_forward(entry, npc, employer, terms, party=False, reason=f"Served {employer}")


def _pay_off(entry: OpenEntry, retinue: list[Contract], coin: int) -> None:
    """Close each account, even those that the coin does not reach."""
    for contract in retinue:
        coin -= pay_what_is_due(entry, contract, at_most=coin)


def _give_back(
    entry: OpenEntry, character: Character, holder: Character, coin: int, goods: int
) -> Worth:
    passing = pass_on(coin, goods)
    entry.say(EntryKind.PEOPLE, describe_passing(passing, character.name), holder)
    receive(entry, purse=purse_of(entry, holder), amount=-coin, what="Estate given back")
    receive(entry, purse=purse_of(entry, character), amount=passing.coin, what="Estate regained")
    return Worth(passing.coin, passing.goods)


def _keep_on(entry: OpenEntry, heir: Character, employer: Character) -> None:
    if absence := absence_of(heir):
        raise Refusal(f"{heir} is {absence}, and cannot stay on.")
    wage = Wage(entry.campaign.trained_wage)
    terms = ContractTerms("kin", wage, wage, usual_period(entry.campaign, wage))
    entry.flush()  # what they had inherited is no longer theirs
    retinue = list(retinue_of(heir).with_people())
    with entry.quietly():
        _release(entry, retinue, heir, reapply=True, hand_back=True)
        _pay_off(entry, retinue, 0)
    entry.flush()
    hand_on(entry, affairs_of(heir), employer)
    entry.change(heir, retired=True)
    hire(entry, npc=NPC(**heir.traits._asdict()), employer=employer, terms=terms)


def _require_unsettled(estate: Estate) -> None:
    if estate.is_settled:
        raise Refusal(f"{estate} has been settled already.")
