"""How the player's choices take effect: at once, on OK, or with the next game."""

from dataclasses import replace

from tictactoe.game.base import SIDES
from tictactoe.match import turns
from tictactoe.match.effects import Step
from tictactoe.match.match_state import Match
from tictactoe.match.settings import CHOICES, Settings
from tictactoe.match.world import World

NEXT_GAME = ("Mode", "Level", "Starter", "Size")


def adopt(match: Match, new: Settings, world: World) -> Step:
    old, game = match.settings, match.game
    match = replace(match, settings=new)
    if new.mark1 != old.mark1 and new.mark1 in SIDES:
        match = replace(match, side=new.mark1)
    if new.name1 != old.name1:
        match = match.telling(f"Welcome, {match.name(1)}.")
    if new.name2 != old.name2 and not game.level:
        match = match.telling(f"Welcome, {match.name(2)}.")
    changed = [control for control in NEXT_GAME if new.caption(control) != old.caption(control)]
    if game.win_in and not {"Mode", "Size"} & set(changed):
        changed = []  # A puzzle has no level and no starter.
    if not changed:
        return Step(match)
    if game.has_begun:
        choice = new.caption(changed[-1])
        return Step(match.telling(f"Your choice, {choice}, waits for {game.restart_caption}."))
    keeps_starter = "Starter" not in changed and not game.win_in
    return turns.start(match, world, game.first if keeps_starter else None)


def enter(match: Match, players: tuple[str, ...], world: World) -> Step:
    """Answer OK on Welcome: list the pupils' players, give out the marks, and play."""
    settings, game = match.settings, match.game
    if settings.level not in (*CHOICES["Level"], *players):  # Its file has gone.
        settings = replace(settings, level=Settings().level)
    if settings.side != match.side:
        settings = replace(
            settings, mark1=settings.side, mark2="O" if settings.side == "X" else "X"
        )
    match = replace(match, players=players, settings=settings, side=settings.side)
    if (game.has_begun or game.win_in) and not game.is_over:
        return Step(match.telling("Your game goes on where it stopped."))
    return turns.start(match, world)
