import factory

from campaign.core.models import User


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.django.Password("correct horse")


# The people of the worked examples.
ISOLDE = {
    "name": "Isolde", "race": "human", "calling": "paladin", "level": 6, "alignment": "LG",
    "rank": 3, "charisma": 16, "attack_bonus": 6, "diplomacy": 9, "intimidate": 3,
}  # fmt: skip
ODA = {
    "name": "Oda", "race": "Human", "calling": "warrior", "level": 2, "alignment": "NG",
    "rank": 2, "attack_bonus": 2,
}  # fmt: skip
CORVIN = {
    "name": "Corvin", "race": "half-orc", "calling": "rogue", "level": 8, "alignment": "CE",
    "rank": 2, "charisma": 8, "attack_bonus": 6,
}  # fmt: skip
PELL = {
    "name": "Pell", "race": "human", "calling": "commoner", "level": 1, "alignment": "LN",
    "rank": 2, "attack_bonus": 0,
}  # fmt: skip
