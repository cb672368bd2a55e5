"""What an encounter asks of the GM: the notices under the turn, each with its buttons."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.urls import reverse

from campaign.core.rules.words import counted, listed
from loyalty.standing import morale_of
from npcs.rules.kaernest import usual_triggers

from ..fight import Fight
from ..models import Combatant, CombatantKind
from ..rules.conflicts import Difficulty
from ..rules.effects import in_words
from ..rules.games import GAMES
from ..rules.triggers import CheckDue, checks_due
from .timers import Countdown, gm_countdown
from .tracker import TrackerLink, TrackerRow

GIVE_WAY_LABELS = {"withdrawn": "Withdraw", "routed": "Rout", "surrendered": "Surrender"}


class PromptAction(NamedTuple):
    label: str
    url: str
    posts: bool = False  # done at a press, where the others open a dialog
    quiet: bool = False  # drawn as a link
    awaited: bool = False  # the table is waiting on it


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
    countdown = gm_countdown(fight)
    again = PromptAction("Count again", fight.address("combat:count-again"), posts=True, quiet=True)
    return Prompt(
        actions=[
            *([again] if countdown else []),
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
    if fight.is_someones_turn:
        at = fight.current.seat if fight.current else ""  # by side, the GM picks
        if difficulty.timed:
            yield spend("Too slow", occasion="delay", at=at)
        yield spend("Consequence", at=at)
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
    """Those who have failed a check are asked nothing more until the GM says what they do."""
    due: dict[CheckDue, list[Combatant]] = {}
    for who in (each for each in fight.active if each.triggers and not each.wavering):
        for check in _checks_due(fight, who).values():
            due.setdefault(check, []).append(who)
    for check, owing in due.items():
        for troops in _asked_together(owing):
            roll = PromptAction("Check morale", morale_url(fight, troops, check), awaited=True)
            yield _morale_prompt(fight, troops, check.reason, [roll], trigger=check.trigger)
    for troops in _asked_together(each for each in fight.active if each.wavering):
        ways = [
            PromptAction(label, fight.address("combat:give-way", who=seats_of(troops), how=how))
            for how, label in GIVE_WAY_LABELS.items()
        ]
        yield _morale_prompt(fight, troops, "morale has failed", ways)


def _asked_together(troops: Iterable[Combatant]) -> Iterable[list[Combatant]]:
    """The individuals of one side are. A group is asked by itself."""
    parties: dict[tuple[str, int], list[Combatant]] = {}
    for who in troops:
        parties.setdefault((who.side, who.seat if who.is_group else 0), []).append(who)
    return parties.values()


def _morale_prompt(
    fight: Fight, troops: Sequence[Combatant], why: str, actions: list[PromptAction], **which: str
) -> Prompt:
    url = fight.address("combat:fight-on", seats_of(troops), **which)
    fight_on = PromptAction("They fight on", url, posts=True, quiet=True)
    return Prompt([*actions, fight_on], listed([each.name for each in troops]), f": {why}.")


def _checks_due(fight: Fight, who: Combatant) -> dict[str, CheckDue]:
    return checks_due(morale_of(fight.campaign), who.triggers)


def seats_of(combatants: Sequence[Combatant]) -> str:
    return "-".join(str(each.seat) for each in combatants)


def morale_urls(fight: Fight, who: Combatant) -> dict[str, str]:
    """By threat, for the two totals in their stat block. Each opens any such check that is due."""
    if fight.encounter.closed or not who.checks_morale:
        return {}
    due = _checks_due(fight, who)
    return {
        threat: morale_url(fight, [who], due.get(threat, CheckDue(trigger, "")))
        for threat, trigger in usual_triggers(fight.campaign.morale_rules).items()
    }


def morale_url(fight: Fight, troops: Sequence[Combatant], check: CheckDue | None = None) -> str:
    """With the dice that the tracker knows of. By default, it is the oldest check that is due."""
    check = check or next(iter(_checks_due(fight, troops[0]).values()), None)
    known = check._asdict() if check else {}
    triggers = [known.get("trigger"), *(c["trigger"] for each in troops for c in each.triggers)]
    leaders = [fight.find(each.leader_id) for each in troops]
    bonus = {
        "leader": "leader" not in triggers and all(each and each.is_active for each in leaders),
        "advantage": all(
            each.kind == CombatantKind.SWARM and each.swarm.advantage for each in troops
        ),
    }
    return fight.address(
        "combat:check",
        "morale",
        seats_of(troops),
        **{name: value for name, value in known.items() if value},
        bonus=[factor for factor, holds in bonus.items() if holds],
    )
