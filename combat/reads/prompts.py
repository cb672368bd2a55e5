"""What an encounter asks of the GM: the notices under the turn, each with its buttons."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse

from campaign.core.rules.words import counted, listed
from loyalty.rules.kaernest_morale import TRIGGERS

from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.conflicts import SECONDS_TO_DECIDE, Difficulty
from ..rules.effects import in_words
from ..rules.games import GAMES
from .tracker import TrackerLink, TrackerRow

GIVE_WAY_LABELS = {"withdrawn": "Withdraw", "routed": "Rout", "surrendered": "Surrender"}


class PromptAction(NamedTuple):
    label: str
    url: str
    posts: bool = False  # done at a press, where the others open a dialog
    quiet: bool = False  # drawn as a link
    awaited: bool = False  # the table is waiting on it


class Countdown(NamedTuple):
    turn: str  # the count outlives redraws, and starts again when this changes
    seconds: int


class Prompt(NamedTuple):
    actions: Sequence[PromptAction]
    subject: str = ""
    text: str = ""  # runs straight on from the subject, so it brings its own space or colon
    aside: str = ""
    countdown: Countdown | None = None
    style: str = "notice"


def read_prompts(fight: Fight) -> Iterator[Prompt]:
    if fight.encounter.closed:
        yield from _estate_prompts(fight)
        return
    if fight.difficulty:
        yield _pool_prompt(fight, fight.difficulty)
    elif GAMES[fight.campaign.sheet].wants_difficulty:
        choose = PromptAction("Set the difficulty", fight.address("combat:conflict"))
        yield Prompt([choose], text="Give the foes a difficulty, and they get a pool of actions.")
    yield from _threat_prompts(fight)
    yield from _morale_prompts(fight)
    if fight.is_won:
        end = PromptAction("The aftermath", fight.address("combat:end"))
        yield Prompt([end], text="No foe is left in the fight.")


def next_move(prompts: Sequence[Prompt], rows: Sequence[TrackerRow]) -> TrackerLink | None:
    """What the table is waiting on, or else the action of whoever's turn it is."""
    for prompt in prompts:
        for action in prompt.actions:
            if action.awaited:
                return TrackerLink(action.label, action.url)
    return next((row.action for row in rows if "current" in row.style), None)


def _estate_prompts(fight: Fight) -> Iterator[Prompt]:
    for character in fight.unsettled_dead:
        url = reverse("loyalty:settle-estate", args=[fight.campaign.slug, character.pk])
        yield Prompt([PromptAction("Settle the estate", url)], character.name, " died here.")


def _pool_prompt(fight: Fight, difficulty: Difficulty) -> Prompt:
    encounter, current = fight.encounter, fight.current
    countdown = None
    if difficulty.timed and current and current.character_id:
        countdown = Countdown(f"{encounter.pk} {encounter.round} {current.seat}", SECONDS_TO_DECIDE)
    return Prompt(
        actions=[
            *_ways_to_spend(fight, difficulty),
            PromptAction("Tension", fight.address("combat:conflict"), quiet=True),
            PromptAction("End by summary", fight.address("combat:end"), quiet=True),
        ],
        subject=f"{fight.actions_left} of {counted(fight.action_limit, 'action')} left",
        aside=f"{difficulty.label} difficulty",
        countdown=countdown,
        style="card",
    )


def _ways_to_spend(fight: Fight, difficulty: Difficulty) -> Iterator[PromptAction]:
    def spend(label: str, **query: int | str) -> PromptAction:
        return PromptAction(label, fight.address("combat:consequence", **query))

    if not fight.actions_left or not fight.encounter.round:
        return
    if fight.encounter.may_open:
        yield spend("Opening action", occasion="opening")
    if current := fight.current:
        if difficulty.timed:
            yield spend("Too slow", occasion="delay", at=current.seat)
        yield spend("Consequence", at=current.seat)
    else:
        yield spend("Use an unspent action", occasion="unspent")


def _threat_prompts(fight: Fight) -> Iterator[Prompt]:
    """A target's consequences are defended in order, so only the first offers a defence."""
    met = set()
    for consequence in fight.pending:
        target, actions = consequence.target, []
        if target not in met:
            defence = fight.address("combat:check", "defence", target.seat)
            actions.append(PromptAction("Defend", defence, awaited=True))
            met.add(target)
        take = fight.address("combat:take", consequence.number)
        actions.append(PromptAction("Take it", take, posts=True))
        yield Prompt(actions, target.name, f" faces: {in_words(consequence.items)}")


def _morale_prompts(fight: Fight) -> Iterator[Prompt]:
    """Individuals with one cause are asked together. A group is asked by itself."""

    def cause(who: Combatant) -> tuple[bool, str, str, str, int]:
        group_seat = who.seat if who.is_group else 0
        return who.wavering, who.side, who.trigger, who.trigger_reason, group_seat

    waiting = (each for each in fight.active if each.trigger or each.wavering)
    for _, troops in groupby(sorted(waiting, key=cause), cause):
        yield _morale_prompt(fight, list(troops))


def _morale_prompt(fight: Fight, troops: Sequence[Combatant]) -> Prompt:
    first, seats = troops[0], seats_of(troops)
    if first.wavering:
        why = "morale has failed"
        actions = [
            PromptAction(label, fight.address("combat:give-way", who=seats, how=how))
            for how, label in GIVE_WAY_LABELS.items()
        ]
    else:
        why = first.trigger_reason or TRIGGERS[first.trigger].label.lower()
        actions = [PromptAction("Check morale", morale_url(fight, troops), awaited=True)]
    fight_on = fight.address("combat:fight-on", seats)
    actions.append(PromptAction("They fight on", fight_on, posts=True, quiet=True))
    return Prompt(actions, listed([each.name for each in troops]), f": {why}.")


def seats_of(combatants: Sequence[Combatant]) -> str:
    return "-".join(str(each.seat) for each in combatants)


def morale_url(fight: Fight, troops: Sequence[Combatant]) -> str:
    """With the trigger that they are waiting on, and the dice that the tracker knows of."""
    first = troops[0]
    leaders = [fight.find(each.leader_id) for each in troops]
    bonus = {
        "leader": first.trigger != "leader" and all(each and each.is_active for each in leaders),
        "advantage": all(
            each.kind == CombatantKind.SWARM and each.swarm.advantage for each in troops
        ),
    }
    known = {"trigger": first.trigger, "reason": first.trigger_reason}
    return fight.address(
        "combat:check",
        "morale",
        seats_of(troops),
        **{name: value for name, value in known.items() if value},
        bonus=[factor for factor, holds in bonus.items() if holds],
    )
