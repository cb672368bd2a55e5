import re
from types import SimpleNamespace

import pytest
from django.test import Client

from campaign.core.rules.refusal import Refusal
from campaign.site import server
from tests.table import words


def test_pages_carry_a_strict_policy_and_are_never_stored(table):
    page = table.get("home")
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert page["Cache-Control"] == "no-store"
    assert not re.search(r"<script(?![^>]* src=)|\sstyle=", page.text)


def test_errors_get_pages_that_say_what_to_do(table, monkeypatch, caplog):
    assert "not yours to see" in words(table.client.get("/c/no-such/"))
    assert "--lan" in words(table.client.get("/", headers={"Host": "elsewhere.test"}))
    assert "form has expired" in words(Client(enforce_csrf_checks=True).post("/sign-in/"))
    monkeypatch.setattr("campaign.home.views.home.read_roster", lambda *_: 1 / 0)
    table.client.raise_request_exception = False
    assert "errors.log" in words(table.get("home"))
    assert "ZeroDivisionError" in caplog.text


def test_the_lan_address_is_the_home_networks(monkeypatch):
    def attach(*addresses):
        ips = [SimpleNamespace(ip=address, is_IPv4=True) for address in addresses]
        monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])

    attach("127.0.0.1", "172.17.0.1", "192.168.1.20")
    assert server.lan_address() == "192.168.1.20"
    attach("127.0.0.1")
    with pytest.raises(Refusal, match="no network"):
        server.lan_address()
