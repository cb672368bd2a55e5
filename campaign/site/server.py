"""Running Granian for one table."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from ipaddress import IPv4Address
from pathlib import Path
from typing import IO

import ifaddr
from django.core.files import locks
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from campaign.core.rules.refusal import Refusal

DEFAULT_PORT = 8000


def claim_folder(folder: Path) -> IO[str]:
    """Hold the data folder for as long as the returned file stays open."""
    claim = (folder / "server.lock").open("a")
    if not locks.lock(claim, locks.LOCK_EX | locks.LOCK_NB):
        claim.close()
        raise Refusal(f"Retinue is already running on {folder}.")
    return claim


def note_url(folder: Path, url: str) -> None:
    (folder / "server.url").write_text(url)


def served_url(folder: Path) -> str:
    """Where this data folder was last served, so that printed links carry the right port."""
    note = folder / "server.url"
    return note.read_text() if note.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"


def probe_port(host: str, port: int) -> None:
    """Granian would share a busy port with another Granian, and say nothing."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise Refusal(f"Cannot serve on port {port}: {cause}. Try another with --port.") from None


def lan_address() -> str:
    found = [
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    if not usable:
        raise Refusal("This computer is on no network. Join the table’s Wi-Fi and try again.")
    # Home routers hand out 192.168.x.x; other ranges are more often a VPN or a container bridge.
    return min(usable, key=lambda address: not address.startswith("192.168."))


def application() -> WSGIHandler:
    """What a worker serves. It stops with its parent, which Granian does not see to."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=[parent], daemon=True).start()
        if sys.platform != "win32":  # the parent stops it, once its requests are answered
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
    app = get_wsgi_application()
    get_resolver().reverse_dict  # noqa: B018 (imports the views before the first request)
    gc.freeze()  # all that is loaded stays, so no collection need pause a request to look at it
    gc.set_threshold(20_000)  # a large week makes many objects, and few cycles
    return app


def _exit_after(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os._exit(1)
