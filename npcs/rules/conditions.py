"""The conditions that a rule reads. A GM may name others, which are only remembered."""

SHAKEN, ISOLATED = "Shaken", "Isolated"
FRIGHTENED, TERRIFIED, LEADERLESS = "Frightened", "Terrified", "Leaderless"
CONDITIONS = (SHAKEN, ISOLATED, FRIGHTENED, TERRIFIED, LEADERLESS)
