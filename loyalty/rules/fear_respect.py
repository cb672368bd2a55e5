"""The Fear and Respect saves. Lower means more fearful, or more respectful.

Open Game Content: see docs/licences.md.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf

from campaign.core.rules.checks import Contender, Term, total
from campaign.core.rules.dice import D20
from campaign.core.rules.people import Traits, names_in
from campaign.core.rules.words import counted

from . import orders
from .standing import ALLIED, MISSED_PAY, Facts, Gauge, Nerve, Risk, Scale
from .treatment import treatment_on

BASE_SAVE = 10
USUAL_TEMPTER = 4
RESPECT = Scale(
    "respect",
    "Respect",
    "Respect save",
    is_save=True,
    words=(
        (0, "Devoted"),
        (5, "Loyal"),
        (9, "Dutiful"),
        (12, "Indifferent"),
        (15, "Resentful"),
        (inf, "Contemptuous"),
    ),
    troubling=("Resentful", "Contemptuous"),
)
FEAR = Scale(
    "fear",
    "Fear",
    "Fear save",
    is_save=True,
    words=((0, "Cowed"), (5, "Afraid"), (9, "A little wary"), (12, "Unafraid"), (inf, "At ease")),
)
GOOD_PAY = (
    (Fraction(3), Term("Extraordinary pay", -3)),
    (Fraction(2), Term("Excellent pay", -2)),
    (Fraction(3, 2), Term("Good pay", -1)),
)
POOR_PAY = ((Fraction(1, 2), Term("Wretched pay", 4)), (Fraction(3, 4), Term("Poor pay", 2)))
SHARED_MORALS = {
    "G": Term("Both good", -2),
    "N": Term("Both neutral", -1),
    "E": Term("Both evil", 2),
}
FEARED_MORALS = {"G": Term("A good master", 1), "E": Term("An evil master", -2)}
CLASSES = {
    "barbarian": 3,
    "bard": -1,
    "fighter": 0,
    "monk": 1,
    "ranger": 1,
    "rogue": 2,
    "sorcerer": 2,
    "wizard": 1,
}
PALADIN = {"LG": -2, "NG": -1, "CG": -1, "LE": 1, "NE": 1, "CE": 3}  # by the NPC's alignment
DRUID = {"hamlet": -1, "town": 0, "city": 1, "metropolis": 2}  # by the NPC's home
SHARED_GOD, DESPISED_GOD = -2, 2
DRIFT = {"respect": ("Won over", "Soured by clashes"), "fear": ("Cowed by threats", "Emboldened")}
MORALE = ((0, 2), (5, 1), (12, 0), (15, -1), (inf, -2))  # up to each Respect save

Modifiers = Iterator[Term]


class FearAndRespect:
    title = "Fear and Respect"
    assumptions = (
        "The odds assume an Average task, an uncertain escape, and an ordinary tempter with +4."
    )
    has_influence = True
    rolls_at_hiring = False
    scales: tuple[Scale, ...] = (RESPECT, FEAR)
    character_traits: tuple[str, ...] = (
        "race", "calling", "level", "alignment", "rank", "charisma", "attack_bonus",
        "diplomacy", "intimidate", "sense_motive", "gods", "infamy",
    )  # fmt: skip
    npc_traits: tuple[str, ...] = (
        "race", "calling", "level", "alignment", "rank", "attack_bonus", "settlement", "gods",
        "despised_gods", "bluff", "charisma", "diplomacy", "intimidate", "infamy",
    )  # fmt: skip
    house_rules: tuple[str, ...] = ("strict_respect", "races")

    def gauges(self, facts: Facts) -> tuple[Gauge, ...]:
        return respect_save(facts), fear_save(facts)

    def nerve(self, gauges: Sequence[Gauge]) -> Nerve:
        return Nerve(next(modifier for most, modifier in MORALE if gauges[0].value <= most))

    def risk(self, facts: Facts, gauges: Sequence[Gauge]) -> Risk:
        respect, fear = gauges
        master = facts.master
        return forecast(respect.value, fear.value, master.diplomacy or 0, master.intimidate or 0)

    def may_refuse(self, gauges: Sequence[Gauge]) -> bool:
        return not orders.Task().needs_no_roll(*(gauge.value for gauge in gauges))

    def supplied_lines(self, facts: Facts) -> dict[str, int]:
        return _supplied_lines(facts)

    def counts(self, treatment_key: str) -> bool:
        return True

    def only_fear_holds(self, gauges: Sequence[Gauge]) -> bool:
        respect, fear = gauges
        return fear.value <= 5 and respect.value >= BASE_SAVE


def respect_save(facts: Facts) -> Gauge:
    return _save(RESPECT, facts, [*_respect_for_person(facts), *_respect_for_pay(facts)])


def fear_save(facts: Facts) -> Gauge:
    return _save(FEAR, facts, list(_fear_of_person(facts)))


@lru_cache(maxsize=4096)
def forecast(respect: int, fear: int, diplomacy: int, intimidate: int) -> Risk:
    def side(*values: int) -> Contender:
        return Contender("", D20, (Term("", sum(values)),))

    task, tempter = total(orders.Task().terms), side(USUAL_TEMPTER)
    if by_fear := orders.holding_save(respect, fear) == "fear":
        leaving = orders.own_accord(
            side(intimidate), side(fear, task, orders.ESCAPES["uncertain"].value)
        )
        tempting = orders.threat(tempter, "", BASE_SAVE)
    else:
        leaving = orders.own_accord(side(diplomacy), side(respect, task))
        tempting = orders.bribe(tempter, respect)
    return Risk(leaving.odds()[orders.LEAVES], tempting.odds()[orders.TURNED], by_fear)


def pay_tier(ratio: Fraction | None) -> Term | None:
    if ratio is None or ratio == 1:
        return None
    if ratio > 1:
        return next((term for least, term in GOOD_PAY if ratio >= least), None)
    return next((term for most, term in POOR_PAY if ratio <= most), None)


def _save(scale: Scale, facts: Facts, terms: list[Term]) -> Gauge:
    for line, value in (_supplied_lines(facts) | dict(facts.lines)).items():
        treatment = treatment_on(line, value)
        if treatment.save == scale.key:
            terms.append(Term(treatment.label, value))
    if drift := facts.drift.get(scale.key):
        lowered, raised = DRIFT[scale.key]
        terms.append(Term(raised if drift > 0 else lowered, drift))
    terms = [term for term in terms + facts.own_terms(scale.key) if term.value]
    terms.sort(key=lambda term: -abs(term.value))
    value = BASE_SAVE + sum(term.value for term in terms)
    return Gauge(scale, value, (Term("Base", BASE_SAVE), *terms))


def _supplied_lines(facts: Facts) -> dict[str, int]:
    npc, master = facts.npc, facts.master
    lines = {}
    rank = _lead(master.rank, npc.rank) or 0
    if rank < 0:
        lines["lower_rank"] = min(-rank, 3)
    elif rank > 0:
        lines["higher_rank"] = -min(rank, 4)
    is_theirs, is_despised = (_share(master.gods, gods) for gods in (npc.gods, npc.despised_gods))
    if is_despised and not is_theirs and _class_followed(facts) == "cleric":
        lines["despised"] = DESPISED_GOD
    return lines


def _respect_for_person(facts: Facts) -> Modifiers:
    npc, master = facts.npc, facts.master
    yield _charisma(master)
    if _same_race(npc, master):
        yield Term("Same race", -1)
    elif hostility := facts.house.between(npc.race, master.race):
        yield Term("Hostile races", hostility)
    if npc.alignment and npc.alignment[1:] == master.alignment[1:]:
        yield SHARED_MORALS[npc.alignment[1]]
    if _lead(master.rank, npc.rank) == 0:
        yield Term("Same rank", -1)
    if (levels := _lead(npc.level, master.level) or 0) > 0:
        yield Term(f"{counted(levels, 'level')} below them", levels)
    yield from _respect_for_class(facts)


def _class_followed(facts: Facts) -> str:
    """The master's first class, unless the two have one in common."""
    own, masters = facts.npc.calling, facts.master.calling
    return "" if _share(own, masters) else next(iter(names_in(masters)), "")


