"""Taking service, changing its terms, and leaving it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from math import ceil, floor
from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.rules.money import MOST_MONEY, Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.purses import purse_of
from npcs.models import NPC
from npcs.services import store_npc

from ..models import Bond, Contract, Kind, Whereabouts
from ..pairs import bond_between
from ..rules.pay import paydays
from ..standing import scores_of
from .history import happening, note, openly
from .pay import accrue, bill_accrued, pay_wages, post, set_debt
from .scores import roll_loyalty

ENDINGS = {
    "dismissed": "Dismissed",
    "left": "Left on good terms",
    "deserted": "Deserted",
    "betrayed": "Turned traitor",
    "died": "Died",
    "captured": "Surrendered",
    "orphaned": "Lost their employer",
    "moved": "Passed to another employer",
}


@dataclass(frozen=True)
class Terms:
    role: str = ""
    wage: Wage = Wage()  # noqa: RUF009
    normal_wage: Wage = Wage()  # noqa: RUF009
    period: int = 7
    headcount: int = 1
    share: int = 0
    in_kind: str = ""
    rare_pay: int = 0
    cohort: bool = False
    deferring: bool = False
    until: int | None = None

    @classmethod
    def of(cls, contract: Contract) -> "Terms":
        return cls(**{each.name: getattr(contract, each.name) for each in fields(cls)})

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Terms":
        return cls(**{**stored, **{name: Wage(*stored[name]) for name in ("wage", "normal_wage")}})

    def stored(self) -> dict[str, Any]:
        return dict(vars(self))

    def columns(self) -> dict[str, Any]:
        values = self.stored()
        values["wage_amount"], values["wage_days"] = values.pop("wage")
        values["normal_amount"], values["normal_days"] = values.pop("normal_wage")
        return values


@dataclass(frozen=True)
class Opening:
    """The past of someone who was already in service when the record began."""

    hired: int | None = None
    paid_through: int | None = None
    arrears: int = 0
    missed: int | None = None  # worked out from the debt, if not given
    scores: Mapping[str, int] = field(default_factory=dict)
    loyalty_dice: Sequence[int] = ()  # real ones, where the rules roll at hiring


def hire(
    entry: OpenEntry,
    *,
    npc: NPC,
    employer: Character,
    terms: Terms,
    party: bool = False,
    opening: Opening | None = None,
) -> Contract:
    if npc.dead:
        raise Refusal(f"{npc} is dead.")
    is_new = npc._state.adding
    if not is_new and (serving := Contract.objects.serving().filter(bond__npc=npc.pk).first()):
        raise Refusal(f"{npc} already serves {serving.bond.character}. Transfer them instead.")
    if employer.retired:
        raise Refusal(f"{employer} is out of play.")
    let_go(entry, npc)
    return _engage(entry, bond_between(entry, npc, employer), terms, party, opening or Opening())


def change_terms(entry: OpenEntry, *, contract: Contract, terms: Terms) -> None:
    _require_serving(contract)
    old = Terms.of(contract)
    if terms == old:
        return
    refuse_excess(entry.campaign, terms.wage, terms.headcount)
    wage = entry.campaign.format_wage
    date = entry.campaign.calendar.format
    term = "with no fixed term" if terms.until is None else f"until {date(terms.until)}"
    public = {
        f"now {terms.role or 'without a role'}": terms.role != old.role,
        f"{wage(terms.wage)}, from {wage(old.wage)}": terms.wage != old.wage,
        f"paid {entry.campaign.calendar.every(terms.period)}": terms.period != old.period,
        f"{terms.headcount} strong, from {old.headcount}": terms.headcount != old.headcount,
        f"{terms.share}% of a share": terms.share != old.share,
        f"in kind: {terms.in_kind or 'nothing'}": terms.in_kind != old.in_kind,
        f"serving {term}": terms.until != old.until,
        f"pay {'' if terms.deferring else 'no longer '}deferred": terms.deferring != old.deferring,
    }
    detail = "; ".join(change for change, happened in public.items() if happened)
    kind = Kind.WAGE if terms.wage != old.wage else Kind.SERVICE
    words = openly("New terms", detail, secret=not detail)
    with happening(entry, contract.bond, kind, **words) as event:
        accrue(entry, contract)
        entry.change(contract, **terms.columns())
        event.facts = _rate_facts(entry, contract, with_wage=kind == Kind.WAGE)
    entry.say(f"{contract} has new terms{detail and f': {detail}'}.")


def station(
    entry: OpenEntry, *, contracts: Sequence[Contract], whereabouts: str, place: str = ""
) -> None:
    place = "" if whereabouts == Whereabouts.PRESENT else place
    label = Whereabouts(whereabouts).label
    if not contracts:
        raise Refusal("Tick the hirelings to move.")
    for contract in contracts:
        _require_serving(contract)
        accrue(entry, contract)
        entry.change(contract, whereabouts=whereabouts, place=place)
        facts = _rate_facts(entry, contract)
        note(entry, contract.bond, Kind.SERVICE, facts=facts, **openly(label, place))
    entry.say(f"{listed(list(map(str, contracts)))}: {label.lower()}{place and f', {place}'}.")


def end_service(
    entry: OpenEntry, *, contract: Contract, ending: str, what: str = "", settle: bool = False
) -> None:
    """Wages to date fall due. What is not settled now stays owed, even to the dead."""
    _require_serving(contract)
    entry.touch(contract.bond.npc)
    today = entry.campaign.day
    billed = bill_accrued(entry, contract, through=today)
    tone = "plain" if ending in ("dismissed", "left", "moved", "orphaned") else "bad"
    last_wages = f"last wages of {entry.campaign.format_money(billed)} fall due" if billed else ""
    words = openly(ENDINGS[ending], "; ".join(filter(None, [what, last_wages])))
    with happening(entry, contract.bond, Kind.SERVICE, tone=tone, billed=billed, **words) as event:
        entry.change(contract, ended=today, ending=ending, leaving="")
        event.facts = _rate_facts(entry, contract) | {"through": today}
        set_debt(entry, contract, contract.debt.after(event.move))
    entry.say(f"{contract}: {ENDINGS[ending].lower()}{what and f' ({what})'}.")
    if settle and contract.owed > 0:
        pay_wages(entry, contract=contract, amount=contract.owed, seen_debt=contract.owed)


def transfer(
    entry: OpenEntry, *, contract: Contract, employer: Character, party: bool, settle: bool
) -> Contract:
    """The same terms under another employer. An account stays with its purse."""
    bond = contract.bond
    if employer != bond.character:
        bond = bond_between(entry, bond.npc, employer)
    elif party == contract.party:
        raise Refusal(f"{contract} serves {employer} already.")
    where = {"whereabouts": contract.whereabouts, "place": contract.place}
    end_service(entry, contract=contract, ending="moved", settle=settle)
    new = _engage(entry, bond, Terms.of(contract), party, Opening(), **where)
    if new is not contract and new.purse_id == contract.purse_id and (owed := contract.owed):
        words = openly("Account carried over", entry.campaign.format_money(owed))
        for side, amount in ((contract, -owed), (new, owed)):
            side.purse = entry.once(contract.purse)
            post(entry, side, Kind.ACCOUNT, billed=amount, **words)
    return new


def record_death(entry: OpenEntry, *, npc: NPC, contract: Contract | None, what: str = "") -> None:
    if npc.dead:
        raise Refusal(f"{npc} is dead already.")
    entry.change(npc, dead=True)
    let_go(entry, npc)
    if contract:
        end_service(entry, contract=contract, ending="died", what=what)
    else:
        entry.say(f"{npc} died{what and f' ({what})'}.")


def let_go(entry: OpenEntry, npc: NPC) -> None:
    """They are no longer anyone's captive or applicant."""
    if npc._state.adding:
        return
    for bond in npc.bonds.held():
        entry.change(entry.once(bond), held_since=None)
    for application in npc.applications.filter(waiting=True):
        entry.change(application, waiting=False)


