"""Plays a tournament in which every pair of players meets, and they take turns to start.

A file may remember things from move to move. So that a seed gives the same games on any number of
cores, each player plays its games one at a time, in an order that is fixed beforehand.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from itertools import combinations
from random import Random
from typing import NamedTuple

from tictactoe.classroom import cores
from tictactoe.game.base import SIDES
from tictactoe.game.rules import Rules
from tictactoe.match.game_state import Game
from tictactoe.match.names import DRAW
from tictactoe.match.records import Record, new_record, standings
from tictactoe.match.standings import Tally
from tictactoe.players import limits
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.messages import Question
from tictactoe.players.process import CannotLoad, PlayerProcess

MOST_GAMES = 1_000_000
FORFEITED = " forfeited: "
GROUP_SIZE = 32
"""A large field is split into groups, and only two groups run at a time. Each process needs memory
and two open files, and a Mac allows 256 open files."""


class Fixture(NamedTuple):
    """A game that is to be played. The players are given by their index."""

    number: int
    first: int
    second: int
    seed: int


Round = list[Fixture]
"""Games that can be played at the same time, since no player is in two of them."""


class Tournament:
    """The games of a tournament. If `play` is interrupted, the finished ones are kept."""

    def __init__(self, players: Sequence[Player], rules: Rules, seconds: float | None) -> None:
        self.players, self.rules = players, rules
        self.unplayable: dict[str, str] = {}
        """Why each file that cannot play at all cannot. It forfeits to every player that can."""
        self._processes = [PlayerProcess(player, seconds) for player in players]
        self.played: list[Record] = []
        """The games in the order in which they have ended. Only a forfeit has a note."""

    def play(self, games: int, rng: Random, advance: Callable[[float], None]) -> None:
        """Let each pair play that many games. Each game advances the work by 1."""
        files = [process for process in self._processes if not process.player.level]
        with cores.working_with(files) as pool:
            list(cores.as_finished(pool.submit(self._try_to_load, each) for each in files))
        for rounds in schedule(len(self.players), games, rng):
            # A process starts when it is first needed, so only those of two groups ever do.
            with cores.working_with(self._processes) as pool:
                for fixtures in rounds:
                    for game in cores.as_finished(pool.submit(self._play, f) for f in fixtures):
                        self.played += [game] if game else []
                        advance(1)

    def ranking(self) -> list[tuple[str, Tally]]:
        """Return each player's name and results, from the winner down. A forfeit is a loss."""
        ranked = dict(standings(self.played))
        return [*ranked.items(), *((p.name, Tally()) for p in self.players if p.name not in ranked)]

    def _try_to_load(self, process: PlayerProcess) -> None:
        with closing(process):
            try:
                process.load()
            except CannotLoad as fault:
                self.unplayable[process.player.name] = str(fault)
        if process.function == "minimax" and self.rules.name != limits.CS50_RULES:
            self.unplayable[process.player.name] = limits.ONLY_3X3.format(rules=self.rules.name)

    def _play(self, fixture: Fixture) -> Record | None:
        """Play one game. There is none between two files that cannot play at all."""
        processes = {"X": self._processes[fixture.first], "O": self._processes[fixture.second]}
        first, second = (process.player.name for process in processes.values())
        position, moves, rng = self.rules.first, tuple[int, ...](), Random(fixture.seed)

        def record(winner: str, note: str = "") -> Record:
            game = Game(self.rules.name, level="", moves=moves, marks=SIDES)
            played = new_record(game, (first, second), datetime.now())
            return played._replace(number=fixture.number, winner=winner, note=note)

        def forfeit(loser: str, fault: object) -> Record:
            return record(second if loser == first else first, f"{loser}{FORFEITED}{fault}")

        if absent := [name for name in (first, second) if name in self.unplayable]:
            return forfeit(absent[0], self.unplayable[absent[0]]) if len(absent) == 1 else None
        while not (outcome := position.outcome()):
            process = processes[position.turn]
            try:
                square = process.move(Question(self.rules.name, moves, rng.getrandbits(32))).square
            except PlayerFault as fault:
                return forfeit(process.player.name, fault)
            position, moves = position.play(square), (*moves, square)
        return record(processes[outcome.winner].player.name if outcome.winner else DRAW)


def schedule(size: int, games: int, rng: Random) -> Iterator[list[Round]]:
    """Yield the rounds in which each pair of groups plays, for a field of that size."""
    meetings: dict[tuple[int, int], dict[tuple[int, int], Round]] = defaultdict(dict)
    for pair, (one, other) in enumerate(combinations(range(size), 2)):
        rounds = meetings[one // GROUP_SIZE, other // GROUP_SIZE]
        for game in range(games):
            first, second = (other, one) if game % 2 else (one, other)
            fixture = Fixture(pair * games + game + 1, first, second, rng.getrandbits(32))
            # A player has only one partner with whom their indexes make a given sum.
            rounds.setdefault((game, (one + other) % size), []).append(fixture)
    for rounds in meetings.values():
        yield list(rounds.values())