def _respect_for_class(facts: Facts) -> Modifiers:
    npc, calling = facts.npc, _class_followed(facts)
    label = f"Follows a {calling}"
    if calling == "paladin":
        yield Term(label, PALADIN.get(npc.alignment, 0))
    elif calling == "druid":
        yield Term(label, DRUID.get(npc.settlement, 0))
    elif calling != "cleric":
        yield Term(label, CLASSES.get(calling, 0))
    elif _share(facts.master.gods, npc.gods):
        yield Term("A cleric of their god", SHARED_GOD)


def _respect_for_pay(facts: Facts) -> Modifiers:
    if tier := pay_tier(facts.pay_ratio):
        yield tier
    yield Term(MISSED_PAY, facts.missed)
    yield Term("Paid in rare things", -facts.rare_pay)


def _fear_of_person(facts: Facts) -> Modifiers:
    npc, master = facts.npc, facts.master
    if facts.charisma_cows:
        yield _charisma(master)
    if master.alignment.startswith("C"):
        yield Term("A chaotic master", -1)
    if morals := FEARED_MORALS.get(master.alignment[1:]):
        yield morals
    if _same_race(npc, master):
        yield Term("Same race", 1)
    elif facts.house.between(npc.race, master.race) == ALLIED:
        yield Term("Allied races", 1)
    if levels := _lead(master.level, npc.level):
        way = "above" if levels > 0 else "below"
        yield Term(f"{counted(abs(levels), 'level')} {way} them", -levels)
    if (_lead(master.attack_bonus, npc.attack_bonus) or 0) >= 5:
        yield Term("A far better fighter", -1)
    yield Term("A sinister calling", -(master.infamy or 0))


def _charisma(master: Traits) -> Term:
    bonus = 0 if master.charisma is None else (master.charisma - 10) // 2
    return Term(f"{master.name}’s Charisma", -bonus)


def _same_race(npc: Traits, master: Traits) -> bool:
    return bool(npc.race) and npc.race.casefold() == master.race.casefold()


def _share(names: str, others: str) -> bool:
    return not set(names_in(names)).isdisjoint(names_in(others))


def _lead(one: int | None, other: int | None) -> int | None:
    return None if one is None or other is None else one - other
