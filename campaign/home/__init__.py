"""The list of campaigns, a campaign's home page and its party page."""
