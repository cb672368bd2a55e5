"""Looking into an actor's JSON, where any value may be missing or of an unexpected type."""

import re
from html import unescape

from ..plain import printable


class Node:
    def __init__(self, value: object) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __contains__(self, path: str) -> bool:
        parent, _, key = path.rpartition(".")
        value = self[parent].value if parent else self.value
        return isinstance(value, dict) and key in value

    @property
    def payload(self) -> "Node":
        return self["system" if isinstance(self["system"].value, dict) else "data"]

    @property
    def text(self) -> str:
        value = self["value"].value if isinstance(self.value, dict) else self.value
        return printable(str(value)).strip() if type(value) in (str, int, float) else ""

    @property
    def number(self) -> int | None:
        found = re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0)?", self.text)
        return int(found[1]) if found else None

    @property
    def prose(self) -> str:
        """Its HTML as plain text."""
        html = re.sub(r"(?is)<(script|style)\b.*?(?:</\1>|$)", "", " ".join(self.text.split()))
        html = re.sub(r"(?i)</(?:p|div|li|tr|h\d)>|<[bh]r ?/?>", "\n", html)
        text = unescape(re.sub(r"<[a-zA-Z/!][^<>]*>", "", re.sub(r"(?i)</t[dh]>", " ", html)))
        text = re.sub(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}", r"\1", printable(text))
        return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))

    def items(self, *kinds: str) -> list["Node"]:
        listed = self["items"].value
        nodes = map(Node, listed if isinstance(listed, list) else [])
        return [node for node in nodes if node["type"].text in kinds]

    def names(self, *kinds: str) -> str:
        return ", ".join(dict.fromkeys(item["name"].text for item in self.items(*kinds)))

    def worn(self, kind: str) -> list["Node"]:
        return [item.payload for item in self.items(kind) if item.payload["equipped"].value]
