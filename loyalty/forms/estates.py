from collections.abc import Iterator

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField, set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, Purse
from campaign.core.receipts import for_the_sheet
from campaign.core.rules import figures
from campaign.core.rules.words import listed

from ..models import Contract, Estate
from ..models.bonds import ContractQuerySet
from ..models.estates import absence_of
from ..rules.estates import pass_on
from ..services.affairs import MOST_NAMED, Affairs, affairs_of, left_by, split_for_party
from ..services.estates import (
    HEIR_CHOICES,
    advances_regained,
    advances_to,
    come_back,
    coming_back,
    describe_passing,
    name_heir,
    next_leader,
    owed_on_leaving,
    retinue_of,
    settle_estate,
)
from ..services.holdings import Holding, holding_of, is_kin


class HeirForm(CampaignForm):
    relative = forms.CharField(
        label="A relative, by name",
        max_length=100,
        required=False,
        help_text="They start at level 1.",
    )
    heir = forms.ModelChoiceField(
        Character.objects.filter(retired=False),
        label="Or a fellow adventurer",
        required=False,
        empty_label="None",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, estate: Estate) -> None:
        super().__init__(
            data, campaign, initial={"relative": estate.relative, "heir": estate.heir_id}
        )
        self.estate = estate
        heir = self.fields["heir"]
        assert isinstance(heir, forms.ModelChoiceField)
        playing = Character.objects.filter(campaign=campaign, retired=False)
        heir.queryset = playing.exclude(pk=estate.character_id)

    def clean(self) -> None:
        if self.cleaned_data.get("relative") and self.cleaned_data.get("heir"):
            raise forms.ValidationError("There is one heir: a relative, or a fellow adventurer.")

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        name_heir(entry, estate=self.estate, relative=given["relative"], heir=given["heir"])


class EstateForm(CampaignForm):
    """The worth of an estate, with a preview of where it goes."""

    coin = MoneyField(required=False)
    goods = MoneyField(label="Goods, valued at", required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, estate: Estate, **initial: int
    ) -> None:
        super().__init__(data, campaign, initial=initial)
        self.estate = estate

    def amount(self, name: str) -> int:
        """As typed, or as offered while nothing has been sent. A blank is 0."""
        amounts = self.cleaned_data if self.is_bound else self.initial
        return amounts.get(name) or 0

    def consequences(self) -> list[str]:
        return list(filter(None, self.describe()))

    def describe(self) -> Iterator[str]:
        """The lines of the preview. Blank ones are dropped."""
        raise NotImplementedError


class SettlementForm(EstateForm):
    hand_back = forms.BooleanField(
        required=False,
        initial=True,
        help_text="Otherwise they keep them, and a new employer pays from the first day.",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, estate: Estate) -> None:
        super().__init__(data, campaign, estate)
        self.balance = estate.character.purse.balance
        if self.balance is not None:
            del self.fields["coin"]
        self.advances = advances_to(campaign, retinue_of(estate.character))
        if self.advances:
            money = campaign.format_money(self.advances)
            self.fields["hand_back"].label = f"Hirelings hand back advances of {money}"
        else:
            del self.fields["hand_back"]

    def hands_back(self) -> bool:
        return self.cleaned_data.get("hand_back", False) if self.is_bound else True

    def describe(self) -> Iterator[str]:
        estate, character, heir = self.estate, self.estate.character, self.estate.heir_name
        if estate.heir and not estate.fellow:
            yield f"{estate.heir}, the named heir, is {absence_of(estate.heir)} and cannot inherit."
        retinue = retinue_of(character)
        owed = sum(owed_on_leaving(self.campaign, contract) for contract in retinue)
        coin = self.amount("coin") if self.balance is None else self.balance
        coin += self.advances if self.hands_back() else 0
        passing = pass_on(coin, self.amount("goods"), owed)
        yield describe_passing(passing, heir)
        if heir:
            yield self._for_heirs_sheet(passing.coin)
        if unpaid := owed - passing.arrears_paid:
            debtor = f", by {heir}" if heir else ", until you pay it or write it off"
            yield f"{figures.money(unpaid)} stays owed{debtor}."
        if estate.relative:
            yield f"{heir} joins the party at level 1."
        yield _leaving(retinue, heir)
        affairs = affairs_of(character)
        if heir:
            yield _listing(f"Passing to {heir}", affairs)
        else:
            own, partys = split_for_party(affairs)
            leader = next_leader(character)
            yield _listing("Lapsing", own.recruiting() if leader else affairs.recruiting())
            yield _listing("Going free", Affairs(captives=own.captives))
            if leader:
                yield _listing(f"Passing to {leader}, for the party", partys)
        yield _leaderless(character)

    def _for_heirs_sheet(self, coin: int) -> str:
        if fellow := self.estate.fellow:
            return for_the_sheet(fellow.purse, coin)
        # A relative keeps a purse if the character did.
        relative = Character(name=self.estate.relative)
        return for_the_sheet(Purse(owner=relative, balance=self.balance), coin)

    def save(self, entry: OpenEntry, presumed: bool) -> None:
        coin, goods = self.amount("coin"), self.amount("goods")
        settle_estate(
            entry,
            estate=self.estate,
            presumed=presumed,
            coin=coin,
            goods=goods,
            hand_back=self.hands_back(),
        )


