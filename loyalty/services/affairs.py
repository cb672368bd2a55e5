"""What a character leaves unfinished, and its passing from one character to another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from django.db.models import F, QuerySet

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, JournalledRow
from campaign.core.rules.words import listed
from campaign.core.services.purses import purse_of

from ..cast import bond_between
from ..models import Advert, Applicant, Bequest, Bond, Contract, Estate, EventKind
from .history import note, openly

MOST_NAMED = 100


@dataclass(frozen=True)
class Affairs:
    applicants: list[Applicant] = field(default_factory=list)
    adverts: list[Advert] = field(default_factory=list)
    captives: list[Bond] = field(default_factory=list)
    # Ended services. Those that are paid up count too, since a correction may reopen their debt.
    accounts: list[Contract] = field(default_factory=list)

    def recruiting(self, *, party: bool | None = None) -> "Affairs":
        """Only the applicants and adverts: all of them, the party's, or the character's own."""
        return Affairs(
            [each for each in self.applicants if party in (None, each.party)],
            [each for each in self.adverts if party in (None, each.party)],
        )

    def without(self, other: "Affairs") -> "Affairs":
        return Affairs(
            [each for each in self.applicants if each not in other.applicants],
            [each for each in self.adverts if each not in other.adverts],
            [each for each in self.captives if each not in other.captives],
            [each for each in self.accounts if each not in other.accounts],
        )

    def in_words(self) -> str:
        """All but the accounts, which matter only as sums."""
        kinds = (
            ("applicant", [str(each) for each in self.applicants]),
            ("advertisement", [f"for “{each.role}”" for each in self.adverts]),
            ("captive", [str(each) for each in self.captives]),
        )
        return "; ".join(
            f"the {noun}{'s' if names[1:] else ''} {listed(names, MOST_NAMED)}"
            for noun, names in kinds
            if names
        )


def affairs_of(character: Character) -> Affairs:
    return _unfinished(
        Applicant.objects.filter(character=character),
        Advert.objects.filter(character=character),
        Bond.objects.filter(character=character),
        Contract.objects.filter(purse__owner=character),
    )


def left_by(estate: Estate) -> Affairs:
    """What passed with the estate and is still unfinished, whoever has it by now."""
    bequests = Bequest.objects.filter(estate=estate.pk, stands=True)
    not_rehired = bequests.filter(account__spell__lte=F("turn"))
    return _unfinished(
        Applicant.objects.filter(pk__in=bequests.values("applicant")),
        Advert.objects.filter(pk__in=bequests.values("advert")),
        Bond.objects.filter(npc__in=bequests.values("captive")),
        Contract.objects.filter(pk__in=not_rehired.values("account")),
    )


def hand_on(entry: OpenEntry, affairs: Affairs, to: Character) -> None:
    for applicant in affairs.applicants:
        entry.change(applicant, character=to)
    for advert in affairs.adverts:
        entry.change(advert, character=to)
    for held in affairs.captives:
        if held.character_id != to.pk:
            bond = bond_between(entry, held.npc, to)
            entry.depend_on(held.npc)  # so that no undo can leave them with two captors
            entry.change(bond, held_since=held.held_since)
            entry.change(held, held_since=None)
            note(entry, bond, EventKind.SERVICE, **openly("Handed over", f"to {to}"))
    for contract in affairs.accounts:
        entry.change(contract, purse=purse_of(entry, to))


def bequeath(entry: OpenEntry, estate: Estate, affairs: Affairs, to: Character) -> None:
    hand_on(entry, affairs, to)
    for thing in _things(affairs):
        entry.add(Bequest(estate=estate, turn=entry.number, **thing))


def reclaim(entry: OpenEntry, estate: Estate, affairs: Affairs) -> None:
    """Bring these back. The estate has no more claim on anything that it left."""
    hand_on(entry, affairs, estate.character)
    taken = {row.pk for thing in _things(affairs) for row in thing.values()}
    standing = list(Bequest.objects.filter(campaign=entry.campaign, stands=True))
    turns = {each.thing: each.turn for each in standing if each.estate_id == estate.pk}
    for each in standing:
        # Nor has an heir who passed them on in turn, and who may yet come back too.
        was_passed_on = each.thing in taken and each.turn > turns[each.thing]
        if each.estate_id == estate.pk or was_passed_on:
            entry.change(each, stands=False)


def lapse(entry: OpenEntry, affairs: Affairs) -> None:
    """Nobody takes them up. Debts stay where they are."""
    for applicant in affairs.applicants:
        entry.change(applicant, waiting=False)
    for advert in affairs.adverts:
        entry.change(advert, answered=True)
    for held in affairs.captives:
        entry.depend_on(held.npc)
        entry.change(held, held_since=None)
        note(entry, held, EventKind.SERVICE, **openly("Went free"))


def split_for_party(affairs: Affairs) -> tuple[Affairs, Affairs]:
    """The character's own, and the recruiting that they only led."""
    own = affairs.recruiting(party=False)
    own = replace(own, captives=affairs.captives, accounts=affairs.accounts)
    return own, affairs.recruiting(party=True)


def _unfinished(
    applicants: QuerySet[Applicant],
    adverts: QuerySet[Advert],
    bonds: QuerySet[Bond],
    contracts: QuerySet[Contract],
) -> Affairs:
    held = bonds.filter(held_since__isnull=False)
    return Affairs(
        list(applicants.filter(waiting=True).select_related("npc").order_by("npc__name", "id")),
        list(adverts.filter(answered=False).order_by("due", "role", "id")),
        list(held.select_related("npc").order_by("npc__name", "id")),
        list(contracts.exclude(ended=None).select_related("bond__npc").order_by("hired", "id")),
    )


def _things(affairs: Affairs) -> Iterator[Mapping[str, JournalledRow]]:
    """Each as the field of a bequest that names it."""
    yield from ({"applicant": each} for each in affairs.applicants)
    yield from ({"advert": each} for each in affairs.adverts)
    yield from ({"captive": each.npc} for each in affairs.captives)
    yield from ({"account": each} for each in affairs.accounts)
