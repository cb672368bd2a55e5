"""The steps of an advance. `resolve` has their order."""

from campaign.core.models import EntryKind
from campaign.core.rules.words import listed
from loyalty.rules import orders
from loyalty.rules.recovery import recovery
from loyalty.services.pay import give_bonus, post_payday, set_accrual
from loyalty.services.recruiting import advertise, answer
from loyalty.services.scores import roll_loyalty
from loyalty.services.treatment import fade
from loyalty.standing import house_of, morale_of

from ..reads.matters import ADVERT_APPLICANTS
from .advance import Advance
from .checks import check_for

LOST_HEART = "has lost heart"
DEPARTURES = {orders.LEAVES.key: "would desert", orders.HOSTILE.key: "turned hostile"}


def roll_missing_loyalty(advance: Advance) -> None:
    """A roll is missing only if a change of rules was undone."""
    for contract in advance.contracts.values():
        if contract.ended is None:
            roll_loyalty(advance.entry, contract.bond)


def make_checks(advance: Advance) -> None:
    """Orders, then attempts on Respect and Fear, then the suggested checks."""
    entry = advance.entry
    for matter in advance.week.going_ahead("order", "attempt", "test"):
        with entry.quietly():
            outcome = check_for(advance.cast, matter).make(entry).outcome
        refused = matter.topic == "order" and outcome != orders.OBEYS.key
        broke = outcome in morale_of(entry.campaign).failures
        if refused or broke:
            advance.refused.add(matter.subject)
        if why := LOST_HEART if broke else DEPARTURES.get(outcome):
            entry.change(advance.contracts[matter.subject], leaving=why)
            advance.leaving[matter.subject] = advance.contracts[matter.subject]


def name_those_leaving(advance: Advance) -> None:
    if leaving := advance.leaving.values():
        advance.entry.say(
            EntryKind.WEEK,
            f"{listed(list(map(str, leaving)))} may leave: that waits for your word.",
            *leaving,
        )


def settle_paydays(advance: Advance) -> None:
    for contract, move in advance.paydays.get(advance.today, ()):
        post_payday(advance.entry, contract, move)


def grant_requests(advance: Advance) -> None:
    """Bonuses and advertisements, at the end of the week for which they were asked."""
    if not advance.is_week_end:
        return
    entry = advance.entry
    with entry.quietly():
        for matter in advance.week.going_ahead("bonus"):
            contract = advance.contracts[matter.subject]
            give_bonus(
                entry, contract=contract, amount=matter.cost, gift="", is_good_treatment=True
            )
        for matter in advance.week.going_ahead("advert"):
            employer = advance.cast.characters[matter.subject]
            advance.adverts.append(
                advertise(
                    entry,
                    employer=employer,
                    cost=matter.cost,
                    days=matter.days,
                    applicants=ADVERT_APPLICANTS,
                    role=matter.role,
                    means=matter.means,
                )
            )


def advance_projects(advance: Advance) -> None:
    if not advance.is_week_end:
        return
    for project in advance.projects:
        ticks = sum(map(advance.order_holds, advance.week.workers_on(project)))
        was_full = project.is_full
        advance.entry.change(project, ticks=project.after(ticks))
        if project.is_full and not was_full:
            advance.entry.say(EntryKind.WEEK, f"{project} is finished.")


def recover(advance: Advance) -> None:
    days = advance.today - advance.last_stop
    for npc in advance.wounded:
        contract = advance.cast.contract(npc)
        resting = bool(
            contract
            and advance.order_holds(contract.pk)
            and advance.week.wishes[contract.pk].order == "rest"
        )
        health = (npc.health or 0) + recovery(npc.sheet, npc.level, days=days, resting=resting)
        advance.entry.change(npc, health=min(health, npc.max_health or 0))


def fade_treatment(advance: Advance) -> None:
    campaign = advance.entry.campaign
    if advance.is_week_end and (weeks := house_of(campaign).fade_weeks):
        for bond in advance.fading:
            fade(advance.entry, bond, every=weeks * campaign.week_length)


def answer_adverts(advance: Advance) -> None:
    due = [each for each in advance.adverts if not each.answered and each.due <= advance.today]
    for advert in sorted(due, key=lambda each: (each.due, str(each), each.means, each.applicants)):
        answer(advance.entry, advert)


def carry_accruals(advance: Advance) -> None:
    for settlement in advance.desk.plan.settlements:
        if settlement.moves:
            set_accrual(advance.entry, advance.contracts[settlement.payee.key], settlement.accrual)
