"""The harness tells a refusal from a success, in each of the ways that a real server refuses."""

from uuid import uuid4

import pytest

from campaign.harness.answers import Unsuccessful, find, succeeded
from campaign.harness.installation import Installation
from campaign.harness.patterns import HOME
from campaign.harness.visitor import Visitor

PARTY = f"{HOME}party/"
NEW_CHARACTER = f"{PARTY}new/"
# The headers of a write whose outcome is told in a message, and the status that it then gets.
WAYS_TO_SEND = [
    pytest.param({"HX_Request": "true"}, 200, id="toast"),
    pytest.param({}, 302, id="redirect"),
]


@pytest.fixture(scope="module")
def signed_in_gm(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("data"))
    installation.output("demo", "--weeks=0")
    with installation.serving():
        yield installation.sign_in("demo-gm")


@pytest.fixture
def gm(signed_in_gm):
    """With no message left waiting by another test."""
    return Visitor(signed_in_gm.port, dict(signed_in_gm.cookies))


def assert_refused(answer, status, cause):
    assert answer.status == status
    with pytest.raises(Unsuccessful, match=cause):
        succeeded(answer)


@pytest.mark.parametrize(("headers", "status"), WAYS_TO_SEND)
def test_a_write_that_is_done_succeeds(gm, headers, status):
    answer = gm.send(NEW_CHARACTER, {"name": "Wren"}, **headers)
    assert succeeded(answer).status == status


def test_a_form_with_an_error_is_refused(gm):
    assert_refused(gm.htmx(NEW_CHARACTER, {"name": ""}), 422, "required")


@pytest.mark.parametrize(("headers", "status"), WAYS_TO_SEND)
def test_a_write_that_a_service_turns_down_is_refused(gm, headers, status):
    encounter = gm.send(f"{HOME}encounters/new/", {"name": "Empty"}).location
    assert_refused(gm.send(f"{encounter}next/", {}, **headers), status, "Nobody can take a turn")


@pytest.mark.parametrize(("headers", "status"), WAYS_TO_SEND)
def test_a_press_that_is_sent_twice_is_refused(gm, headers, status):
    same_press = headers | {"X_Press": uuid4().hex}
    succeeded(gm.send(NEW_CHARACTER, {"name": "Wren"}, **same_press))
    again = gm.send(NEW_CHARACTER, {"name": "Wren"}, **same_press)
    assert_refused(again, status, "That was sent twice")


def test_a_refusal_that_waits_behind_an_htmx_redirect_is_found(gm):
    encounter = gm.send(f"{HOME}encounters/new/", {"name": "Empty"}).location
    url = f"{encounter}next/"
    # A form that is a page of its own has no toasts to swap, so htmx is sent to another page.
    answer = gm.htmx(url, {}, HX_Current_URL=f"http://127.0.0.1:{gm.port}{url}")
    assert answer.text == ""
    assert_refused(answer, 200, "Nobody can take a turn")


def test_a_wrong_password_is_refused(gm):
    stranger = Visitor(gm.port)
    stranger.send("/sign-in/")
    answer = stranger.send("/sign-in/", {"username": "demo-gm", "password": "wrong"})
    with pytest.raises(Unsuccessful, match="password"):
        succeeded(answer)


def test_a_visitor_who_is_sent_to_sign_in_is_refused(gm):
    assert_refused(Visitor(gm.port).send(HOME), 302, "not signed in")


def test_a_missing_page_is_a_failure(gm):
    assert_refused(gm.send("/c/no-such/"), 404, "Status 404")


def test_a_press_on_a_live_page_is_answered_with_its_redraw(gm):
    answer = succeeded(gm.press(NEW_CHARACTER, {"name": "Latecomer"}, on=PARTY))
    assert "Latecomer" in find(r'id="live-party"(.*)', answer)
