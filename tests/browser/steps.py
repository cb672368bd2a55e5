from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def click(place, name, *, exact=True):
    """The link or button with this name."""
    options = {"name": name, "exact": exact}
    place.get_by_role("link", **options).or_(place.get_by_role("button", **options)).first.click()


def fill_in(page, button, **fields):
    """Fill the dialog's form by the names of its fields, send it, and wait for it to close."""
    dialog = page.locator("dialog")
    for name, value in fields.items():
        field = dialog.locator(f"[name={name}]")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
    click(dialog, button)
    expect(dialog).to_be_hidden()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def slow_down(page, latency=150):
    """As on a phone, in milliseconds for each request."""
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions | {"latency": latency})
