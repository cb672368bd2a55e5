"""Search, portraits and printed retinues: the pages that join an NPC to their service."""
