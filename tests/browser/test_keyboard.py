"""The main job by keyboard alone, on a slow network, and safe once the server has stopped."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campaign.harness.installation import Installation

from .steps import slow_down

PASSWORD = "a salt road to nowhere"


class Keys:
    def __init__(self, page):
        self.page, self.press = page, page.keyboard.press

    def tab_to(self, target):
        expect(target).to_be_visible()
        for _ in range(120):
            if target.evaluate("each => each === document.activeElement"):
                return
            self.press("Tab")
        pytest.fail(f"Tab never reaches {target}.")

    def choose(self, name):
        place = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        named = {"name": name, "exact": True}
        self.tab_to(
            place.get_by_role("link", **named).or_(place.get_by_role("button", **named)).first
        )
        self.press("Enter")

    def type(self, label, text):
        self.tab_to(self.page.get_by_label(label, exact=True))
        self.press("Control+a")
        self.page.keyboard.type(text)

    def pick(self, group, steps):
        """Arrow along a row of pills."""
        self.tab_to(self.page.get_by_role("group", name=group).locator(":checked"))
        for _ in range(steps):
            self.press("ArrowRight")


def test_from_an_empty_folder_to_the_days_backup_restored_elsewhere(
    installation, new_page, tmp_path
):
    gm = new_page()
    keys, result = Keys(gm), gm.locator(".result .big")
    slow_down(gm)
    with installation.serving() as server:
        server.stdout.readline()
        gm.goto(urlsplit(server.stdout.readline().split()[-1]).path)
        keys.type("Username", "morgan")
        keys.type("Password", f"{PASSWORD}\n")
        keys.choose("Start a campaign")
        keys.type("Name", "The Long Road")
        keys.type("Today’s date in the game", "3 March 1312\n")
        keys.choose("Add a character")
        keys.type("Name", "Isolde")
        keys.type("Diplomacy", "9\n")
        keys.choose("Hire someone")
        keys.type("Name", "Oda")
        keys.type("Wage", "5 sp a day\n")

        keys.choose("Record treatment")
        keys.type("In a few words", "a warm cloak\n")
        expect(gm.locator("#live-standing")).to_contain_text("Respect save +8")  # pay −1, and −1
        expect(gm.locator(".forecast")).to_contain_text("Respect save+8")

        keys.pick("Task", 2)
        keys.pick("Danger", 2)
        keys.choose("Enter real dice")
        keys.type("Isolde’s d20", "1")
        keys.type("Oda’s d20", "20\n")
        expect(result).to_have_text("Turns hostile")
        expect(gm.locator(".result")).to_contain_text("= 41")  # 20 + 8, Hard +8, Deadly +5

        keys.choose("Morale")
        keys.choose("Enter real dice")
        keys.tab_to(gm.get_by_label("Oda’s d12").first)
        for key in ("1", "2", "Tab", "1", "1", "Enter"):
            keys.press(key)
        expect(result).to_have_text("Holds")  # 23 + 2 against 16, one short of a critical

        keys.choose("Week")
        keys.choose("Resolve week 1")
        expect(gm.locator("main h1")).to_have_text("10 March 1312")

    if installation.environment["DATABASE_URL"]:
        return  # PostgreSQL is backed up by its own tools
    [backup] = (installation.folder / "backups").glob("daily-*")
    elsewhere = Installation(tmp_path / "elsewhere")
    assert "Restored 1 campaign" in elsewhere.output("restore", backup)
    assert "Everything agrees" in elsewhere.output("verify")
    with elsewhere.serving():
        journal = elsewhere.sign_in("morgan").send("/c/the-long-road/journal/").text
    for line in (
        "Oda was hired",
        "a warm cloak",
        "turns hostile",
        "Oda holds",
        "came to 3 gp 5 sp",
    ):
        assert line in journal
