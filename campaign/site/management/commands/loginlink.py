from argparse import ArgumentParser

from django.conf import settings

from campaign.core.services.links import issue_sign_in_link

from ...server import served_url
from ..base import RetinueCommand, user_named


class Command(RetinueCommand):
    help = "Print a link that signs a user in, once, within 15 minutes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def run(self, *, username: str, **_: object) -> None:
        path = issue_sign_in_link(user_named(username))
        self.stdout.write((settings.PUBLIC_URL or served_url(settings.DATA_DIR)) + path)
