from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from campaign.core.models import User
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.links import issue_sign_in_link

from ...server import served_url
from ..base import RetinueCommand


class Command(RetinueCommand):
    help = "Print a link that signs a user in, once, within 15 minutes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def run(self, **options: Any) -> None:
        user = User.objects.filter(username__iexact=options["username"]).first()
        if not user:
            names = list(User.objects.order_by("username").values_list("username", flat=True))
            known = f"The accounts are {listed(names, 20)}." if names else "There are none yet."
            raise Refusal(f"There is no account named {options['username']}. {known}")
        path = issue_sign_in_link(user)
        self.stdout.write((settings.PUBLIC_URL or served_url(settings.DATA_DIR)) + path)
