"""Plays a tournament in which every pair of players meets, and they take turns to start.

A file may remember things from move to move. So that a seed gives the same games on any number of
cores, each process plays its games one at a time, in an order that is fixed beforehand.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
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
from tictactoe.players.process import CannotLoad, PlayerProcess, SlowReplies, TooSlow

HEADERS = (*standings.HEADERS, "Forfeits", "Points")
MOST_GAMES = 1_000_000
FEWEST_PROCESSES = 16
"""In a small field each player has several processes, or two players would fill only one core."""
GROUP_SIZE = 32
"""A large field is split into groups, and only two groups run at a time. Each process needs memory
and two open files, and a Mac allows 256 open files."""
EASY_GAMES = ((0, 1, 2, 4, 3, 5, 7), (4, 0, 8, 2, 1, 7))
"""The moves of two nearly finished 3x3 games. A player that is slow on both gets no extra time."""


class PlayedGame(NamedTuple):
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
        self._seconds = dict.fromkeys(players, seconds)
        self._slow_replies: dict[str, SlowReplies] = {player.name: {} for player in players}
        self._games: dict[int, PlayedGame] = {}

    @property
    def played(self) -> list[PlayedGame]:
        return [game for _, game in sorted(self._games.items())]

    def play(self, games: int, rng: Random, advance: Callable[[float], None]) -> None:
        """Let each pair play that many games. Each game advances the work by 1."""
        self._try_each_file()
        copies = min(games, ceil(FEWEST_PROCESSES / len(self.players)))
        for rounds in schedule(len(self.players), games, copies, rng):
            # A process starts when it is first needed, so only those of two groups ever do.
            fields = [list(map(self._new_process, self.players)) for _ in range(copies)]
            with cores.working_with([process for field in fields for process in field]) as pool:
                for fixtures in rounds:
                    games_played = cores.as_finished(pool, partial(self._play, fields), fixtures)
                    for fixture, game in games_played:
                        if game:
                            self._games[fixture.number] = game
                        advance(1)

    def _new_process(self, player: Player) -> PlayerProcess:
        return PlayerProcess(player, self._seconds[player], self._slow_replies[player.name])

    def _try_each_file(self) -> None:
        """Find the files that cannot play at all, and those that hang even on an easy board."""

        def try_out(process: PlayerProcess) -> str:
            with closing(process):
                try:
                    process.load()
                    if process.function == "minimax" and self.rules.name != limits.CS50_RULES:
                        return limits.ONLY_3X3.format(rules=self.rules.name)
                    if self._seconds[process.player] is None and self._always_hangs(process):
                        self._seconds[process.player] = limits.MOVE_SECONDS
                except CannotLoad as fault:
                    return str(fault)
            return ""

        processes = [self._new_process(player) for player in self.players if not player.level]
        with cores.working_with(processes) as pool:
            faults = dict(cores.as_finished(pool, try_out, processes))
        self.unplayable = {each.player.name: faults[each] for each in processes if faults[each]}

    def _always_hangs(self, process: PlayerProcess) -> bool:
        if self.rules.name != limits.CS50_RULES:
            return False
        questions = (Question(self.rules.name, moves, seed=0) for moves in EASY_GAMES)
        return all(isinstance(next(process.ask([each])), TooSlow) for each in questions)

    def _play(self, fields: list[list[PlayerProcess]], fixture: Fixture) -> PlayedGame | None:
        """Play one game. There is none between two files that cannot play at all."""
        field = fields[fixture.copy]
        processes = {"X": field[fixture.first], "O": field[fixture.second]}
        first, second = (process.player.name for process in processes.values())
        if first in self.unplayable and second in self.unplayable:
            return None
        for loser, winner in ((first, second), (second, first)):
            if loser in self.unplayable:
                return PlayedGame(first, second, winner, (), self.unplayable[loser])
        position, moves, rng = self.rules.first, tuple[int, ...](), Random(fixture.seed)
        while not (outcome := position.outcome()):
            question = Question(self.rules.name, moves, rng.getrandbits(32))
            try:
                square = processes[position.turn].move(question).square
            except PlayerFault as fault:
                winner = second if position.turn == "X" else first
                return PlayedGame(first, second, winner, moves, str(fault))
            position, moves = position.play(square), (*moves, square)
        names = {"X": first, "O": second, None: None}
        return PlayedGame(first, second, names[outcome.winner], moves)


def schedule(size: int, games: int, copies: int, rng: Random) -> Iterator[list[Round]]:
    """Yield the rounds in which each pair of groups plays, for a field of that size."""
    meetings: dict[tuple[int, int], dict[tuple[int, int], Round]] = defaultdict(dict)
    for pair, (one, other) in enumerate(combinations(range(size), 2)):
        rounds = meetings[one // GROUP_SIZE, other // GROUP_SIZE]
        for game in range(games):
            first, second = (other, one) if game % 2 else (one, other)
            fixture = Fixture(
                pair * games + game, first, second, game % copies, rng.getrandbits(32)
            )
            # A player has only one partner with whom their indexes make a given sum.
            rounds.setdefault((game // copies, (one + other) % size), []).append(fixture)
    for rounds in meetings.values():
        yield list(rounds.values())


def ranking(
    players: Sequence[Player], played: Sequence[PlayedGame]
) -> list[tuple[str, standings.Tally]]:
    """Return each player's name and results, from the winner down. A forfeit counts as a loss."""
    results: dict[str, list[standings.PlayerResult]] = {player.name: [] for player in players}
    for game in played:
        for name in (game.first, game.second):
            results[name].append(game.result(name))
    return standings.ranked(results)


def table(players: Sequence[Player], played: Sequence[PlayedGame]) -> list[tuple[str | float, ...]]:
    """Return a row under HEADERS for each player, from the winner down."""
    forfeits = Counter(game.loser for game in played if game.fault)
    return [
        (name, *tally, forfeits[name], tally.points) for name, tally in ranking(players, played)
    ]


def pairings(played: Sequence[PlayedGame]) -> dict[tuple[str, str], standings.Tally]:
    """Return each player's results against each opponent that they have met."""
    results = defaultdict(list)
    for game in played:
        results[game.first, game.second].append(game.result(game.first))
        results[game.second, game.first].append(game.result(game.second))
    return {pair: standings.count(own) for pair, own in results.items()}
