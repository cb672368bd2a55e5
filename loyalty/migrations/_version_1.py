"""How version 1's values read in version 2. Its exports are upgraded by the same functions."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import Any

Values = dict[str, Any]

RENAMED = {"ahead": "days_ahead", "since": "rate_since", "through": "billed_through"}
BLANK: Values = {
    "agreed": False, "forgiven": 0, "billed_through": None, "arrears": 0, "days_ahead": 0,
    "missed_before": 0, "rate_since": None, "heads": None, "wage_amount": None, "wage_days": 1,
    "treatment": "", "treatment_how": "", "treatment_size": 0,
    "reckoning": "", "limit": None, "starved": False, "terms": None, "hiring": None,
}


PASSED_ON = "Passed to another employer"


def upgrade_history(
    events: Sequence[Values], contract: Values | None, transfers: Collection[object]
) -> None:
    """Give one bond's events, which are in order, their new columns in place of their facts.

    `transfers` are the entries that hold an event titled `PASSED_ON`.
    """
    owed, party = 0, False
    ending: Values | None = None
    last_line: Values | None = None
    for event in events:
        event |= _columns_of(event.pop("facts"))
        kind, title = event["kind"], event["title"]
        with_ending = ending is not None and ending["entry"] == event["entry"]
        if kind == "service" and event["billed_through"] is not None:
            ending = event
        elif kind == "payday" or (kind == "payment" and with_ending):
            is_met = event["paid"] == max(0, owed + event["billed"]) and not event["corrected"]
            event["reckoning"] = "due" if is_met else ""
        elif kind == "account" and title == "Account carried over":
            event["reckoning"] = "account_out" if with_ending else "carried_in"
        elif kind == "account":
            event["reckoning"] = "written_off" if event["forgiven"] else "opening"
        elif kind == "wage" and title in ("Hired", "Rehired") and contract:
            was_party, party = party, event["detail"].startswith("by the party, under")
            if ending and last_line and was_party != party:
                _close_with_its_purse(ending, last_line)
            if event["entry"] not in transfers:
                event["hiring"] = {}  # filled in once the lines after it have their columns
        if kind == "wage" and contract:
            event["terms"] = _terms(event, contract)
        if event["purse"] is not None and kind != "bonus":
            last_line = event
        paid = 0 if kind == "bonus" else event["paid"]
        owed += event["billed"] - paid - min(event["forgiven"], max(owed, 0))
    for event in events:
        if event["hiring"] is not None and contract:
            same_entry = [each for each in events if each["entry"] == event["entry"]]
            event["hiring"] = _hiring(event, same_entry, contract)


def _close_with_its_purse(ending: Values, last_line: Values) -> None:
    """The account went on under another purse, so the old one had left nothing owing."""
    if last_line["sequence"] < ending["sequence"]:
        ending |= {"reckoning": "closing", "purse": last_line["purse"]}
    elif last_line["kind"] == "payment" and last_line["reckoning"]:
        last_line["reckoning"] = "closing"


def _terms(event: Values, contract: Values) -> Values:
    """Only the wage and the heads were kept. The other terms are taken to be today's."""
    names = ("role", "period", "share", "in_kind", "rare_pay", "cohort", "deferring", "until")
    return {name: contract[name] for name in names} | {
        "wage": [event["wage_amount"], event["wage_days"]],
        "normal_wage": [contract["normal_amount"], contract["normal_days"]],
        "headcount": event["heads"] or contract["headcount"],
    }


def _hiring(event: Values, same_entry: Sequence[Values], contract: Values) -> Values:
    day, since, period = event["day"], event["rate_since"], contract["period"]
    account = next((each for each in same_entry if each["reckoning"] == "opening"), BLANK)
    standing = next((each for each in same_entry if each["title"] == "Opening standing"), None)
    by_the_rules = account.get("scores") or event["scores"] or {}
    given = (standing and standing["scores"]) or {}
    a_period = event["wage_amount"] * event["terms"]["headcount"] * period / event["wage_days"]
    by_the_debt = day // period - since // period + ceil(account["arrears"] / a_period) if a_period else 0
    hired = min(contract["hired"], since)
    paid_through = since + account["days_ahead"]
    return {
        "hired": None if hired == day else hired,
        "paid_through": None if paid_through == day else paid_through,
        "arrears": account["arrears"],
        "missed": None if account["missed_before"] == by_the_debt else account["missed_before"],
        "scores": {key: score for key, score in given.items() if score != by_the_rules.get(key, score)},
        "by_the_rules": by_the_rules,
    }


def _columns_of(facts: Values) -> Values:
    columns = BLANK | {RENAMED.get(name, name): value for name, value in facts.items()}
    if wage := columns.pop("wage", None):
        columns["wage_amount"], columns["wage_days"] = wage
    if shift := columns.pop("shift", None):
        columns["treatment"], columns["treatment_how"], columns["treatment_size"] = shift
    return columns


def opening_adjustments(drift: Values, modifiers: list[tuple[str, str, int]]) -> list[Values]:
    held = [*((scale, "", value) for scale, value in drift.items()), *modifiers]
    return [{"scale": scale, "label": label, "change": value} for scale, label, value in held]
