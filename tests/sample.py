from campaign.sample.play import play_sample

from .factories import UserFactory
from .table import Table, signed_in


def sample_table(preset="d20", **sizes):
    """The sample campaign, with `player` signed in as Isolde's player."""
    user = UserFactory()
    campaign = play_sample(gm=UserFactory(), player=user, preset=preset, **{"weeks": 4} | sizes)
    table = Table(campaign=campaign)
    table.member = campaign.memberships.get(user=user)
    table.player = signed_in(user)
    return table
