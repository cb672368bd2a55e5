"""What a load does to an order, and what may become of gear when a service ends."""

from npcs.rules.load import Load

PRESSURES = {"difficult": "-1", "hard": "-2"}  # as the old-school tests grade a task

OF_THE_DEAD = {"taken": "Stripped from the body", "lost": "Left with the body"}
OF_THE_LIVING = {
    "taken": "Taken back",
    "kept": "Theirs to keep",
    "lent": "Still on loan",
    "stolen": "They ran off with it",
    "lost": "Lost",
}
# By the ending. It is blank for someone who has been rehired since.
LIKELY = {
    "deserted": "stolen",
    "betrayed": "stolen",
    "captured": "lost",
    "moved": "lent",
    "": "lent",
}


def order_inputs(load: Load) -> dict[str, str]:
    """What an order to carry it opens with. Each loyalty rule's panel takes the one it knows."""
    if not load.difficulty:
        return {}
    return {"task": load.difficulty, "pressure": PRESSURES[load.difficulty]}


def answers_for(*, is_dead: bool) -> dict[str, str]:
    return OF_THE_DEAD if is_dead else OF_THE_LIVING


def likely_answer(ending: str, *, is_dead: bool) -> str:
    return "taken" if is_dead else LIKELY.get(ending, "taken")
