"""How the player's choices take effect: at once, or with the next game."""

from dataclasses import replace

from tictactoe.match import names, recording, turns
from tictactoe.match.actions import NameGiven, World
from tictactoe.match.effects import Orders, ReadGames, Step
from tictactoe.match.ladder import Rung
from tictactoe.match.match_state import Match, Question
from tictactoe.match.names import COMPUTER
from tictactoe.match.records import Rows, tally
from tictactoe.match.settings import CHOICES, PUZZLE, Settings

FOR_A_GAME = ("Mode", "Level", "Starter", "Size")
"""The controls whose choices apply when a game starts."""
FOR_A_PUZZLE = ("Mode", "Size")


def adopt(match: Match, new: Settings, world: World) -> Step:
    """Change the settings. Until a person has moved, a choice for a game restarts the game."""
    old, game = match.settings, match.game
    if (new.mark1, new.mark2) != (old.mark1, old.mark2):
        game = replace(game, marks=())
    match = replace(match, settings=new, game=game)
    if new.name1 != old.name1:
        match = match.with_status(f"Welcome, {match.name(1)}.")
    if new.name2 != old.name2 and not game.level:
        match = match.with_status(f"Welcome, {match.name(2)}.")

    controls = FOR_A_PUZZLE if game.win_in else FOR_A_GAME
    changed = [control for control in controls if new.caption(control) != old.caption(control)]
    if not changed:
        return Step(match)
    if not game.has_begun:
        keeps_starter = "Starter" not in changed and not game.win_in
        return turns.new_game(match, world, game.first if keeps_starter else None)
    # A puzzle, a practice game and the very first game were not started by that box.
    match = replace(match, game=replace(game, starter=game.starter or old.starter))
    if not match.next_game:
        return Step(match.with_status("The next game will have the same settings as this one."))
    return Step(match.with_status(f"{match.next_game}. Choose {game.restart_caption} to start it."))


def enter(match: Match, players: tuple[str, ...], world: World) -> Step:
    """Answer OK on Welcome: list the pupils' players, and continue or start a game."""
    settings, game = match.settings, match.game
    if settings.level not in (*CHOICES["Level"], *players):  # That player's file has gone.
        settings = replace(settings, level=Settings().level)
    match = replace(match, players=players, settings=settings)
    if (game.has_begun or game.set_up or game.opening) and not game.is_over:
        return Step(match.with_status("Your game continues where you left it."))
    return turns.new_game(match, world)


def climb(match: Match, rung: Rung | None, world: World) -> Step:
    """Start a game against that level of the ladder."""
    if not rung:
        advice = "Beat this level without help first, or choose a level in the Level box."
        return Step(match.with_status(advice))
    settings = replace(match.settings, mode=COMPUTER, level=rung.level, size=rung.board)
    step = turns.new_game(replace(match, settings=settings), world)
    return step._replace(orders=step.orders._replace(open="Play"))


def switch_puzzles(match: Match, world: World) -> Step:
    """Start a puzzle now. From a puzzle, go back to playing the computer."""
    settings = replace(match.settings, mode=COMPUTER if match.game.win_in else PUZZLE)
    return turns.new_game(replace(match, settings=settings), world)


def check_new_names(before: Match, after: Match) -> list[ReadGames]:
    """Return the effect that looks for a player's games, if they have replaced the default name."""
    for player in (1, 2):
        default = names.key(names.default(player))
        old, new = (names.key(match.settings.name(player)) for match in (before, after))
        if old == default and new != default and player not in after.asked:
            return [ReadGames(NameGiven(player))]
    return []


def ask_about_games(match: Match, player: int, rows: Rows) -> Step:
    """Ask whether the games under the default name belong to the newly named player."""
    default, name = names.default(player), match.settings.name(player)
    if not (count := tally([*rows.values(), *match.waiting], default).played):
        return Step(match)
    games, them = ("1 game is", "it") if count == 1 else (f"{count} games are", "them")
    question = f"{games} recorded for {default}. Did you play {them}, {name}?"
    match = replace(match, asked=(*match.asked, player), question=Question.OWN_GAMES)
    return Step(match, Orders(say=f"{question} Yes adds {them} to your record.", ask=True))


def claim_games(match: Match) -> Step:
    """Give the games under the default name to the player who was asked last."""
    player = match.asked[-1]
    return recording.rename_player(match, names.default(player), match.settings.name(player))
