"""Plays a tournament in which every pair of players meets, and they take turns to start.

A file may remember things from move to move. So that a seed gives the same games on any number of
cores, each process plays its games one at a time, in an order that is fixed beforehand.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import combinations
from math import ceil
from random import Random
from typing import NamedTuple

from tictactoe.classroom import cores
from tictactoe.game.rules import Rules
from tictactoe.match import standings
from tictactoe.players import limits
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.messages import Question
from tictactoe.players.process import CannotLoad, PlayerProcess

MOST_GAMES = 1_000_000
FEWEST_PROCESSES = 16
"""In a small field each player has several processes, or two players would fill only one core."""
GROUP_SIZE = 32
"""A large field is split into groups, and only two groups run at a time. Each process needs memory
and two open files, and a Mac allows 256 open files."""


class PlayedGame(NamedTuple):
    number: int
    first: str
    second: str
    winner: str | None
    moves: tuple[int, ...]
    fault: str = ""
    """The error for which the loser has forfeited the game, or ""."""

    @property
    def loser(self) -> str | None:
        return {self.first: self.second, self.second: self.first}.get(self.winner or "")

    def result(self, name: str) -> standings.PlayerResult:
        return "won" if name == self.winner else "lost" if name == self.loser else "tied"


class Fixture(NamedTuple):
    """A game that is to be played. The players are given by their index."""

    number: int
    first: int
    second: int
    copy: int
    """Which of each player's processes plays it."""
    seed: int


Round = list[Fixture]
"""Games that can be played at the same time, since no process is in two of them."""


class Tournament:
    """The games of a tournament. If `play` is interrupted, the finished ones are kept."""

    def __init__(self, players: Sequence[Player], rules: Rules, seconds: float | None) -> None:
        self.players, self.rules = players, rules
        self.unplayable: dict[str, str] = {}
        """Why each file that cannot play at all cannot. It forfeits to every player that can."""
        self._processes = [PlayerProcess(player, seconds) for player in players]
        self.played: list[PlayedGame] = []
        """The games in the order in which they have ended. Sorting gives the schedule's order."""

    def play(self, games: int, rng: Random, advance: Callable[[float], None]) -> None:
        """Let each pair play that many games. Each game advances the work by 1."""
        files = [process for process in self._processes if not process.player.level]
        with cores.working_with(files) as pool:
            list(cores.as_finished(pool.submit(self._try_to_load, each) for each in files))
        copies = min(games, ceil(FEWEST_PROCESSES / len(self.players)))
        for rounds in schedule(len(self.players), games, copies, rng):
            # A process starts when it is first needed, so only those of two groups ever do.
            fields = [[process.twin() for process in self._processes] for _ in range(copies)]
            with cores.working_with([process for field in fields for process in field]) as pool:
                for fixtures in rounds:
                    futures = [pool.submit(self._play, fields[f.copy], f) for f in fixtures]
                    for game in cores.as_finished(futures):
                        self.played += [game] if game else []
                        advance(1)

    def ranking(self) -> list[tuple[str, standings.Tally]]:
        """Return each player's name and results, from the winner down. A forfeit is a loss."""
        results: dict[str, list[standings.PlayerResult]] = {p.name: [] for p in self.players}
        for game in self.played:
            for name in (game.first, game.second):
                results[name].append(game.result(name))
        return standings.ranked(results)

    def _try_to_load(self, process: PlayerProcess) -> None:
        with closing(process):
            try:
                process.load()
            except CannotLoad as fault:
                self.unplayable[process.player.name] = str(fault)
        if process.function == "minimax" and self.rules.name != limits.CS50_RULES:
            self.unplayable[process.player.name] = limits.ONLY_3X3.format(rules=self.rules.name)

    def _play(self, field: list[PlayerProcess], fixture: Fixture) -> PlayedGame | None:
        """Play one game. There is none between two files that cannot play at all."""
        processes = {"X": field[fixture.first], "O": field[fixture.second]}
        first, second = (process.player.name for process in processes.values())
        if first in self.unplayable and second in self.unplayable:
            return None
        for loser, winner in ((first, second), (second, first)):
            if loser in self.unplayable:
                return PlayedGame(fixture.number, first, second, winner, (), self.unplayable[loser])
        position, moves, rng = self.rules.first, tuple[int, ...](), Random(fixture.seed)
        while not (outcome := position.outcome()):
            question = Question(self.rules.name, moves, rng.getrandbits(32))
            try:
                square = processes[position.turn].move(question).square
            except PlayerFault as fault:
                winner = second if position.turn == "X" else first
                return PlayedGame(fixture.number, first, second, winner, moves, str(fault))
            position, moves = position.play(square), (*moves, square)
        names = {"X": first, "O": second, None: None}
        return PlayedGame(fixture.number, first, second, names[outcome.winner], moves)


def schedule(size: int, games: int, copies: int, rng: Random) -> Iterator[list[Round]]:
    """Yield the rounds in which each pair of groups plays, for a field of that size."""
    meetings: dict[tuple[int, int], dict[tuple[int, int], Round]] = defaultdict(dict)
    for pair, (one, other) in enumerate(combinations(range(size), 2)):
        rounds = meetings[one // GROUP_SIZE, other // GROUP_SIZE]
        for game in range(games):
            first, second = (other, one) if game % 2 else (one, other)
            number = pair * games + game
            fixture = Fixture(number, first, second, game % copies, rng.getrandbits(32))
            # A player has only one partner with whom their indexes make a given sum.
            rounds.setdefault((game // copies, (one + other) % size), []).append(fixture)
    for rounds in meetings.values():
        yield list(rounds.values())
