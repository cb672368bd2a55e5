"""The words for a line of an account. They follow from its facts, and so does a correction's."""

from campaign.core.rules.figures import money

from ..rules.pay import Debt, Move, Reckoning
from .history import openly

NO_WORDS = {"title": "", "detail": "", "told": "", "tone": "plain"}


def account_words(move: Move, reckoning: str, before: Debt) -> dict[str, str]:
    if not (move.billed or move.paid or move.forgiven or move.missed_before):
        return NO_WORDS
    title, detail, tone = (
        _payday(move, before) if move.is_payday else _other(move, reckoning, before)
    )
    return openly(title, detail) | {"tone": tone}


def _payday(move: Move, before: Debt) -> tuple[str, str, str]:
    short = before.shortfall(move)
    if not short:
        return "Paid", money(move.paid) if move.paid else "from the advance", "plain"
    if move.agreed:
        return "Deferred", money(short), "plain"
    if move.paid:
        return "Paid short", f"{money(move.paid)}, leaving {money(short)}", "poor"
    return "Not paid", money(short), "poor"


def _other(move: Move, reckoning: str, before: Debt) -> tuple[str, str, str]:
    billed = money(abs(move.billed))
    match reckoning:
        case Reckoning.OPENING:
            return "Owed from before" if move.billed >= 0 else "Paid ahead", billed, "plain"
        case Reckoning.LAST_WAGES:
            return "Last wages fall due", billed, "plain"
        case Reckoning.WRITTEN_OFF:
            return "Written off", money(move.forgiven), "poor"
        case _ if move.paid < 0:
            return "Advance handed back", money(-move.paid), "plain"
        case Reckoning.ACCOUNT_OUT | Reckoning.ADVANCE_OUT | Reckoning.CARRIED_IN:
            is_advance = (move.billed < 0) == (reckoning == Reckoning.CARRIED_IN)
            return f"{'Advance' if is_advance else 'Account'} carried over", billed, "plain"
        case _:
            return "Paid ahead" if move.paid > before.owed else "Paid", money(move.paid), "good"