class ReturnForm(EstateForm):
    heir_choice = forms.ChoiceField()
    field_order = ["heir_choice"]

    def __init__(self, data: QueryDict | None, campaign: Campaign, estate: Estate) -> None:
        self.holder = estate.holder()
        if not self.holder:
            super().__init__(data, campaign, estate)
            self.keep_fields()
            return
        holding = holding_of(estate, self.holder)
        super().__init__(data, campaign, estate, **holding.worth._asdict())
        can_serve = is_kin(estate, self.holder) and not absence_of(self.holder)
        choices = {key: text for key, text in HEIR_CHOICES.items() if can_serve or key != "serves"}
        set_choices(self.fields["heir_choice"], choices)
        self.fields["heir_choice"].label = self.holder.name
        self.fields["coin"].label = "Coin, as the estate now stands"
        self.fields["coin"].help_text = _explain(campaign, holding, self.holder)

    def choice(self) -> str:
        chosen: str | None = self.cleaned_data.get("heir_choice") if self.is_bound else None
        return chosen or "yields"

    def describe(self) -> Iterator[str]:
        estate, character, holder = self.estate, self.estate.character, self.holder
        if not estate.is_settled:
            yield "Nothing is taxed."
            return
        for later in estate.line()[1:]:
            fate, heir = absence_of(later.character), later.heir_name or "nobody"
            yield f"{later.character}, who inherited, is {fate} too, and left all to {heir}."
        if not holder:
            yield f"Nobody holds the estate, so {character} gets no coin or goods back."
        elif self.choice() == "refuses":
            yield f"{holder} keeps the coin and goods, and nothing is taxed."
            left = left_by(estate)
            yield _listing("Not given back", Affairs(captives=left.captives))
            yield _debts(f"Still owed by {holder}", left.accounts)
        else:
            coin = self.amount("coin") + self._advances_regained(holder)
            passing = pass_on(coin, self.amount("goods"))
            yield describe_passing(passing, character.name)
            yield for_the_sheet(holder.purse, -coin)
            yield for_the_sheet(character.purse, passing.coin)
        regained = coming_back(estate, self.choice())
        yield _listing(f"Going back to {character}", regained)
        yield _debts(f"Owed by {character} again", regained.accounts)
        if holder and self.choice() == "serves":
            yield from self._staying_on(holder, regained)

    def _advances_regained(self, heir: Character) -> int:
        if self.choice() != "serves":
            return 0
        return advances_regained(self.campaign, self.estate, heir, self.amount("coin"))

    def _staying_on(self, heir: Character, regained: Affairs) -> Iterator[str]:
        name = self.estate.character.name
        yield f"{heir} retires as a character, and serves {name} at a trained hand’s wage."
        retinue = retinue_of(heir).exclude(pk__in=[each.pk for each in regained.accounts])
        yield _leaving(retinue, name)
        yield _listing(f"Passing from {heir} to {name}", affairs_of(heir).without(regained))
        if owed := sum(owed_on_leaving(self.campaign, contract) for contract in retinue):
            yield f"{name} takes on the {figures.money(owed)} that {heir} owes."
        if advances := advances_to(self.campaign, retinue):
            kept = advances - self._advances_regained(heir)
            but = f", but for {figures.money(kept)} that {heir} holds for others" if kept else ""
            yield f"Advances of {figures.money(advances)} are handed back into the estate{but}."
        yield _leaderless(heir)

    def save(self, entry: OpenEntry) -> None:
        coin, goods = self.amount("coin"), self.amount("goods")
        come_back(entry, estate=self.estate, heir_choice=self.choice(), coin=coin, goods=goods)


def _explain(campaign: Campaign, holding: Holding, holder: Character) -> str:
    """Why the coin that is offered may be less, or less sure, than the GM expects."""
    if not holding.worth.coin:
        return (
            f"None of its coin can be traced to {holder}: there was none, or it has been spent, "
            "lost at a later death, or kept by another heir."
        )
    if holding.balance is None:
        return f"{holder} keeps no purse here, so this is what reached them. Check their sheet."
    if holding.from_others:
        others = campaign.format_money(holding.from_others)
        return f"{holder} also inherited {others} from others. Any loss is shared in proportion."
    return ""


def _listing(heading: str, affairs: Affairs) -> str:
    words = affairs.in_words()
    return words and f"{heading}: {words}."


def _debts(heading: str, accounts: list[Contract]) -> str:
    debts = [f"{figures.money(each.owed)} to {each}" for each in accounts if each.owed > 0]
    return f"{heading}: {listed(debts, MOST_NAMED)}." if debts else ""


def _leaving(retinue: ContractQuerySet, successor: str) -> str:
    names = _names(retinue.serving())
    waiting = successor and f", to await an offer from {successor}"
    return names and f"Leaving service{waiting}: {names}."


def _leaderless(leader: Character) -> str:
    names = _names(Contract.objects.serving().filter(party=True, bond__character=leader))
    return names and f"The party’s hirelings stay on. Transfer them to a new leader: {names}."


def _names(contracts: ContractQuerySet) -> str:
    return listed(sorted(contracts.values_list("bond__npc__name", flat=True)), MOST_NAMED)
