from argparse import ArgumentParser

from django.conf import settings
from django.contrib.auth.hashers import make_password

from campaign.core.datafolder import make_data_folder
from campaign.core.models import Campaign, User
from campaign.core.rules.refusal import Refusal
from campaign.house_rules.presets import PRESETS
from campaign.sample.play import play_sample

from ..base import RetinueCommand

LIMITS = {"npcs": 50_000, "hirelings": 5000, "weeks": 5200}


class Command(RetinueCommand):
    help = "Play a sample campaign, with the slug “demo”, for the accounts demo-gm and demo-player."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", choices=PRESETS, default="d20")
        parser.add_argument("--npcs", type=int, help="how many in all, hirelings included")
        parser.add_argument("--hirelings", type=int)
        parser.add_argument("--weeks", type=int)
        parser.add_argument("--seed", type=int, default=1)

    def prepare(self, **_: object) -> None:
        make_data_folder(settings.DATA_DIR)
        self.upgrade()

    def run(
        self,
        *,
        rules: str,
        npcs: int | None,
        hirelings: int | None,
        weeks: int | None,
        seed: int,
        **_: object,
    ) -> None:
        asked = {"npcs": npcs, "hirelings": hirelings, "weeks": weeks}
        sizes = {name: size for name, size in asked.items() if size is not None}
        for name, size in sizes.items():
            if not 0 <= size <= LIMITS[name]:
                raise Refusal(f"--{name} takes a number from 0 to {LIMITS[name]:,}.")
        if Campaign.objects.filter(slug="demo").exists():
            raise Refusal("There is a campaign “demo” already. Use another RETINUE_DATA_DIR.")
        campaign = play_sample(
            gm=_account("demo-gm"),
            player=_account("demo-player"),
            preset=rules,
            slug="demo",
            seed=seed,
            progress=self.report,
            **sizes,
        )
        self.stdout.write(
            f"{campaign} is at {campaign.get_absolute_url()}, in week {campaign.week}."
        )
        self.stdout.write("Sign in with the link from: retinue loginlink demo-gm")

    def report(self, week: int) -> None:
        if week % 52 == 0:
            self.stdout.write(f"Played year {week // 52}")


def _account(username: str) -> User:
    return User.objects.get_or_create(
        username=username, defaults={"password": make_password(None)}
    )[0]
