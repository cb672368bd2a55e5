"""The accounts, members and campaigns in a database file, and how two files differ in them."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from campaign.core.models import Campaign, Role
from campaign.core.rules.words import counted

# Plain SQL, and only columns that every release has: a backup may be older than the models.
ACCOUNTS = "SELECT id, username, password FROM core_user ORDER BY username"
ROLES = "SELECT campaign_id, user_id, role FROM core_membership"
CAMPAIGNS = """
    SELECT id, name, slug, revision, day, months, week_length, month_length, start_date
    FROM core_campaign ORDER BY slug
"""


class Account(NamedTuple):
    username: str
    password_hash: str


@dataclass(frozen=True)
class Contents:
    accounts: dict[str, Account]
    campaigns: dict[str, Campaign]
    roles: dict[tuple[str, str], str]  # by the keys of the campaign and the account

    @classmethod
    def read(cls, database: sqlite3.Connection) -> Self:
        database.row_factory = sqlite3.Row
        return cls(
            {key: Account(name, password) for key, name, password in database.execute(ACCOUNTS)},
            {row["id"]: Campaign(**row) for row in database.execute(CAMPAIGNS)},
            {(campaign, user): role for campaign, user, role in database.execute(ROLES)},
        )

    @property
    def is_empty(self) -> bool:
        return not (self.accounts or self.campaigns)

    def has_play_missing_from(self, other: "Contents") -> bool:
        """A campaign is never deleted, and even an undo raises its revision."""
        return any(
            key not in other.campaigns or other.campaigns[key].revision < campaign.revision
            for key, campaign in self.campaigns.items()
        )


def differences(before: Contents, after: Contents) -> Iterator[str]:
    """What putting one database in the place of another has changed, in sentences."""
    for key, campaign in (before.campaigns | after.campaigns).items():
        title = f"{campaign} ({campaign.slug})"
        if key in after.campaigns:
            yield f"{title} {_date(before.campaigns.get(key), campaign)}."
            yield from (f"  {line}" for line in _members(before, after, key))
        else:
            yield f"{title} is not in the backup, so it is gone."
    yield from _accounts(before, after)


def _date(old: Campaign | None, new: Campaign) -> str:
    if old is None:
        return f"is back, at {new.today}"
    date = f"is at {new.today}"
    if old.today != new.today:
        return f"{date}, and was at {old.today}"
    if old.revision > new.revision:
        lost = counted(old.revision - new.revision, "journal entry", "journal entries")
        return f"{date} as before, less {lost}"
    return f"{date} as before"


def _members(before: Contents, after: Contents, campaign: str) -> Iterator[str]:
    for key, account in (before.accounts | after.accounts).items():
        old, new = before.roles.get((campaign, key)), after.roles.get((campaign, key))
        if new and new != old:
            yield f"{account.username} is a member again: {Role(new).label}."
        elif old and not new:
            yield f"{account.username} is no longer a member."


def _accounts(before: Contents, after: Contents) -> Iterator[str]:
    for key, account in (before.accounts | after.accounts).items():
        if key not in after.accounts:
            yield f"The account {account.username} is gone."
        elif key not in before.accounts:
            yield f"The account {account.username} is back."
        elif account.password_hash != before.accounts[key].password_hash:
            yield f"The password of {account.username} is back to what it was then."
