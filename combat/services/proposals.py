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

from ..arrival import as_on_sheet
from ..fight import Fight
from ..models import Arrival, Combatant, Fighter, Purpose, Side, Visibility
from ..models.encounters import MOST_HEALTH
from ..rules.carrying import carried_over
from ..rules.effects import in_words
from ..rules.vitals import DEAD, DOWN, ROUTED, SURRENDERED, WITHDRAWN
from ..sheets import Sheets
from .harm import FELL, HURT, RESCUED, SLAIN_CAPTIVE
from .merging import rejoined
from .sequels import (
    FLEETING,
    Closing,
    cut_band,
    keep_max_health,
    keep_wounds,
    lose_to_enemy,
    record_flight,
    suffer_waiting,
    take_captive,
    thin_band,
)

SECTIONS = {
    "wounds": "Wounds kept",
    "losses": "Deaths and losses",
    "captives": "Captives",
    "treatment": "How the hirelings take it",
    "memories": "Who remembers",
}
FLIGHTS = {ROUTED: "fled", WITHDRAWN: "shirked"}


class Proposal(NamedTuple):
    section: str
    key: str
    label: str
    suggested: bool
    carry_out: Callable[[Closing], object]
    fate_of: Combatant | None = None  # who can have no other


class Aftermath:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.everyone = fight, rejoined(fight.took_part)
        self.cast = Cast(fight.campaign, [each.npc_id for each in self.everyone if each.npc_id])
        self.sheets = Sheets([each for each in self.everyone if each.character_id])
        living = {npc.pk: npc for npc in self.cast.npcs if not npc.dead}
        self.npcs = {c: living[c.npc_id] for c in self.everyone if c.npc_id in living}
        contracts = {each: self.cast.contract(npc) for each, npc in self.npcs.items()}
        self.hirelings = {each: contract for each, contract in contracts.items() if contract}
        dead = {each.character_id for each in self.everyone if each.fate == DEAD}
        at_hand = characters_at_hand().filter(campaign=fight.campaign)
        self.captors = [each for each in at_hand if each.pk not in dead]
        # The name of a secret encounter must not reach a hireling's history, which players read.
        told = fight.encounter.round and not fight.encounter.secret
        self.occasion = fight.encounter.name if told else ""

    def proposals(self) -> list[Proposal]:
        found: list[Proposal] = []
        for each in self.everyone:
            if not (each.npc_id and each.fate == DEAD):  # theirs go with their death
                found += self._wounds(each)
            found += self._waiting(each)
            found += self._losses(each)
            found += self._flight_of_parts(each)
            found += self._captivity(each)
        return [*found, *self._treatment(), *self._memories()]

    def _sheet(self, who: Combatant) -> Fighter | NPC | None:
        return self.sheets.fighter(who) or self.npcs.get(who)

    def _wounds(self, who: Combatant) -> Iterator[Proposal]:
        """What the encounter changed, on top of what their sheet says by now."""
        if not (sheet := self._sheet(who)):
            return
        now = as_on_sheet(self.fight.campaign, sheet)
        before: Arrival = {**now, "wounds": [], **who.arrival}
        typed = who.max_health if who.max_health != before["max_health"] else None
        most = typed or now["max_health"] or who.max_health
        if typed and typed != now["max_health"]:
            was = f", not {now['max_health']}" if now["max_health"] else ""
            label = f"{who}: {typed} health when unhurt{was}"
            keep_typed = partial(keep_max_health, sheet, typed)
            yield Proposal("wounds", f"health-{who.seat}", label, True, keep_typed)
        if not who.is_group and (changed := _changes(who, before, now, most)):
            label = f"{who}: {'; '.join(_in_words(most, *change) for change in changed.items())}"
            keep = partial(keep_wounds, sheet, most, changed)
            yield Proposal("wounds", f"wounds-{who.seat}", label, True, keep)

    def _waiting(self, who: Combatant) -> Iterator[Proposal]:
        """Consequences that were neither defended nor taken."""
        sheet = None if who.is_group else self._sheet(who)
        for each in (each for each in self.fight.pending if each.target_id == who.pk):
            label = f"{who} takes the waiting consequence: {in_words(each.items)}"
            suffer = partial(suffer_waiting, self.fight, each, sheet)
            yield Proposal("wounds", f"consequence-{each.number}", label, True, suffer)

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
        elif who.fate in (DEAD, DOWN):
            label = f"{who} died" if dead else f"{who} dies of their wounds"
            die = partial(self._die, who)
            yield Proposal("losses", f"death-{who.seat}", label, bool(dead), die, who)
        if contract and (how := FLIGHTS.get(who.fate)):
            for for_good, label in enumerate([f"{who} {how}, but stays on", f"{who} deserts"]):
                record = partial(record_flight, contract, how, bool(for_good))
                key = f"{'deserts' if for_good else how}-{who.seat}"
                yield Proposal("losses", key, label, not for_good, record, who)

    def _flight_of_parts(self, band: Combatant) -> Iterator[Proposal]:
        """Of a hired band that was split, where the others did not give way."""
        contract = self.hirelings.get(band)
        if not contract or band.fate in FLIGHTS:
            return
        for part in (each for each in self.fight.took_part if each.npc_id == band.npc_id):
            if (how := FLIGHTS.get(part.fate)) and part.standing:
                label, key = f"{part.standing:,} of {band}", f"part-{part.seat}"
                stay = partial(record_flight, contract, how, False)
                yield Proposal("losses", key, f"{label} {how}, but stay on", True, stay, part)
                leave = partial(thin_band, contract, part.standing)
                yield Proposal("losses", f"{key}-go", f"{label} desert", False, leave, part)

    def _die(self, who: Combatant, closing: Closing) -> None:
        for wounds in self._wounds(who) if who.fate == DEAD else ():
            wounds.carry_out(closing)
        npc, contract = self.npcs[who], self.hirelings.get(who)
        record_death(closing.entry, npc=npc, contract=contract, what=self.occasion)

    def _captivity(self, who: Combatant) -> Iterator[Proposal]:
        npc, contract, key = self.npcs.get(who), self.hirelings.get(who), f"captive-{who.seat}"
        yielded = who.fate == SURRENDERED
        if who.side == Side.PARTY:
            if npc and contract and yielded:
                lost = partial(lose_to_enemy, npc, contract)
                yield Proposal("captives", key, f"{who} is lost to the enemy", True, lost, who)
            return
        nameless = not (who.character_id or who.npc_id)
        at_mercy = (yielded or who.fate == DOWN) and who.standing
        if self.captors and at_mercy and (npc or (nameless and yielded)):
            label = f"{who}: taken captive, as a new NPC" if nameless else f"{who}: taken captive"
            take = partial(take_captive, who, npc, contract)
            yield Proposal("captives", key, label, yielded and not nameless, take, who)

    def _treatment(self) -> Iterator[Proposal]:
        hirelings = [each for each in self.hirelings if each.side == Side.PARTY]
        living = [each for each in hirelings if each.strength.dead < each.size]
        for who in living:
            imperilled = FELL in who.ordeals or who.standing < who.size
            yield self._treat("risked", [who], imperilled or self._was_hurt_to_half(who))
            if self._was_harmed(who):
                yield self._treat("saved", [who], RESCUED in who.ordeals)
            if who.fate == DOWN:
                yield self._treat("denied", [who], False, f"{who} was left to die")
        for who in hirelings:
            watchers = [each for each in living if each is not who]
            if watchers and (who.fate == DOWN or who.strength.dead):
                left = f"The fallen of {who} were" if who.is_group else f"{who} was"
                yield self._treat("neglect", watchers, False, f"{left} left to die", who)
        foes = [each for each in self.everyone if each.side != Side.PARTY]
        if living and any(each.fate == SURRENDERED for each in foes):
            yield self._treat("ethical", living, False, "Those who yielded were spared")
        if living and any(SLAIN_CAPTIVE in each.ordeals for each in foes):
            yield self._treat("killing", living, True, "Some were killed after yielding")

    def _was_harmed(self, who: Combatant) -> bool:
        """Ticks count too, even on armour, or on a phase that has since left the table."""
        theirs = (clock for clock in self.fight.all_clocks if clock.owner_id == who.pk)
        return bool(who.ordeals) or any(c.ticks for c in theirs if c.purpose != Purpose.OTHER)

    def _was_hurt_to_half(self, who: Combatant) -> bool:
        clocks = self.fight.health_clocks(who)
        if clocks and 2 * sum(c.ticks for c in clocks) >= sum(c.size for c in clocks):
            return True
        return HURT in who.ordeals and bool(who.max_health and 2 * who.damage >= who.max_health)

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
            if who.fate == DEAD or who in self.hirelings:
                continue
            if who.side != Side.PARTY:
                beaten = who.side == Side.FOES and (self._was_harmed(who) or not who.is_active)
                yield _memory(who.seat, npc, Feeling.GRUDGE, f"Fought them: {name}", beaten)
            if who.side != Side.FOES or who.fate == SURRENDERED:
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
            harmed = any(self._was_harmed(each) or not each.is_active for each in theirs)
            yield _memory(
                f"of-{theirs[0].seat}", faction, Feeling.GRUDGE, f"{what}: {name}", harmed
            )


def _changes(who: Combatant, before: Arrival, now: Arrival, most: int | None) -> Arrival:
    """The new values for a sheet that said `before` as they arrived, and says `now`."""
    fleeting = FLEETING | who.last_rounds.keys()
    lasting = [c for c in who.conditions if c not in fleeting or c in before["conditions"]]
    after: Arrival = {"conditions": lasting, "wounds": who.wounds}
    if who.character_id or most:  # or an NPC has nowhere to keep it
        after["damage"] = min(who.damage, MOST_HEALTH)
    if who.character_id:
        after["chakra"] = who.chakra
    kept = {
        name: carried_over(name, before.get(name), value, now.get(name))
        for name, value in after.items()
    }
    changed = {name: value for name, value in kept.items() if value != now.get(name)}
    return msgspec.convert(changed, Arrival)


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
