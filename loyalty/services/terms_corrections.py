"""Correcting anything that was typed at a hiring or a change of terms."""

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal

from ..models import Bond, Event
from ..rules.pay import Reckoning
from ..rules.standing import Facts
from ..standing import facts_of, rules_of
from .amending import amend_terms
from .books import rework_books
from .corrections import UNCHANGED, correcting
from .opening import add_to_past, amend_hiring, opening_account, with_other_facts
from .scores import roll_loyalty
from .terms import ContractTerms, Opening, how_often


def typed_terms(event: Event) -> ContractTerms:
    assert event.terms
    return ContractTerms.from_stored(event.terms)


def typed_opening(event: Event) -> Opening:
    if not (typed := event.hiring):
        return Opening()
    past = typed["hired"], typed["paid_through"], typed["arrears"], typed["missed"], typed["scores"]
    return Opening(*past, event.bond.loyalty_dice)


def correct_terms(
    entry: OpenEntry,
    *,
    event: Event,
    terms: ContractTerms,
    opening: Opening | None = None,
    changed_hands: bool = False,
) -> None:
    """`opening` is for a hiring."""
    wrong = _in_words(entry.campaign, typed_terms(event), typed_opening(event))
    right = _in_words(entry.campaign, terms, opening or Opening())
    if not (truths := {said: is_told for said, is_told in right.items() if said not in wrong}):
        raise Refusal(UNCHANGED)
    told = "; ".join(said for said, is_told in truths.items() if is_told)
    with correcting(entry, event, "; ".join(truths), told=told) as correction:
        if opening:
            _amend_opening(entry, event, terms, opening, correction)
        contracts = amend_terms(entry, event, terms, changed_hands=changed_hands)
        rework_books(entry, event, rebilled=contracts, changed_hands=changed_hands)


def _amend_opening(
    entry: OpenEntry, event: Event, terms: ContractTerms, opening: Opening, correction: Event
) -> None:
    assert event.hiring
    campaign, bond = entry.campaign, event.bond
    old_terms, old_opening = typed_terms(event), typed_opening(event)
    old_account = opening_account(campaign, old_terms, old_opening, event.day)
    account = opening_account(campaign, terms, opening, event.day)

    wrong = _facts_at_hiring(campaign, bond, old_terms, old_account.missed)
    if opening.loyalty_dice != old_opening.loyalty_dice:
        bond.loyalty_dice = []
        roll_loyalty(entry, bond, opening.loyalty_dice)
    right = _facts_at_hiring(campaign, bond, terms, account.missed)
    amended = opening.stored(with_other_facts(event.hiring, wrong, right))
    add_to_past(entry, correction, amend_hiring(event, amended))

    event.rate_since = account.earning_since
    # Where nothing was owed, no line was written, and the hiring itself carries the account.
    opened = bond.events.filter(entry=event.entry_id, reckoning=Reckoning.OPENING).first()
    entry.change(
        opened or event,
        billed_through=account.billed_through,
        arrears=opening.arrears,
        days_ahead=account.days_ahead,
        missed_before=account.missed,
    )
    if bond.contract.hired == old_account.hired:
        bond.contract.hired = account.hired


def _facts_at_hiring(campaign: Campaign, bond: Bond, terms: ContractTerms, missed: int) -> Facts:
    """As far as the terms decide them. Only the difference between two of these is used."""
    return facts_of(campaign, bond)._replace(
        pay_ratio=terms.pay_ratio,
        rare_pay=terms.rare_pay,
        missed=missed,
    )


def _in_words(campaign: Campaign, terms: ContractTerms, opening: Opening) -> dict[str, bool]:
    """Each thing that was typed, and whether the players may read it."""

    def day(given: int | None, blank: str) -> str:
        return blank if given is None else figures.date(given)

    scales = [scale for scale in rules_of(campaign).scales if scale.key in opening.scores]
    standing = ", ".join(f"{s.title} {s.format(opening.scores[s.key])}" for s in scales)
    missed = "as the debt gives" if opening.missed is None else opening.missed
    return {
        f"the role was {terms.role or 'none'}": True,
        f"the wage was {figures.wage(terms.wage)}": True,
        f"pay fell due {how_often(campaign, terms.period)}": True,
        f"they were {terms.headcount} strong": True,
        f"the share was {terms.share}%": True,
        f"pay in kind was {terms.in_kind or 'nothing'}": True,
        f"pay was {'' if terms.deferring else 'not '}deferred": True,
        f"they were to serve until {day(terms.until, 'dismissed')}": True,
        f"they were hired on {day(opening.hired, 'that day')}": True,
        f"they were paid through {day(opening.paid_through, 'that day')}": True,
        f"other arrears were {figures.money(max(opening.arrears, 0))}": True,
        f"they were paid {figures.money(max(-opening.arrears, 0))} ahead": True,
        f"paydays missed were {missed}": False,
        f"the normal wage was {figures.wage(terms.normal_wage)}": False,
        f"rare pay counted {terms.rare_pay}": False,
        f"they were {'a' if terms.cohort else 'no'} cohort": False,
        f"their standing was {standing or 'as the rules give'}": False,
        f"the loyalty dice were {' '.join(map(str, opening.loyalty_dice))}": False,
    }
