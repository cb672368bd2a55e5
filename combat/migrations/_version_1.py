"""What the first release stored, for the migration and for the upgrade of an export."""


def causes_of(trigger: str, reasons: str) -> list[dict[str, str]]:
    """It kept one trigger, and joined the reasons."""
    return [{"trigger": trigger, "reason": each} for each in reasons.split("; ")] if trigger else []


def goes_by_side(game: str, round: int, *, has_initiative: bool) -> bool:
    """Old-school sides shared a die, and then acted one by one. An order that is set stays."""
    return game == "oldschool" and not (round or has_initiative)
