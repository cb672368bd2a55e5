import os
import signal
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import nullcontext

import segno
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV, restart_with_reloader
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from campaign.core.datafolder import make_data_folder
from campaign.core.rules.refusal import Refusal
from campaign.core.services.links import issue_setup_link
from campaign.transfer import daily
from campaign.transfer.backups import is_sqlite

from ... import server
from ..base import RetinueCommand, taking_turns

UNUSED_SCRIPTS = ["*htm*x-4*", "htmx-2.js", "ext"]  # django-htmx ships them


class Command(RetinueCommand):
    help = "Serve Retinue on this computer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=server.DEFAULT_PORT)
        parser.add_argument("--lan", action="store_true", help="also serve the local network")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def prepare(self, *, port: int, lan: bool, **_: object) -> None:
        if settings.WANTS_DEBUG and (lan or settings.PUBLIC_URL):
            raise Refusal("RETINUE_DEBUG shows secrets, so it cannot go with --lan or RETINUE_URL.")
        if settings.DEBUG and DJANGO_AUTORELOAD_ENV not in os.environ:
            # This process only runs the same command again, whenever the code has changed.
            sys.exit(restart_with_reloader())
        self.host = "0.0.0.0" if lan else "127.0.0.1"
        make_data_folder(settings.DATA_DIR)
        if is_sqlite():
            self.claim = server.claim_folder(settings.DATA_DIR)
        server.probe_port(self.host, port)
        self.upgrade()
        call_command("clearsessions")
        with taking_turns():
            call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_SCRIPTS)

    def run(self, *, port: int, lan: bool, no_browser: bool, **_: object) -> None:
        url = f"http://127.0.0.1:{port}"
        self.stdout.write(f"Retinue is at {url}/ with its data in {settings.DATA_DIR}")
        if lan:
            self.announce_lan(port)
        server.note_url(settings.DATA_DIR, settings.PUBLIC_URL or url)
        url = settings.PUBLIC_URL if settings.BEHIND_PROXY else url
        if setup := issue_setup_link():
            self.stdout.write(f"Make the first account at {url}{setup}")
        self.stdout.flush()
        if settings.DEBUG:
            call_command("runserver", f"{self.host}:{port}")
        else:
            self.serve(port, "" if no_browser else url + (setup or "/"))

    def serve(self, port: int, page_to_open: str) -> None:
        connections.close_all()  # a forked worker must not inherit them
        granian = Granian(
            "campaign.site.server:application",
            factory=True,
            interface=Interfaces.WSGI,
            address=self.host,
            port=port,
            blocking_threads=4,
            log_level=LogLevels.error,
            workers_kill_timeout=5,
        )
        if page_to_open:
            opener = threading.Timer(1, webbrowser.open, [page_to_open])
            granian.on_startup(opener.start)
        if sys.platform != "win32":
            # Granian takes SIGHUP for a reload, and would serve on after its terminal is closed.
            on_hang_up = signal.getsignal(signal.SIGHUP)
            granian.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
        # Here and not in the worker, so that the last backup follows the last request.
        with daily.kept_fresh() if is_sqlite() else nullcontext():
            granian.serve()

    def announce_lan(self, port: int) -> None:
        if not settings.PUBLIC_URL:
            address = server.lan_address()
            # A forked worker inherits the settings, and a spawned one the environment.
            os.environ["RETINUE_URL"] = settings.PUBLIC_URL = f"http://{address}:{port}"
            settings.ALLOWED_HOSTS.append(address)
        self.stdout.write(f"Phones on this network reach it at {settings.PUBLIC_URL}/")
        segno.make(settings.PUBLIC_URL, micro=False).terminal(compact=True)
