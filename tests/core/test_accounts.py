import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.core.models import Character, Link, Membership, User
from campaign.core.services.links import issue_setup_link, issue_sign_in_link
from tests.factories import MemberFactory, UserFactory
from tests.table import signed_in, words

pytestmark = pytest.mark.django_db
ROBIN = {"username": "robin", "password": "a salt road to nowhere"}


def invite(table, **fields):
    page = table.post("invite", **{"role": "player"} | fields)
    return re.search(r'value="http://testserver([^"]+)"', page.text)[1]


def test_the_setup_link_makes_one_account_and_is_not_offered_again():
    link, another = issue_setup_link(), issue_setup_link()
    assert Client().post(link, ROBIN).status_code == 302
    for spent in (link, another):
        assert Client().post(spent, ROBIN | {"username": "mallory"}).status_code == 404
    assert [user.username for user in User.objects.all()] == ["robin"]
    assert issue_setup_link() is None


def test_a_weak_password_is_refused_without_spending_the_link():
    link = issue_setup_link()
    assert "too common" in words(Client().post(link, ROBIN | {"password": "password"}))
    assert Client().post(link, ROBIN).status_code == 302


def test_an_invitation_survives_previews_and_then_works_once(table):
    link = invite(table, character=table.character().pk)
    assert Client().get(link).status_code == 200
    assert "already in" in words(table.client.post(link))
    Client().post(link, ROBIN)
    assert Character.objects.get().played_by.user.username == "robin"
    assert Membership.objects.get(user__username="robin").role == "player"
    assert Client().get(link).status_code == 404


def test_someone_with_an_account_joins_with_it(table):
    user = UserFactory()
    signed_in(user).post(invite(table, role="gm"))
    assert user.memberships.get().is_gm


def test_an_invitation_expires_and_can_be_withdrawn(table):
    expired = invite(table)
    Link.objects.update(expires=timezone.now() - timedelta(seconds=1))
    withdrawn = invite(table)
    table.post("revoke", Link.objects.latest("expires").pk)
    assert [Client().post(link, ROBIN).status_code for link in (expired, withdrawn)] == [404, 404]


def test_a_link_serves_its_own_purpose_only(table):
    token = invite(table).split("/")[2]
    assert Client().post(f"/enter/{token}/").status_code == 404


def test_a_sign_in_link_can_replace_a_lost_password():
    user = UserFactory()
    withdrawn, link = issue_sign_in_link(user), issue_sign_in_link(user)
    assert Client().post(withdrawn).status_code == 404
    Client().post(link, {"password": ROBIN["password"]})
    assert User.objects.get().check_password(ROBIN["password"])
    assert Client().post(link).status_code == 404


def test_names_ignore_case(table):
    UserFactory(username="robin")
    signing_in = Client().post("/sign-in/", {"username": "Robin", "password": "correct horse"})
    assert signing_in.status_code == 302
    assert "taken" in words(Client().post(invite(table), ROBIN | {"username": "ROBIN"}))


def test_guessing_locks_out_the_guesser_and_not_the_owner():
    UserFactory(username="robin")
    right = {"username": "robin", "password": "correct horse"}
    for name in ("robin", "Robin", "ROBIN", "rOBIN") * 2:
        Client().post("/sign-in/", {"username": name, "password": "no"}, REMOTE_ADDR="127.0.0.9")
    assert Client().post("/sign-in/", right, REMOTE_ADDR="127.0.0.9").status_code == 429
    assert Client().post("/sign-in/", right).status_code == 302


@pytest.mark.parametrize(("behind_proxy", "owners_status"), [(True, 302), (False, 429)])
def test_forwarded_addresses_count_only_behind_a_proxy(settings, behind_proxy, owners_status):
    def sign_in(password, forwarded):
        sent = {"username": "robin", "password": password}
        return Client().post("/sign-in/", sent, headers={"X-Forwarded-For": forwarded}).status_code

    settings.BEHIND_PROXY = behind_proxy
    UserFactory(username="robin")
    for claimed in range(8):
        sign_in("no", f"127.0.1.{claimed}, 127.0.0.9")
    assert sign_in("correct horse", "127.0.0.9") == 429
    assert sign_in("correct horse", "127.0.0.5") == owners_status


def test_a_campaign_never_loses_its_last_gm(table):
    response = table.post("remove-member", table.campaign.memberships.get().pk)
    assert "needs a GM" in words(response)
    assert table.campaign.memberships.count() == 1


def test_a_removed_gms_invitations_go_with_them(table):
    link = invite(table, role="gm")
    other = MemberFactory(campaign=table.campaign, role="gm")
    signed_in(other.user).post(table.url("remove-member", table.gm.memberships.get().pk))
    assert table.client.post(link).status_code == 404
