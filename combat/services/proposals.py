"""What may follow from an encounter. Each proposal knows how to carry itself out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from campaign.core.rules.words import counted, listed
from loyalty.cast import Cast
from loyalty.models.estates import characters_at_hand
from loyalty.rules.treatment import TREATMENTS, Shift
from loyalty.services.contracts import record_death
from loyalty.services.treatment import treat
from npcs.models import NPC, Faction, Feeling
from npcs.services.ties import remember

from ..arrival import arrival_of_fighter, arrival_of_npc
from ..fight import Fight
from ..models import Arrival, Combatant, Side, Visibility
from ..rules.carrying import carried_over
from ..rules.effects import DISARMED, PINNED
from ..rules.vitals import DEAD, DOWN, HELPLESS, PASSIVE, ROUTED, SURRENDERED, WITHDRAWN
from ..sheets import Sheets
from .harm import FELL, HURT, RESCUED, SLAIN_CAPTIVE
from .sequels import Closing, cut_band, keep_wounds, lose_to_enemy, record_flight, take_captive

SECTIONS = {
    "wounds": "Wounds kept",
    "losses": "Deaths and losses",
    "captives": "Captives",
    "treatment": "How the hirelings take it",
    "memories": "Who remembers",
}
FLEETING = {PINNED, DISARMED, HELPLESS, PASSIVE}


class Proposal(NamedTuple):
    section: str
    key: str
    label: str
    suggested: bool
    carry_out: Callable[[Closing], object]
    fate_of: Combatant | None = None  # who can have no other


class Aftermath:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.everyone = fight, fight.everyone
        self.cast = Cast(fight.campaign, [each.npc_id for each in self.everyone if each.npc_id])
        self.sheets = Sheets([each for each in self.everyone if each.character_id])
        living = {npc.pk: npc for npc in self.cast.npcs if not npc.dead}
        self.npcs = {c: living[c.npc_id] for c in self.everyone if c.npc_id in living}
        contracts = {each: self.cast.contract(npc) for each, npc in self.npcs.items()}
        self.hirelings = {each: contract for each, contract in contracts.items() if contract}
        dead = {each.character_id for each in self.everyone if each.status == DEAD}
        at_hand = characters_at_hand().filter(campaign=fight.campaign)
        self.captors = [each for each in at_hand if each.pk not in dead]
        # The name of a secret encounter must not reach a hireling's history, which players read.
        told = fight.encounter.round and not fight.encounter.secret
        self.occasion = fight.encounter.name if told else ""

    def proposals(self) -> list[Proposal]:
        found: list[Proposal] = []
        for each in self.everyone:
            found += self._wounds(each)
            found += self._losses(each)
            found += self._captivity(each)
        return [*found, *self._treatment(), *self._memories()]

    def _wounds(self, who: Combatant) -> Iterator[Proposal]:
        """What the encounter changed, on top of what their sheet says by now."""
        campaign, sheet = self.fight.campaign, self.sheets.fighter(who) or self.npcs.get(who)
        if not sheet or who.is_group or (who.npc_id and who.status == DEAD):
            return
        now: Arrival
        if isinstance(sheet, NPC):
            now = {"wounds": [], **arrival_of_npc(campaign, sheet, None)}
        else:
            now = arrival_of_fighter(campaign, sheet)
        most = now["max_health"] or who.max_health
        before: Arrival = {**now, "wounds": [], **who.arrival}
        fleeting = FLEETING | who.last_rounds.keys()
        lasting = [c for c in who.conditions if c not in fleeting or c in before["conditions"]]
        after: Arrival = {"conditions": lasting, "wounds": who.wounds}
        if who.character_id:
            after |= {"damage": who.damage, "chakra": who.chakra}
        elif most:  # or an NPC has nowhere to keep it
            after["damage"] = who.damage
        kept = {
            name: carried_over(name, before.get(name), value, now.get(name))
            for name, value in after.items()
        }
        if changed := {name: value for name, value in kept.items() if value != now.get(name)}:
            label = f"{who}: {'; '.join(_in_words(most, *change) for change in changed.items())}"
            keep = partial(keep_wounds, sheet, most, msgspec.convert(changed, Arrival))
            yield Proposal("wounds", f"wounds-{who.seat}", label, True, keep)

    def _losses(self, who: Combatant) -> Iterator[Proposal]:
        npc, contract = self.npcs.get(who), self.hirelings.get(who)
        if not npc:
            return
        dead = who.strength.dead
        if contract and 0 < dead < contract.headcount:
            left = contract.headcount - dead
            label = f"{who} lost {dead}, and the payroll drops to {left}"
            cut = partial(cut_band, contract, left)
            yield Proposal("losses", f"losses-{who.seat}", label, True, cut)
        elif who.status in (DEAD, DOWN):
            label = f"{who} died" if dead else f"{who} dies of their wounds"
            yield Proposal(
                "losses",
                f"death-{who.seat}",
                label,
                bool(dead),
                lambda c: record_death(c.entry, npc=npc, contract=contract, what=self.occasion),
                who,
            )
        if contract and who.status in (ROUTED, WITHDRAWN):
            how = "fled" if who.status == ROUTED else "shirked"
            for for_good, label in enumerate([f"{who} {how}, but stays on", f"{who} deserts"]):
                record = partial(record_flight, contract, how, bool(for_good))
                key = f"{'deserts' if for_good else how}-{who.seat}"
                yield Proposal("losses", key, label, not for_good, record, who)

    def _captivity(self, who: Combatant) -> Iterator[Proposal]:
        npc, contract, key = self.npcs.get(who), self.hirelings.get(who), f"captive-{who.seat}"
        yielded = who.status == SURRENDERED
        if who.side == Side.PARTY:
            if npc and contract and yielded:
                lost = partial(lose_to_enemy, npc, contract)
                yield Proposal("captives", key, f"{who} is lost to the enemy", True, lost, who)
            return
        nameless = not (who.character_id or who.npc_id)
        at_mercy = (yielded or who.status == DOWN) and who.standing
        if self.captors and at_mercy and (npc or (nameless and yielded)):
            label = f"{who}: taken captive, as a new NPC" if nameless else f"{who}: taken captive"
            take = partial(take_captive, who, npc, contract)
            yield Proposal("captives", key, label, yielded and not nameless, take, who)

    def _treatment(self) -> Iterator[Proposal]:
        hirelings = [each for each in self.hirelings if each.side == Side.PARTY]
        living = [each for each in hirelings if each.strength.dead < each.size]
        for who in living:
            imperilled = FELL in who.ordeals or who.standing < who.size
            halved = bool(who.max_health and 2 * who.damage >= who.max_health)
            yield self._treat("risked", [who], imperilled or (HURT in who.ordeals and halved))
            if who.ordeals:
                yield self._treat("saved", [who], RESCUED in who.ordeals)
            if who.status == DOWN:
                yield self._treat("denied", [who], False, f"{who} was left to die")
        for who in hirelings:
            watchers = [each for each in living if each is not who]
            if watchers and (who.status == DOWN or who.strength.dead):
                left = f"The fallen of {who} were" if who.is_group else f"{who} was"
                yield self._treat("neglect", watchers, False, f"{left} left to die", who)
        foes = [each for each in self.everyone if each.side != Side.PARTY]
        if living and any(each.status == SURRENDERED for each in foes):
            yield self._treat("ethical", living, False, "Those who yielded were spared")
        if living and any(SLAIN_CAPTIVE in each.ordeals for each in foes):
            yield self._treat("killing", living, True, "Some were killed after yielding")

    def _treat(
        self,
        treatment: str,
        whom: Sequence[Combatant],
        suggested: bool,
        why: str = "",
        about: Combatant | None = None,
    ) -> Proposal:
        def record(closing: Closing) -> None:
            for each in whom:
                secret = self.fight.encounter.secret or each.visibility == Visibility.HIDDEN
                bond = self.hirelings[each].bond
                treat(closing.entry, bond, Shift(treatment), what=self.occasion, secret=secret)

        label = f"{listed(list(map(str, whom)))}: {TREATMENTS[treatment].label.lower()}"
        return Proposal(
            "treatment",
            f"{treatment}-{(about or whom[0]).seat}",
            f"{why}. {label}" if why else label,
            suggested,
            record,
        )

    def _memories(self) -> Iterator[Proposal]:
        name = self.fight.encounter.name
        for who, npc in self.npcs.items():
            if who.status == DEAD or who in self.hirelings:
                continue
            if who.side != Side.PARTY:
                beaten = who.side == Side.FOES and bool(who.ordeals or not who.is_active)
                yield _memory(who.seat, npc, Feeling.GRUDGE, f"Fought them: {name}", beaten)
            if who.side != Side.FOES or who.status == SURRENDERED:
                did = "Spared them" if who.side == Side.FOES else "Stood by them"
                yield _memory(who.seat, npc, Feeling.DEBT, f"{did}: {name}", False)
        members: dict[object, list[Combatant]] = {}
        for who in (each for each in self.everyone if each.side == Side.FOES):
            key = self.npcs[who].faction_id if who in self.npcs else None
            members.setdefault(who.faction_id or key, []).append(who)
        for faction in Faction.objects.filter(pk__in=[key for key in members if key]):
            theirs = members[faction.pk]
            dead = sum(each.strength.dead for each in theirs)
            what = f"Killed {counted(dead, 'member')}" if dead else "Fought their people"
            harmed = any(each.ordeals or not each.is_active for each in theirs)
            yield _memory(
                f"of-{theirs[0].seat}", faction, Feeling.GRUDGE, f"{what}: {name}", harmed
            )


def _memory(key: object, holder: NPC | Faction, feeling: str, what: str, likely: bool) -> Proposal:
    feels = "a grudge against" if feeling == Feeling.GRUDGE else "a debt to"
    return Proposal(
        "memories",
        f"{feeling}-{key}",
        f"{holder}: {feels} the party",
        likely,
        lambda closing: remember(closing.entry, holder=holder, feeling=feeling, what=what),
    )


def _in_words(most: int | None, name: str, value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or f"no {name}"
    if name == "damage" and most and isinstance(value, int):
        return f"health {most - value} of {most}"
    return f"{name} {value}"
