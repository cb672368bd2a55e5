"""The people of the Salt Road."""

from fractions import Fraction
from typing import NamedTuple

from loyalty.services.terms import ContractTerms

MONTHS = (
    "Frostfall 30, Deepwinter 30, Thaw 30, Seedtime 30, Blossom 30, Highsun 30, Haymaking 30, "
    "Lammas 30, Harvest 30, Vintage 30, Leaffall 30, Longnight 35"
)
START_DATE = "412 2 14"

CHARACTERS: dict[str, dict[str, object]] = {
    "Isolde": {
        "race": "Human", "calling": "Paladin", "level": 6, "alignment": "LG",
        "rank": 3, "charisma": 16, "attack_bonus": 6, "diplomacy": 9, "intimidate": 3,
        "sense_motive": 6,
    },
    "Corvin": {
        "race": "Half-orc", "calling": "Rogue", "level": 8, "alignment": "CE",
        "rank": 2, "charisma": 8, "attack_bonus": 6, "diplomacy": 1, "intimidate": 10,
        "sense_motive": 4,
    },
    "Maren": {
        "race": "Dwarf", "calling": "Cleric", "level": 5, "alignment": "LN",
        "rank": 3, "charisma": 12, "attack_bonus": 3, "diplomacy": 6, "intimidate": 1,
        "sense_motive": 8, "gods": "The Lamplighter",
    },
}  # fmt: skip
PLAYED = "Isolde"  # by the sample's player, if it has one


class Hireling(NamedTuple):
    employer: str
    role: str
    wage: Fraction  # of the normal one
    npc: dict[str, object]
    trained: bool = True
    party: bool = False
    terms: ContractTerms = ContractTerms()  # besides the role and the wage


def _npc(name: str, description: str, notes: str = "", **traits: object) -> dict[str, object]:
    commoner = {"race": "Human", "calling": "Commoner", "level": 1, "rank": 2, "attack_bonus": 0}
    return commoner | traits | {"name": name, "description": description, "notes": notes}


HIRELINGS = (
    Hireling("Isolde", "sergeant", Fraction(5, 3), _npc(
        "Oda Brandt", "grey braid and a dented kettle hat",
        "Sends half her pay to a sister in Marlow. Will not fight at night if she can help it.",
        calling="Warrior", level=2, alignment="NG", attack_bonus=2,
    )),
    Hireling("Corvin", "lantern boy", Fraction(1, 2), _npc(
        "Pell", "flinches at loud noises",
        "Saw what Corvin did at the toll house, and has told nobody yet.", alignment="LN",
    ), trained=False),
    Hireling("Maren", "scholar", Fraction(2), _npc(
        "Brother Anselm", "ink to the elbows, hums while he reads",
        "Is copying the party’s maps for his abbot.",
        calling="Expert", level=3, alignment="LN", rank=3, gods="The Lamplighter", bluff=5,
    ), terms=ContractTerms(share=25)),
    Hireling("Isolde", "muleteers", Fraction(1), _npc(
        "The Tolliver crew", "four cousins, with six mules and one good coat", alignment="NN",
    ), trained=False, party=True, terms=ContractTerms(headcount=4)),
    Hireling("Corvin", "guide", Fraction(1), _npc(
        "Yeva Saltfoot", "knows every well between here and the coast",
        "Owes money to the toll-keeper.",
        calling="Ranger", level=3, alignment="CN", rank=1, attack_bonus=3, bluff=4,
    ), terms=ContractTerms(share=50)),
    Hireling("Isolde", "squire", Fraction(1), _npc(
        "Tam Ferrier", "sixteen, and certain of everything",
        calling="Fighter", level=3, alignment="LG", rank=3, attack_bonus=3,
    ), terms=ContractTerms(cohort=True, in_kind="board, and lessons with the lance")),
    Hireling("Maren", "cook", Fraction(3, 2), _npc(
        "Gudrun Ashpot", "can make a meal of anything, and says so", race="Dwarf", alignment="NG",
    ), trained=False, party=True),
)  # fmt: skip

TEMPTER = "Hask the toll-keeper"
OTHERS = (
    _npc(
        TEMPTER, "a wide smile and a wider ledger",
        "Pays well for word of the party’s route.",
        calling="Expert", level=4, alignment="NE", diplomacy=4, intimidate=2,
    ),
    _npc("Abbess Wendreth", "tiny, ancient and never wrong", calling="Cleric", level=9, rank=4),
    _npc(
        "Captain Roake", "leads the riders of the salt flats",
        "Deserted from the same army as Oda.",
        calling="Fighter", level=5, alignment="CE", attack_bonus=5, intimidate=8,
    ),
)  # fmt: skip

CAPTIVE = _npc(
    "Snikka",
    "a goblin outrider in a stolen coat",
    "Knows where Roake waters his horses.",
    race="Goblin",
    calling="Warrior",
    alignment="NE",
    rank=0,
)

# By the week, counted back from today: who, the treatment, its strength, and what happened.
STORY = {
    24: ("Pell", "torture", 2, "the business at the toll house"),
    19: ("Oda Brandt", "kind", 1, "given Isolde’s own cloak"),
    16: ("Brother Anselm", "good", 2, "a week’s halt to copy an inscription"),
    11: ("Oda Brandt", "risked", 3, "sent into the mine"),
    9: ("Yeva Saltfoot", "denied", 2, "no potion for her fever"),
    6: ("The Tolliver crew", "shared", 1, "the last of the water"),
    3: ("Oda Brandt", "saved", 4, "pulled from the millrace"),
}
ORDERS = (
    "scout the ridge", "stand a double watch", "cross the flats by night", "go first down the well",
    "carry the reliquary", "parley with the riders", "hold the ford until dusk",
)  # fmt: skip


class Asked(NamedTuple):
    order: str
    task: str = ""
    aim: str = ""
    standing: bool = False


REQUESTS = {
    "Oda Brandt": Asked("task", task="drill the muleteers", aim="earn"),
    "Pell": Asked("project"),
    "The Tolliver crew": Asked("project", standing=True),
    "Brother Anselm": Asked("rest"),
}

# For filling out a campaign of any size.
FIRST_NAMES = (
    "Aldous", "Berrit", "Cade", "Dorrit", "Edda", "Fenn", "Garrick", "Hesper", "Ivo", "Jory",
    "Kestrel", "Lisbet", "Merrow", "Nye", "Orla", "Piers", "Quill", "Rohese", "Sabeth", "Tobin",
)  # fmt: skip
SURNAMES = (
    "Ashby", "Brine", "Cobb", "Drover", "Ellery", "Flint", "Gale", "Harrow", "Inchbald", "Kiln",
    "Larch", "Marl", "Nettle", "Oakum", "Pike", "Reeve", "Sallow", "Thatch", "Vetch", "Wick",
)  # fmt: skip
ROLES = ("porter", "guard", "archer", "drover", "torchbearer", "scout")

SHEETS_SHOWN = {"Tam Ferrier", "Gudrun Ashpot"}  # to their employers' players
