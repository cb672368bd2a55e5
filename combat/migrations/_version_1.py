"""What the first release stored, for the migration and for the upgrade of an export."""


def causes_of(trigger: str, reasons: str) -> list[dict[str, str]]:
    """It kept one trigger, and joined the reasons."""
    return [{"trigger": trigger, "reason": each} for each in reasons.split("; ")] if trigger else []
