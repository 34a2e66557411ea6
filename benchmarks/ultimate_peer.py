"""Runs OpenSpiel's Ultimate in its own environment. Each request and answer is a line of JSON."""

import json
import sys
from random import Random
from time import perf_counter

import pyspiel

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
EXPLORATION = 1.2
"""A copy of the peer, with 2,500 simulations, played best between about 0.95 and 1.5."""
MEGABYTES = 1000


class Game:
    """OpenSpiel's state, in our squares. There a free choice is two actions: board, then place."""

    def __init__(self, moves: list[int]) -> None:
        self.state, self.board = GAME.new_initial_state(), None
        for square in moves:
            self.play(square)

    def play(self, square: int) -> None:
        row, column = divmod(square, 9)
        if self.is_free_choice():
            self.state.apply_action(row // 3 * 3 + column // 3)
        self.board = row % 3 * 3 + column % 3
        self.state.apply_action(self.board)

    def is_free_choice(self) -> bool:
        """Return whether the next action picks a board, which leaves the same player to move."""
        after = self.state.child(self.state.legal_actions()[0])
        return after.current_player() == self.state.current_player()

    def free(self) -> list[int]:
        if self.state.is_terminal():
            return []
        states = {self.board: self.state}
        if self.is_free_choice():
            states = {board: self.state.child(board) for board in self.state.legal_actions()}
        return sorted(_square(b, p) for b, state in states.items() for p in state.legal_actions())


def random_game(seed: int) -> dict:
    """Play a game. Return its moves, the free squares of every position, and X's result."""
    game, rng, moves, frees = Game([]), Random(seed), [], []
    while free := game.free():
        frees.append(free)
        moves.append(rng.choice(free))
        game.play(moves[-1])
    return {"moves": moves, "frees": [*frees, []], "result": game.state.returns()[0]}


def move(moves: list[int], simulations: int, seed: int) -> int:
    """Return OpenSpiel's move. Each of a free choice's two actions gets all the simulations."""
    game, bot = Game(moves), _bot(simulations, seed)
    if game.is_free_choice():
        game.board = bot.step(game.state)
        game.state.apply_action(game.board)
    return _square(game.board, bot.step(game.state))


def seconds(simulations: int) -> float:
    bot, started = _bot(simulations, 1), perf_counter()
    bot.step(GAME.new_initial_state())
    return perf_counter() - started


def _bot(simulations: int, seed: int) -> pyspiel.MCTSBot:
    rollouts, solves = pyspiel.RandomRolloutEvaluator(1, seed), True
    return pyspiel.MCTSBot(GAME, rollouts, EXPLORATION, simulations, MEGABYTES, solves, seed, False)


def _square(board: int, place: int) -> int:
    return (board // 3 * 3 + place // 3) * 9 + board % 3 * 3 + place % 3


if __name__ == "__main__":
    answers = {answer.__name__: answer for answer in (random_game, move, seconds)}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(answers[name](*arguments)), flush=True)
