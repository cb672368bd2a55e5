"""How version 1's values read in version 2. Its exports are upgraded by the same functions."""

from typing import Any

Values = dict[str, Any]

RENAMED = {"ahead": "days_ahead", "since": "rate_since", "through": "billed_through"}
BLANK: Values = {
    "agreed": False, "forgiven": 0, "billed_through": None, "arrears": 0, "days_ahead": 0,
    "missed_before": 0, "rate_since": None, "heads": None, "wage_amount": None, "wage_days": 1,
    "treatment": "", "treatment_how": "", "treatment_size": 0,
}


def columns_of(facts: Values) -> Values:
    columns = BLANK | {RENAMED.get(name, name): value for name, value in facts.items()}
    if wage := columns.pop("wage", None):
        columns["wage_amount"], columns["wage_days"] = wage
    if shift := columns.pop("shift", None):
        columns["treatment"], columns["treatment_how"], columns["treatment_size"] = shift
    return columns


def opening_adjustments(drift: Values, modifiers: list[tuple[str, str, int]]) -> list[Values]:
    held = [*((scale, "", value) for scale, value in drift.items()), *modifiers]
    return [{"scale": scale, "label": label, "change": value} for scale, label, value in held]
