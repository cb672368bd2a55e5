"""A form left open in a browser's tab, to be sent later with whatever it holds."""

import re
from html import unescape

from campaign.harness.forms import untouched

HTMX = {"HX-Request": "true"}


def words(response):
    """A page's text, without its markup."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Tab:
    def __init__(self, client, url, posts_to=""):
        self.client, self.url = client, posts_to or url
        self.show(client.get(url, headers=HTMX))

    def show(self, response):
        self.response, self.words = response, words(response)
        self.fields = untouched(response.text, self.url)

    def type(self, **values):
        """As a browser does, it redraws any preview."""
        self.fields |= {name: v if isinstance(v, list) else [str(v)] for name, v in values.items()}
        if 'id="preview"' in self.response.text:
            drawn = self.client.post(self.url, self.fields, headers=HTMX | {"HX-Target": "preview"})
            self.words = words(drawn)
            self.fields["previewed"] = re.findall(r'name="previewed" value="(.*?)"', drawn.text)
        return self

    def send(self, **last_moment):
        """Whether it went through. What is typed at the last moment gets no preview."""
        response = self.client.post(self.url, self.fields | last_moment, headers=HTMX)
        self.show(response)
        return response.status_code == 200

    def press(self, label):
        """A check's tab or follow-up, which brings another check."""
        buttons = re.findall(r'<button[^>]* hx-post="([^"]+)"[^>]*>([^<]+)<', self.response.text)
        url = unescape(next(url for url, text in buttons if text == label))
        hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.response.text)
        response = self.client.post(url, self.fields or dict(hidden), headers=HTMX)
        self.url = re.search(r'<form[^>]* hx-post="([^"]+)"', response.text)[1]
        self.show(response)
        return self

    def __getitem__(self, name):
        return self.fields.get(name, [""])[0]
