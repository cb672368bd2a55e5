from playwright.sync_api import expect

from .steps import click, fits_the_screen

SHEET = "Who;Lord;Pay;Eyes\nZoé Marchand;Isolde;5;grey\n;Isolde;2;\n"


def test_import_a_spreadsheet_on_a_phone_and_undo_it(demo):
    page = demo(width=360)
    page.goto("/c/demo/npcs/import/")
    file = {"name": "help.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    page.get_by_label("Or choose files").set_input_files(file)
    expect(page.get_by_text("column 1 gives the names")).to_be_visible()
    page.get_by_text("Change how its columns are read").click()
    page.get_by_label("Lord").select_option(label="Employer")
    expect(page.get_by_role("heading", name="2 cannot be imported")).to_be_visible()
    expect(page.get_by_label("Lord")).to_be_visible()
    page.get_by_label("A bare number is in").select_option("sp")
    page.get_by_label("A wage with no period is for").select_option("day")
    expect(page.get_by_text("Serves Isolde, for 5 sp a day")).to_be_visible()
    assert fits_the_screen(page)
    click(page, "Import 1 NPC")
    page.wait_for_url("**/retinue/")
    expect(page.get_by_role("link", name="Zoé Marchand")).to_be_visible()
    click(page, "Undo")
    expect(page.get_by_role("link", name="Zoé Marchand")).to_be_hidden()


def test_paste_a_stat_block_then_move_the_campaign(demo, tmp_path):
    page = demo()
    page.goto("/c/demo/npcs/import/")
    page.get_by_label("Paste here").fill("Marsh Warden: AC 7 [12], HD 1 (3hp), ML 7")
    click(page, "Import 1 NPC")
    page.wait_for_url("**/npcs/")

    page.goto("/c/demo/settings/")
    with page.expect_download() as download:
        click(page, "Whole campaign")
    download.value.save_as(tmp_path / "campaign.json")
    page.goto("/")
    click(page, "Import a campaign")
    page.get_by_label("The exported file").set_input_files(tmp_path / "campaign.json")
    click(page.locator("dialog"), "Import")
    page.wait_for_url("**/c/demo-2/")
    click(page, "Journal")
    expect(page.get_by_text("Imported 1 NPC: Marsh Warden.")).to_be_visible()