def restore_to_life(entry: OpenEntry, *, npc: NPC) -> None:
    entry.change(npc, dead=False)
    entry.say(f"{npc} lives again.")


def _engage(
    entry: OpenEntry,
    bond: Bond,
    terms: Terms,
    party: bool,
    opening: Opening,
    *,
    whereabouts: str = Whereabouts.PRESENT,
    place: str = "",
) -> Contract:
    campaign, today = entry.campaign, entry.campaign.day
    hired = today if opening.hired is None else opening.hired
    paid_through = today if opening.paid_through is None else opening.paid_through
    if hired > today:
        raise Refusal(f"The hire date lies ahead. Today is {campaign.today}.")
    if opening.hired is not None and paid_through < hired:
        raise Refusal("They cannot be paid through a day before they were hired.")
    if terms.until is not None and terms.until <= today:
        terms = replace(terms, until=None)  # the old term of someone taken on again
    store_npc(entry, bond.npc)
    entry.touch(bond.npc)  # so that no undo can leave them with two employers
    purse = purse_of(entry, None if party else bond.character)
    if (past := bond.terms) and past.owed > 0 and past.purse_id != purse.pk:
        debt = campaign.format_money(past.owed)
        raise Refusal(f"{past.purse} owes {bond} {debt}. Pay that or write it off first.")
    refuse_excess(campaign, terms.wage, terms.headcount)
    master = f"the party, under {bond.character}" if party else bond.character.name
    pay = campaign.format_wage(terms.wage)
    title = "Rehired" if bond.terms else "Hired"
    with happening(entry, bond, Kind.WAGE, **openly(title, f"by {master}, for {pay}")) as event:
        contract = bond.terms or Contract(bond=bond, purse=purse)
        entry.change(
            contract,
            **terms.columns(),
            party=party,
            purse=purse,
            hired=min(hired, paid_through),
            ended=None,
            ending="",
            whereabouts=whereabouts,
            place=place,
            accrued_through=min(paid_through, today),
        )
        event.facts = _rate_facts(entry, contract, with_wage=True) | {
            "since": contract.accrued_through
        }
    roll_loyalty(entry, bond, opening.loyalty_dice)
    event.scores = scores_of(campaign, bond)
    event.shift = ""
    _open_account(entry, contract, opening, paid_through)
    _open_standing(entry, bond, opening.scores)
    entry.say(f"{bond} was {title.lower()} by {master}, for {pay}.")
    return contract


