"""Where the `demo` campaign is, and what its pages hold for the next request to send."""

HOME = "/c/demo/"
KEY = r"[0-9a-f-]{36}"

DIGEST = r'data-digest="(\w+)"'
PLAN = r'name="plan" value="(\w+)"'
POLLED_ADDRESS = r'id="poller" hx-get="([^"]+)"'
TICK_BOX = rf'data-tick="({KEY})"'
UNDO = rf"({HOME}journal/{KEY}/undo/)"
