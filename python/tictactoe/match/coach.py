"""Hint, Values and Tree. Asking for any of them during a game marks the game as helped."""

from dataclasses import replace
from random import Random

from tictactoe.game import levels
from tictactoe.game.engine import analyse
from tictactoe.match import tree
from tictactoe.match.actions import Search
from tictactoe.match.effects import Step
from tictactoe.match.event import Event
from tictactoe.match.match_state import Label, Match
from tictactoe.match.turns import GAME_OVER

VALUES_ON = "Values are on: each free square shows how the game ends if both then play their best."
ESTIMATES = "Values are on. ≈ marks an estimate for the side to move, from -1 (lost) to +1 (won)."


def ask_for_hint(match: Match) -> Step:
    if match.game.is_over:
        return Step(match.with_status(GAME_OVER))
    return Step(match.with_help()).also(Search.HINT)


def find_hint(match: Match, rng: Random) -> Match:
    square, reason = levels.hint(match.game.position, rng)
    return replace(match, hint=square, status=f"Hint: {reason}")


def after_switching_values(match: Match) -> Match:
    if match.is_on(Event.VALUES):
        return match.with_help().with_status(VALUES_ON)
    return replace(match, labels=()).with_status("Values are off.")


def find_values(match: Match) -> Match:
    """Label the moves. If Values has just been switched on, explain any estimates among them."""
    if match.game.has_begun or match.game.win_in:  # Before a first move, Values may be left over.
        match = match.with_help()
    values = analyse(match.game.position).items()
    labels = tuple(Label(square, v.label, v.result, float(v.score)) for square, v in values)
    if match.status == VALUES_ON and any(label.result == "estimate" for label in labels):
        match = match.with_status(ESTIMATES)
    return replace(match, labels=labels)


def ask_for_tree(match: Match, path: tuple[int, ...]) -> Step:
    """Ask for the tree at the end of that path. The tree of a review is not help."""
    match = match if match.review else match.with_help()
    return Step(replace(match, tree_path=path)).also(Search.TREE)


def grow_tree(match: Match) -> Match:
    later = match.review.game.moves[match.review.step :] if match.review else ()
    grown = tree.grow(match.shown, match.tree_path, match.is_on(Event.PRUNE), later)
    return replace(match, tree=grown)
