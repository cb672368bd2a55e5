"""A campaign's rules for fights, in words."""

from ..models import FightRules
from ..rules.games import Game


def usual_death(game: Game) -> str:
    if game.has_abilities:
        return "as far below 0 as their Toughness and Willpower Bonuses"
    return _death(FightRules(), game.death_depth)


def rules_in_words(rules: FightRules, game: Game) -> str:
    is_usual = rules.dead_at is None and not rules.gm_rules_death
    death = (
        usual_death(game) if is_usual and game.has_abilities else _death(rules, game.death_depth)
    )
    said = [
        f"Initiative: {rules.get_initiative_display().lower()}.",
        f"Down {rules.get_down_at_display().lower()}, and dead {death}.",
    ]
    if rules.nameless_die:
        said.append("Nameless foes die at 0.")
    if rules.generous_attacks:
        said.append("One more attack against a horde.")
    return " ".join(said)


def _death(rules: FightRules, death_depth: int | None) -> str:
    dead_at = rules.dying(death_depth).dead_at
    return "only when the GM says" if dead_at is None else f"at {dead_at}".replace("-", "−")
