"""A Shinobi conflict: its pool of actions, and the consequences that they buy."""

from collections.abc import Sequence

from django.db.models import Max

from campaign.core.chance import roll_die
from campaign.core.journal import OpenEntry
from campaign.core.rules.checks import Terms
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted
from npcs.rules.text import worked

from ..fight import Fight
from ..models import Combatant, Consequence, Purpose, Tension
from ..rules import effects
from ..rules.conflicts import DIFFICULTIES, allowed_actions, is_timed
from ..rules.effects import HOPELESS, MENU, POSITIONS, Complication, MenuItem
from .clocks import new_clock, tick
from .harm import befall
from .log import tell
from .timers import start_timers
from .turns import refill_pool

OCCASIONS = {
    "reaction": "A roll short of 6",
    "opening": "The opening action",
    "delay": "Ten seconds have passed",
    "unspent": "Unspent at the round’s end",
}


def set_conflict(
    entry: OpenEntry,
    *,
    fight: Fight,
    difficulty: str,
    actions: int | None = None,
    shrinks: int = 0,
    tension: str = Tension.BASIC,
) -> None:
    encounter, characters = fight.encounter, len(fight.characters)
    if difficulty and actions and characters:
        fewest, most = allowed_actions(difficulty, characters)
        if not fewest <= actions <= (most or actions):
            span = f"{fewest} or more" if not most else most if most == fewest else f"1 to {most}"
            label = DIFFICULTIES[difficulty].label
            raise Refusal(f"{label} difficulty has {span}, for {counted(characters, 'character')}.")
    spent, was_conflict = fight.action_limit - fight.actions_left, bool(encounter.difficulty)
    was_timed = is_timed(encounter.difficulty)
    entry.change(
        encounter, difficulty=difficulty, actions=actions, shrinks=shrinks, tension=tension
    )
    if not was_timed:  # everyone's, since players may see the turn as another's
        start_timers(fight, fight.characters)
    if was_conflict and encounter.round:
        entry.change(encounter, pool=max(fight.action_limit - spent, 0))
    else:
        refill_pool(entry, fight)
    if not fight.difficulty:
        tell(entry, fight, "This is no longer a Shinobi conflict.")
        return
    limit = fight.action_limit
    text = f"{fight.difficulty.label} difficulty, with {counted(limit, 'action')} a round."
    if characters and limit > 2 * characters:
        text += " That is over twice the party, which is rarely wise."
    tell(entry, fight, text)


def spend_action(entry: OpenEntry, fight: Fight) -> str:
    if not fight.actions_left:
        raise Refusal("The opposition has no action left this round.")
    entry.change(fight.encounter, pool=fight.actions_left - 1, may_open=False)
    return f"{counted(fight.actions_left, 'action')} left"


def occasions_in(fight: Fight) -> dict[str, str]:
    """Those on which the opposition may act just now."""
    difficulty = fight.difficulty
    barred = {
        "opening": not (difficulty and difficulty.opens and fight.encounter.may_open),
        "delay": not (difficulty and difficulty.timed),
    }
    return {key: label for key, label in OCCASIONS.items() if not barred.get(key)}


def impose(
    entry: OpenEntry,
    *,
    fight: Fight,
    source: str,
    occasion: str,
    budgets: dict[Combatant, Terms],
    bought: Sequence[str],
    own_item: str = "",
    own_cost: int = 0,
    at_random: bool = False,
    harm_name: str = "",
    clock_name: str = "",
    defence_dice: int = 0,
) -> None:
    """One action. What is bought must fit each target's budget; what is left may be drawn."""
    if not (bought or own_item or at_random):
        raise Refusal("Buy something, or have it drawn at random.")
    chosen = [MENU[key] for key in bought]
    if own_item:
        chosen.append(MenuItem(own_item, own_cost))
    left = spend_action(entry, fight)
    past = Consequence.objects.filter(encounter=fight.encounter)
    last = past.aggregate(last=Max("number"))["last"] or 0
    said, working = [], []
    for number, (target, terms) in enumerate(budgets.items(), last + 1):
        effect = effects.effect_of(terms)
        spare = effects.left_over(effect, chosen, target.name)
        drawn = effects.draw(spare, roll_die) if at_random else []
        consequence = Consequence(
            encounter=fight.encounter,
            number=number,
            target=target,
            bought=[*bought, *drawn],
            own_item=own_item,
            harm_name=harm_name,
            clock_name=clock_name,
            defence_dice=defence_dice,
        )
        if consequence.items:
            entry.add(consequence)
        said.append(
            f"Effect {effect} at {target}: {effects.in_words(consequence.items) or 'none'}."
        )
        working.append(f"{target}: {worked(terms)}")
        working += [f"Drawn at random: {MENU[key].label}" for key in drawn]
    heading = f"{source} acts ({OCCASIONS[occasion].lower()}; {left})."
    tell(entry, fight, " ".join([heading, *said]), working=working)


def take_consequence(entry: OpenEntry, *, fight: Fight, consequence: Consequence) -> None:
    suffered = _suffer(entry, fight, consequence, consequence.items)
    tell(entry, fight, f"{consequence.target} takes it: {suffered or 'no harm done.'}")


def defend(entry: OpenEntry, fight: Fight, consequence: Consequence, cost: int) -> str:
    """Returns what came of it, in words."""
    target, items = consequence.target, consequence.items
    said = f"{target} defends for {cost} chakra"
    if target.chakra is not None:
        short = cost - target.chakra
        entry.change(target, chakra=max(-short, 0))
        said += f", {short} more than they had" if short > 0 else f", leaving {target.chakra}"
    unstopped = _suffer(entry, fight, consequence, [item for item in items if item.automatic])
    return f"{said}. {unstopped}".strip()


def _suffer(entry: OpenEntry, fight: Fight, consequence: Consequence, items: list[MenuItem]) -> str:
    target, name = consequence.target, consequence.harm_name
    entry.change(consequence, settled=True)
    items = [item for item in items if not (item.defence_dice or item.chakra)]
    harms = [f"Level {item.harm} {name or 'harm'}" for item in items if item.harm]
    conditions = [*target.conditions, *(item.condition for item in items if item.condition)]
    steps = sum(item.position for item in items)
    befall(
        entry,
        fight,
        target,
        wounds=target.wounds + harms,
        conditions=list(dict.fromkeys(conditions)),
        position=min(target.position + steps, HOPELESS),
        hindrance=target.hindrance + sum(item.hindrance for item in items),
    )
    said = [f"{effects.in_words(items)}."] if items else []
    if steps:
        said.append(f"Now {POSITIONS[target.position]}.")
    said += [_complicate(entry, fight, consequence, item.clock) for item in items if item.clock]
    return " ".join(said)


def _complicate(entry: OpenEntry, fight: Fight, cause: Consequence, kind: Complication) -> str:
    name = cause.clock_name or f"{kind.name}: {cause.target.name[:75]}"
    running = (clock for clock in fight.clocks if not (clock.is_full or clock.waiting))
    clock = next((each for each in running if each.name.casefold() == name.casefold()), None)
    clock = clock or new_clock(fight, name=name, size=kind.size, purpose=Purpose.OTHER)
    return tick(entry, fight, clock, kind.ticks)
