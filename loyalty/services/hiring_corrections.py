"""Correcting anything that was typed at a hiring."""

from dataclasses import replace

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal

from ..models import Bond, Contract, Event
from ..models.events import Hiring, Scores
from ..rules.pay import Reckoning
from ..standing import facts_of, pay_ratio, rules_of, scores_of
from .books import rework_books
from .corrections import UNCHANGED, amend_rate, correcting
from .opening import add_to_past, gaps, opening_account
from .scores import roll_loyalty
from .terms import ContractTerms, Opening


def as_typed(event: Event) -> tuple[ContractTerms, Opening]:
    assert event.hiring
    typed = event.hiring
    past = typed["hired"], typed["paid_through"], typed["arrears"], typed["missed"], typed["scores"]
    return ContractTerms.from_stored(typed["terms"]), Opening(*past, event.bond.loyalty_dice)


def correct_hiring(
    entry: OpenEntry,
    *,
    event: Event,
    terms: ContractTerms,
    opening: Opening,
    changed_hands: bool = False,
) -> None:
    assert event.hiring
    campaign, bond, typed = entry.campaign, event.bond, event.hiring
    old_terms, old_opening = as_typed(event)
    old_account = opening_account(campaign, old_terms, old_opening, event.day)
    account = opening_account(campaign, terms, opening, event.day)
    if (terms, opening) == (old_terms, old_opening):
        raise Refusal(UNCHANGED)
    wrong = _in_words(campaign, old_terms, old_opening)
    truths = {
        said: told
        for said, told in _in_words(campaign, terms, opening).items()
        if said not in wrong
    }
    told = "; ".join(said for said, is_told in truths.items() if is_told)
    with correcting(entry, event, "; ".join(truths), told=told) as correction:
        before = _bare_scores(campaign, bond, old_terms, old_account.missed)
        if opening.loyalty_dice != old_opening.loyalty_dice:
            bond.loyalty_dice = []
            roll_loyalty(entry, bond, opening.loyalty_dice)
        after = _bare_scores(campaign, bond, terms, account.missed)
        by_the_rules = {
            key: score + after.get(key, 0) - before.get(key, 0)
            for key, score in typed["by_the_rules"].items()
        }
        event.hiring = opening.stored(terms, by_the_rules)
        add_to_past(entry, correction, _difference(typed, event.hiring))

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
        heads = old_terms.headcount, terms.headcount
        contracts = amend_rate(entry, event, terms.wage, heads=heads)
        for contract in contracts:
            if not contract.bond.events.filter(sequence__gt=event.sequence, hiring__isnull=False):
                _amend_terms(contract, old_terms, terms)
        if bond.contract.hired == old_account.hired:
            bond.contract.hired = account.hired
        rework_books(entry, event, rebilled=contracts, changed_hands=changed_hands)


def _amend_terms(contract: Contract, wrong: ContractTerms, right: ContractTerms) -> None:
    """Those that have not been changed since. The wage and the heads are amended in the history."""
    present = ContractTerms.of(contract)
    still_wrong = {
        name: value
        for name, value in vars(right).items()
        if name not in ("wage", "headcount") and getattr(present, name) == getattr(wrong, name)
    }
    for column, value in replace(present, **still_wrong).columns().items():
        setattr(contract, column, value)


def _bare_scores(campaign: Campaign, bond: Bond, terms: ContractTerms, missed: int) -> Scores:
    """With no past between them, which leaves what the terms and the dice are worth."""
    otherwise_paid = bool(terms.share or terms.in_kind)
    facts = facts_of(campaign, bond)._replace(
        pay_ratio=pay_ratio(terms.wage, terms.normal_wage, otherwise_paid=otherwise_paid),
        rare_pay=terms.rare_pay,
        missed=missed,
        lines={},
        drift={},
        modifiers=[],
    )
    return scores_of(campaign, bond, facts)


def _difference(wrong: Hiring, right: Hiring) -> Scores:
    was, now = gaps(wrong), gaps(right)
    return {key: now.get(key, 0) - was.get(key, 0) for key in was | now}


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
        f"pay fell due {campaign.calendar.every(terms.period)}": True,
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
