"""From the state, the controls and an event to the next state."""

from dataclasses import replace
from datetime import datetime
from random import Random

from tictactoe.match import turns
from tictactoe.match.actions import NO, YES, Event
from tictactoe.match.match_state import Match, Orders
from tictactoe.match.settings import SIDES, Settings, accept

NEXT_GAME = ("Mode", "Level", "Starter", "Size")
QUIT_QUESTION = "Close Tic-Tac-Toe? Yes saves and closes. No starts a new game."


def update(
    match: Match, picked: Settings, event: Event, argument: int, rng: Random, now: datetime
) -> Match:
    """`argument` is the square for a click, and the answer for a question."""
    settings, refusal = accept(match.settings, picked)
    size, match = match.game.size, _adopt(match, settings, rng)
    if event == Event.CLICK and match.game.size != size:  # It was aimed at the board before.
        event = Event.LOOK
    match = _act(match, event, argument, rng, now)
    if refusal and event != Event.LOOK:
        return match.telling(f"{refusal} {match.status}")
    return match.telling(refusal or match.status)


def _act(state: Match, event: Event, argument: int, rng: Random, now: datetime) -> Match:
    match event:
        case Event.CLICK:
            return turns.click(state, argument, rng, now)
        case Event.OK:
            return _enter(state, rng)
        case Event.NEW_GAME:
            return turns.start(state, rng)
        case Event.UNDO:
            return turns.undo(state)
        case Event.HINT:
            return turns.hint(state, rng)
        case Event.VALUES:
            on = "Values are on: each free square shows where it leads with best play."
            return replace(state, values=not state.values).telling(
                "Values are off." if state.values else on
            )
        case Event.QUIT if argument == YES:
            return state.ordering(Orders(save=True, close=True))
        case Event.QUIT if argument == NO:
            return turns.start(state, rng)
        case Event.QUIT:
            return state.ordering(Orders(say=QUIT_QUESTION, ask=Event.QUIT))
    return state


def _adopt(match: Match, new: Settings, rng: Random) -> Match:
    """Let changed settings take effect: at once, or with the next game."""
    old = match.settings
    match = replace(match, settings=new)
    if new.mark1 != old.mark1 and new.mark1 in SIDES:
        match = replace(match, side=new.mark1)
    if new.name1 != old.name1:
        match = replace(match, tally=None).telling(f"Welcome, {match.name(1)}.")
    if new.name2 != old.name2 and not match.game.level:
        match = match.telling(f"Welcome, {match.name(2)}.")
    changed = [control for control in NEXT_GAME if new.caption(control) != old.caption(control)]
    if not changed:
        return match
    if match.game.plies(by_computer=False):
        return match.telling(f"Your choice, {new.caption(changed[-1])}, waits for New game.")
    return turns.start(match, rng, None if "Starter" in changed else match.game.first)


def _enter(match: Match, rng: Random) -> Match:
    """OK on Welcome."""
    side = match.settings.side
    if side != match.side:
        other = SIDES[1 - SIDES.index(side)]
        match = replace(match, side=side, settings=replace(match.settings, mark1=side, mark2=other))
    if match.game.plies(by_computer=False) and not match.game.position.outcome():
        return match.telling("Your game goes on where it stopped.")
    return turns.start(match, rng)
