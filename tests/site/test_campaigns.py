from campaign.core.models import Campaign
from tests.table import words

OWN = {"months": "Thaw 30\nHarvest 20", "week_length": 10, "month_length": 30}


def test_a_campaign_starts_on_the_gms_date_in_their_calendar(table):
    for _ in range(2):
        table.client.post(
            "/new/", OWN | {"name": "Salt Road", "preset": "d20", "today": "harvest 14, 412"}
        )
    first, second = Campaign.objects.filter(name="Salt Road").order_by("slug")
    assert (first.slug, second.slug) == ("salt-road", "salt-road-2")
    assert first.calendar.format(7) == "1 Thaw 413"


def test_a_date_outside_the_calendar_is_refused(table):
    page = table.client.post("/new/", OWN | {"name": "X", "preset": "d20", "today": "21 Harvest"})
    assert "Harvest has no day 21" in words(page)


def test_a_new_calendar_renames_the_days_without_moving_them(table):
    table.advance(12)
    table.post("calendar", name="Renamed", today="3 Harvest 9", **OWN)
    assert (table.campaign.day, table.campaign.today) == (12, "3 Harvest 9")


def test_the_gm_names_the_one_coin(table):
    table.post("coins", coins="coin", coin_name="ryo", trained_wage="4 ryo", untrained_wage="2")
    assert table.campaign.format_money(1200) == "1,200 ryo"


def test_the_sample_opens_from_the_page(table):
    home = table.client.post("/sample/", {"preset": "d20"}, follow=True)
    assert "14 Harvest 412" in words(home)
    assert "Owed 7 gp · 2 paydays missed" in words(home)
