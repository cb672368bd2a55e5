"""What the pages take for granted about a campaign, beyond the type of each value."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any, get_args

import msgspec
from django.db.models import Count, F, Model, Q
from PIL import Image

from campaign.core.models import Campaign, Character, Entry, Purse, Roll
from campaign.core.rules.money import COINAGES, MOST_MONEY, STEEPEST_RATE
from campaign.core.rules.refusal import Refusal
from combat.models import Combatant, CombatantKind, Consequence
from combat.rules.effects import MENU
from loyalty.models import Applicant, Bond, Contract, Event, EventKind
from loyalty.rules.registry import LOYALTY_RULES, MORALE_RULES
from loyalty.rules.standing import HouseRules
from loyalty.rules.treatment import TREATMENTS, UPSETS, How
from loyalty.services.contracts import ENDINGS
from loyalty.services.terms import ContractTerms
from loyalty.standing import facts_of, house_of
from npcs.models import NPC, Item, Portrait
from npcs.models.gear import Claim
from npcs.rules.sheets.base import stat_block
from npcs.rules.sheets.registry import SHEETS

LINES = {treatment.line for treatment in TREATMENTS.values()}
LAST_DAY, LARGEST_PORTRAIT = 10**9, 1024
# How a rule gives way when it is handed what no form would have let through.
MISFITS = (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError)


def check_row(row: Model) -> None:
    """Try the rules on it, as a page would."""
    try:
        trial = TRIALS.get(type(row))
        fault = next((fault for fault, holds in trial(row) if not holds), "") if trial else ""
    except (*MISFITS, Image.DecompressionBombError):
        fault = "its values do not fit together"
    if fault:
        raise Refusal(fault)


def check_campaign(campaign: Campaign) -> None:
    """What spans several rows, once they are stored."""
    contracts = Contract.objects.filter(campaign=campaign)
    employers = contracts.serving().values("bond__npc").annotate(count=Count("id"))
    events = Event.objects.filter(campaign=campaign)
    items = Item.objects.filter(campaign=campaign)
    of_pay = Q(kind__in=[EventKind.WAGE, EventKind.PAYDAY, EventKind.PAYMENT, EventKind.BONUS])
    faults = {
        "a character has no purse": Character.objects.filter(campaign=campaign, purse=None),
        "a kind of creature has dealings with a character": Bond.objects.filter(
            campaign=campaign, npc__is_kind=True
        ),
        "a kind of creature fights as a person": Combatant.objects.filter(
            campaign=campaign, npc__is_kind=True
        ),
        "a kind of creature carries gear": items.filter(carrier__is_kind=True),
        "an item was placed by an entry yet to come": items.filter(placed__gt=campaign.revision),
        "an NPC left in an entry yet to come": NPC.with_kinds.filter(
            campaign=campaign, parted__gt=campaign.revision
        ),
        "an NPC serves two employers": employers.filter(count__gt=1),
        "a journal entry is numbered past the campaign’s revision": Entry.objects.filter(
            campaign=campaign, number__gt=campaign.revision
        ),
        "a payment belongs to no contract": events.filter(of_pay, bond__contract=None),
        "a contract starts after today": contracts.filter(
            Q(hired__gt=campaign.day) | Q(accrued_through__gt=campaign.day)
        ),
        "a contract ends before it starts": contracts.filter(ended__lt=F("hired")),
    }
    if Purse.objects.filter(campaign=campaign, owner=None).count() != 1:
        raise Refusal("the party does not have one purse")
    if fault := next((fault for fault, rows in faults.items() if rows.exists()), ""):
        raise Refusal(fault)
    bonds = Bond.objects.filter(campaign=campaign).select_related("npc", "character", "contract")
    for bond in bonds.iterator():
        try:
            for rules in LOYALTY_RULES.values():
                rules.nerve(rules.gauges(facts_of(campaign, bond)))
        except MISFITS:
            raise Refusal(f"{bond}’s standing cannot be worked out") from None


Trial = Iterator[tuple[str, object]]  # each a fault, and what must be true to be free of it


def _campaign(campaign: Campaign) -> Trial:
    yield "it has no name", campaign.name.strip()
    yield "its stat sheet is unknown", campaign.sheet in SHEETS
    yield "its loyalty rules are unknown", campaign.loyalty_rules in LOYALTY_RULES
    yield "its morale rules are unknown", campaign.morale_rules in MORALE_RULES
    yield "its coins are unknown", campaign.coins in COINAGES
    worth = re.fullmatch(r"([1-9][0-9]*)(?:/([1-9][0-9]*))?", campaign.coin_worth)
    is_rate = worth and max(map(int, worth.groups("1"))) <= STEEPEST_RATE
    yield "its coin’s worth is out of range", is_rate
    lengths = [length for _, length in campaign.earlier_weeks]
    shortest = min(campaign.week_length, campaign.month_length, *lengths)
    yield "its week or month has no days", shortest > 0
    changes = [0, *(day for day, _ in campaign.earlier_weeks), campaign.day]
    yield "its earlier weeks are out of order", len(changes) == 2 or changes == sorted(changes)
    yield "its day is out of range", 0 <= campaign.day < LAST_DAY and campaign.today
    yield "its revision is out of range", campaign.revision < LAST_DAY
    wages = campaign.trained_wage, campaign.untrained_wage
    yield "a normal wage is out of range", all(0 <= wage <= MOST_MONEY for wage in wages)
    house = msgspec.convert(vars(house_of(campaign)), HouseRules)
    numbers = house.fade_weeks or 0, house.critical_margin, house.presumed_days
    yield "a house rule is out of range", all(0 <= number < 10**6 for number in numbers)
    feelings = [feeling for _, _, feeling in house.races]
    yield "a feeling between races is unknown", all(0 <= feeling <= 4 for feeling in feelings)


def _npc(npc: NPC) -> Trial:
    yield "its stat sheet is unknown", {npc.sheet or "d20", *npc.sheets} <= SHEETS.keys()
    yield "a kind of creature is dead or revealed", not (npc.is_kind and (npc.dead or npc.revealed))
    for key in npc.sheets:
        sheet = npc.stats_as(SHEETS[key])
        yield (
            "its stat sheet cannot be shown",
            stat_block(npc.who, sheet).text + sheet.summary + " ",
        )


def _item(item: Item) -> Trial:
    yield "it has no name", item.name.strip()
    yield "it is kept or stolen by nobody", item.carrier_id or item.claim == Claim.LENT
    yield "it has two owners", not (item.owner_id and item.claim == Claim.OWN)


def _portrait(portrait: Portrait) -> Trial:
    with Image.open(BytesIO(portrait.webp), formats=["WEBP"]) as image:
        yield f"it is over {LARGEST_PORTRAIT:,} pixels across", max(image.size) <= LARGEST_PORTRAIT


def _bond(bond: Bond) -> Trial:
    yield "a line of treatment is unknown", bond.line_days.keys() <= bond.lines.keys() <= LINES
    yield "a refused order names no save", not bond.refused_order or "save" in bond.refused_order
    yield "its upset is unknown", not bond.upset or bond.upset in UPSETS
    yield "its loyalty dice are not d6", all(1 <= face <= 6 for face in bond.loyalty_dice)


def _terms(terms: ContractTerms) -> Trial:
    for wage in (terms.wage, terms.normal_wage):
        yield "a wage is out of range", 0 <= wage.amount <= MOST_MONEY and 0 < wage.days < 10**9
    yield "it has no payday", 0 < terms.period < 10**9
    yield "its headcount is out of range", 0 < terms.headcount <= 10_000
    yield "its rarity of pay is unknown", 0 <= terms.rare_pay <= 4


def _contract(contract: Contract) -> Trial:
    yield from _terms(ContractTerms.of(contract))
    is_fraction = re.fullmatch(r"-?[0-9]{1,200}(/[1-9][0-9]{0,200})?", contract.unbilled)
    yield "unbilled is not a fraction", is_fraction and abs(contract.accrual.unbilled) < 10**17
    yield "its ending is unknown", contract.ending in ([""] if contract.ended is None else ENDINGS)


def _applicant(applicant: Applicant) -> Trial:
    yield from _terms(ContractTerms.from_stored(applicant.asks))


def _event(event: Event) -> Trial:
    if shift := event.line_shift:
        yield (
            "its treatment is unknown",
            shift.treatment in TREATMENTS and shift.how in get_args(How),
        )
        shift.applied_to(0)
    yield "its wage has no period", event.wage_days > 0
    yield "its rate has no date", event.rate_since is not None or event.heads is None
    yield (
        "it names no wage",
        event.kind != EventKind.WAGE or (event.wage and event.terms and event.heads is not None),
    )
    if event.terms:
        yield from _terms(ContractTerms.from_stored(event.terms))
    if hiring := event.hiring:
        scales = {scale.key for rules in LOYALTY_RULES.values() for scale in rules.scales}
        yield (
            "its scores are unknown",
            hiring["scores"].keys() <= hiring["by_the_rules"].keys() <= scales,
        )
    is_paid = event.kind in (EventKind.PAYDAY, EventKind.PAYMENT, EventKind.BONUS)
    yield "it names no purse", event.purse_id or not is_paid


def _roll(roll: Roll) -> Trial:
    yield "its target has no total", not roll.target or {"name", "total"} <= roll.target.keys()


def _combatant(combatant: Combatant) -> Trial:
    yield "its game is unknown", combatant.game in SHEETS
    yield "it is no horde", combatant.kind != CombatantKind.HORDE or combatant.horde is not None
    yield "it is no swarm", combatant.kind != CombatantKind.SWARM or combatant.swarm is not None


def _consequence(consequence: Consequence) -> Trial:
    yield "it buys what is not on the menu", set(consequence.bought) <= MENU.keys()


TRIALS: dict[type[Model], Callable[[Any], Trial]] = {
    Applicant: _applicant,
    Bond: _bond,
    Campaign: _campaign,
    Combatant: _combatant,
    Consequence: _consequence,
    Contract: _contract,
    Event: _event,
    Item: _item,
    NPC: _npc,
    Portrait: _portrait,
    Roll: _roll,
}
