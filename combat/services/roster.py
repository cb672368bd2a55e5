"""Who joins an encounter."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from loyalty.cast import Cast, present
from npcs.models import NPC, Tie
from npcs.rules.text import free_names

from ..arrival import arrival_of_fighter, arrival_of_npc, game_values, plain_hack100
from ..fight import Fight
from ..models import Combatant, CombatantKind, Fighter, Side, Visibility
from ..rules.vitals import DEAD
from .arrivals import catch_up
from .initiative import roll_initiative
from .log import tell

MOST_COMBATANTS = 300


class Placing(NamedTuple):
    """A side, and what players see. A blank is left to `settled`."""

    side: str = ""
    visibility: str = ""

    def settled(self, *, is_hireling: bool = False) -> "Placing":
        """A hireling stands with the party, in view. Anyone else is a hidden foe."""
        side = self.side or (Side.PARTY if is_hireling else Side.FOES)
        in_view = is_hireling and side == Side.PARTY
        return Placing(side, self.visibility or (Visibility.FULL if in_view else Visibility.HIDDEN))


def add_party(entry: OpenEntry, *, fight: Fight, with_hirelings: bool = True) -> None:
    """The characters in play, and the hirelings who are with them."""
    cast = Cast(fight.campaign, present(fight.campaign) if with_hirelings else [])
    sheets = {each.character_id: each for each in Fighter.objects.filter(campaign=fight.campaign)}
    here = {each.character_id for each in fight.everyone}
    joining = []
    for character in (each for each in cast.playing if each.pk not in here):
        fighter = sheets.get(character.pk) or entry.add(Fighter(character=character))
        fighter.character = character
        values = arrival_of_fighter(fight.campaign, fighter)
        joining.append(
            Combatant(
                kind=CombatantKind.CHARACTER,
                character=character,
                side=Side.PARTY,
                visibility=Visibility.FULL,
                arrival=values,
                **values,
            )
        )
    joining += _from_cast(fight, cast, Placing())
    join(entry, fight, joining, nobody="The whole party is here, or there is no party yet.")


def add_npcs(
    entry: OpenEntry, *, fight: Fight, npcs: Sequence[NPC], side: str = "", visibility: str = ""
) -> None:
    cast = Cast(fight.campaign, [npc.pk for npc in npcs])
    joining = _from_cast(fight, cast, Placing(side, visibility))
    join(entry, fight, joining, nobody="Tick someone who is not in the encounter yet.")
    here = {each.npc_id: each for each in fight.everyone if each.npc_id}
    for tie in Tie.objects.filter(kind=Tie.Kind.LEADER, cut=False, npc__in=here, other__in=here):
        leader, follower = here[tie.npc_id], here[tie.other_id]
        if leader in joining or follower in joining:
            entry.change(follower, leader=leader)


def add_nameless(
    entry: OpenEntry,
    *,
    fight: Fight,
    kind: str,
    name: str,
    copies: int = 1,
    size: int = 1,
    base_ability: int | None = None,
    **fields: object,
) -> list[Combatant]:
    """Foes or groups with no NPC behind them. Several of a kind are numbered."""
    values = dict(game_values(fight.campaign.sheet, plain_hack100(base_ability)))
    values |= {"size": size, "standing": size, "base_ability": base_ability}
    values |= {field: value for field, value in fields.items() if value is not None}
    if kind == CombatantKind.HORDE:
        values["max_health"] = None
    joining = [Combatant(kind=kind, name=each, **values) for each in names_for(fight, name, copies)]
    join(entry, fight, joining)
    return joining


def _from_cast(fight: Fight, cast: Cast, placing: Placing) -> list[Combatant]:
    here = {each.npc_id for each in fight.everyone}
    joining = []
    for npc in (npc for npc in cast.npcs if npc.pk not in here or fight.removed_rows_of(npc.pk)):
        values = arrival_of_npc(fight.campaign, npc, contract := cast.contract(npc))
        side, visibility = placing.settled(is_hireling=bool(contract))
        serves = bool(contract) and side == Side.PARTY
        joining.append(
            Combatant(
                npc=npc,
                side=side,
                visibility=visibility,
                joined_in_service=serves,
                arrival=values,
                **values,
            )
        )
    return joining


def names_for(fight: Fight, name: str, copies: int) -> list[str]:
    """A latecomer is numbered after those who are here."""
    taken = {each.name for each in fight.everyone}
    return free_names(name, copies, taken | {name} if f"{name} 1" in taken else taken)


def refuse_crowding(fight: Fight, more: int) -> None:
    if len(fight.everyone) + more > MOST_COMBATANTS:
        raise Refusal(f"An encounter has at most {MOST_COMBATANTS} rows. Make a crowd one group.")


def give_seats(entry: OpenEntry, fight: Fight, rows: Sequence[Combatant]) -> None:
    refuse_crowding(fight, len(rows))
    first = max((each.seat for each in fight.seated), default=0) + 1
    for seat, combatant in enumerate(rows, first):
        combatant.encounter, combatant.seat = fight.encounter, seat
        fight.seated.append(entry.add(combatant))


def join(
    entry: OpenEntry,
    fight: Fight,
    joining: list[Combatant],
    *,
    nobody: str = "",
    rolled: Iterable[str] = (),
) -> None:
    """`rolled` is the working of any dice that made them."""
    if not joining:
        raise Refusal(nobody)
    returning = {each.npc_id or each.character_id for each in joining} - {None}
    for old in (each for each in fight.seated if (each.npc_id or each.character_id) in returning):
        entry.depend_on(old)  # so that no undo of their removal can give them two rows
    joined = _seat_or_bring_back(entry, fight, joining)
    working = roll_initiative(entry, fight) if fight.encounter.round else []
    tell(
        entry,
        fight,
        f"{listed(list(map(str, joined)))} joined.",
        *joined,
        working=[*rolled, *working],
    )


def _seat_or_bring_back(
    entry: OpenEntry, fight: Fight, joining: Sequence[Combatant]
) -> list[Combatant]:
    """Someone who was removed returns to their own row, as the fight left them."""
    earlier = {new: fight.removed_rows_of(new.npc_id or new.character_id) for new in joining}
    refuse_crowding(fight, sum(len(rows) or 1 for rows in earlier.values()))
    give_seats(entry, fight, [new for new, rows in earlier.items() if not rows])
    for new, rows in earlier.items():
        for row in rows:
            status = DEAD if new.status == DEAD else row.removed_as
            entry.change(row, status=status, removed_as="", side=new.side)
            entry.change(row, visibility=new.visibility, joined_in_service=new.joined_in_service)
            catch_up(entry, fight.rules, row, new.arrival)
    return [row for new, rows in earlier.items() for row in rows or [new]]
