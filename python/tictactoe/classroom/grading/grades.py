"""Grades players on every unfinished 3x3 position, and gives each a mark."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from typing import NamedTuple

from tictactoe.classroom import cores
from tictactoe.classroom.grading import questioning
from tictactoe.classroom.grading.mistakes import WrongMove, most_basic, skill_tested
from tictactoe.classroom.grading.questioning import Advance, Replies
from tictactoe.game.audit import explore
from tictactoe.game.base import SIDES
from tictactoe.game.grid import grid_of
from tictactoe.game.mistake_kinds import Kind
from tictactoe.players import checks
from tictactoe.players.base import Player
from tictactoe.players.messages import Reply
from tictactoe.players.process import CannotLoad, PlayerProcess

FULL_MARK = 100


class Skill(NamedTuple):
    """How a player has done in the positions that test one of the five skills."""

    right: int
    tested: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.right, self.tested)

    @property
    def points(self) -> Fraction:
        """Its part of the mark. The share is squared, since guessing gets many positions right."""
        return self.share**2 * FULL_MARK / len(Kind)


class Grade(NamedTuple):
    player: Player
    error: str = ""
    """Why there is no player that can be loaded. The other fields are then empty."""
    load_errors: str = ""
    """The errors that its code raised without keeping the player from being defined."""
    positions: int = 0
    mistakes: Mapping[Kind, list[WrongMove]] = {}
    """The kinds that it makes. A position counts once, and the best example comes first."""
    skills: Mapping[Kind, Skill] = {}
    faults: Counter[str] = Counter()  # noqa: RUF012  (A grade is never changed.)
    """For each error, the number of positions in which it kept the player from moving."""
    slow: int = 0
    """The number of positions that timed out or were left out."""
    time_out: str = ""
    """The message of the first time-out, or ""."""
    gives_a_number_as_reason: bool = False
    uses_chance: bool = False
    defeat: list[str] | None = None
    """The squares of a shortest game that the player may lose."""
    can_be_beaten: str = ""
    """It is "yes", "no", "by forfeit", or "unknown" if a game may reach a slow position."""
    checks: Mapping[str, str | None] | None = None
    """For a CS50 file, a sentence about each function that is wrong, and None for the others."""

    @property
    def wrong(self) -> int:
        """The number of positions with a wrong move, or with an error in place of a move."""
        return sum(map(len, self.mistakes.values())) + self.faults.total()

    @property
    def mark(self) -> int:
        points = round(sum(skill.points for skill in self.skills.values()))
        return min(points, FULL_MARK - 1) if self.wrong or self.slow else points

    @property
    def failed_checks(self) -> dict[str, str]:
        return {function: why for function, why in (self.checks or {}).items() if why}


def grade_all(
    players: Sequence[Player],
    seconds: float | None,
    advance: Advance,
    finished: Callable[[Grade], None],
) -> None:
    """Grade as many players at a time as there are cores, and pass each grade to `finished`.

    Each player advances the work by 1. The members of a team share one grade.
    """
    teams = defaultdict(list)
    for player in players:
        teams[player._replace(name="", id="")].append(player)
    processes = [PlayerProcess(work, seconds) for work in teams]
    with cores.working_with(processes) as pool:
        futures = [pool.submit(_grade, process, advance) for process in processes]
        for position in questioning.POSITIONS:  # Find the right answers while the players think.
            skill_tested(position)
        for grade in cores.as_finished(futures):
            advance(len(teams[grade.player]) - 1)
            for member in teams[grade.player]:
                finished(grade._replace(player=member))


def _grade(process: PlayerProcess, advance: Advance) -> Grade:
    player = process.player
    if player.level:
        advance(1)
        return judge(player, questioning.ask_level(player.level))
    try:
        with closing(process):
            found = questioning.ask_file(process, advance)
            is_cs50 = process.function == "minimax"
            results = {name: process.check(name) for name in checks.FUNCTIONS} if is_cs50 else None
    except CannotLoad as fault:
        advance(1)
        return Grade(player, error=str(fault))
    return judge(player, found)._replace(checks=results, load_errors=process.load_errors)


def judge(player: Player, found: Replies) -> Grade:
    """Work out a grade from the player's answers in every position."""
    games = [explore(side, lambda position: found[position].squares) for side in SIDES]
    reached = {position for own, _ in games for position in own}
    defeat = min((lost for _, lost in games if lost), key=len, default=None)

    mistakes: dict[Kind, list[WrongMove]] = {kind: [] for kind in Kind}
    tested, right = Counter[Kind | None](), Counter[Kind | None]()
    # The best example is one that the player's own games reach, with as few marks as possible.
    for position in sorted(found, key=lambda position: position not in reached):
        reply, skill = found[position], skill_tested(position)
        tested[skill] += 1
        if reply.squares and not reply.fault:
            if mistake := most_basic(position, reply.squares):
                mistakes[mistake.kind].append(mistake)
            else:
                right[skill] += 1

    everything = found.values()
    slow = [reply for reply in everything if not (reply.squares or reply.fault)]
    return Grade(
        player=player,
        positions=len(found),
        mistakes={kind: own for kind, own in mistakes.items() if own},
        skills={kind: Skill(right[kind], tested[kind]) for kind in Kind},
        faults=Counter(reply.fault for reply in everything if reply.fault),
        slow=len(slow),
        time_out=next((reply.time_out for reply in slow if reply.time_out), ""),
        gives_a_number_as_reason=any(re.fullmatch(r"-?\d+", each.reason) for each in everything),
        uses_chance=any(reply.varies for reply in everything),
        defeat=list(map(grid_of(3).name, defeat)) if defeat else None,
        can_be_beaten="yes" if defeat else _without_defeat([found[each] for each in reached]),
    )


def _without_defeat(reached: list[Reply]) -> str:
    """Say whether a player that loses no game can be beaten in another way."""
    if any(reply.fault for reply in reached):
        return "by forfeit"
    return "no" if all(reply.squares for reply in reached) else "unknown"