def _open_account(
    entry: OpenEntry, contract: Contract, opening: Opening, paid_through: int
) -> None:
    today, daily = entry.campaign.day, contract.daily_cost
    passed = paydays(contract.period, paid_through, today)
    ahead = max(0, paid_through - today)
    billed = opening.arrears - floor(daily * ahead)
    if passed:
        billed += bill_accrued(entry, contract, through=passed[-1])
    missed = opening.missed
    if missed is None:
        missed = len(passed) + ceil(opening.arrears / (daily * contract.period)) if daily else 0
    if billed or missed:
        title = "Owed from before" if billed >= 0 else "Paid ahead"
        words = openly(title, entry.campaign.format_money(abs(billed)))
        facts = {"arrears": opening.arrears, "ahead": ahead, "through": contract.accrued_through}
        facts["missed_before"] = min(missed, 9999)
        post(entry, contract, Kind.ACCOUNT, billed=billed, facts=facts, **words)


def _open_standing(entry: OpenEntry, bond: Bond, wanted: Mapping[str, int]) -> None:
    scores = scores_of(entry.campaign, bond) if wanted else {}
    past = [[key, "Their past together", wanted[key] - scores[key]] for key in wanted]
    if past := [modifier for modifier in past if modifier[2]]:
        with happening(entry, bond, Kind.STANDING, title="Opening standing"):
            entry.change(bond, modifiers=bond.modifiers + past)


def _rate_facts(entry: OpenEntry, contract: Contract, *, with_wage: bool = False) -> dict[str, Any]:
    """What a later correction needs, to work out the wages earned from this day on."""
    facts = {"since": entry.campaign.day, "heads": contract.paid_heads}
    return {**facts, "wage": contract.wage} if with_wage else dict(facts)


def refuse_excess(campaign: Campaign, wage: Wage, headcount: int) -> None:
    if wage.amount * headcount > MOST_MONEY:
        raise Refusal(f"A wage for all its heads is at most {campaign.format_money(MOST_MONEY)}.")


def _require_serving(contract: Contract) -> None:
    if contract.ended is not None:
        raise Refusal(f"{contract} is no longer in service.")
