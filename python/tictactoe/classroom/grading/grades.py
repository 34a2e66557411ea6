"""Grades players on every unfinished 3x3 position, and gives each a mark."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tictactoe.classroom import cores
from tictactoe.classroom.grading import questioning
from tictactoe.classroom.grading.mistakes import (
    KINDS,
    MistakeKind,
    WrongMove,
    most_basic,
    skill_tested,
)
from tictactoe.classroom.grading.questioning import Advance, Answers
from tictactoe.game.audit import explore
from tictactoe.game.base import SIDES, BasePosition
from tictactoe.players import checks
from tictactoe.players.base import Player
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
        return self.share**2 * FULL_MARK / len(KINDS)


class Grade(NamedTuple):
    player: Player
    positions: int
    mistakes: dict[MistakeKind, list[WrongMove]]
    """A position counts once, under its most basic mistake. The best example comes first."""
    skills: dict[MistakeKind, Skill]
    faults: Counter[str]
    """For each error, the number of positions in which it kept the player from moving."""
    slow: int
    """The number of positions that timed out or were left out."""
    time_out: str
    """The message of the first time-out, or ""."""
    reading: str
    """How an answer of two numbers was understood, or ""."""
    uses_chance: bool
    defeat: tuple[int, ...] | None
    """A shortest game that the player may lose."""
    can_be_beaten: str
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


class NoGrade(NamedTuple):
    """A pupil who has handed in no player, or one that cannot be loaded."""

    player: Player
    why: str
    mark: int = 0


def grade_all(
    players: Sequence[Player],
    seconds: float | None,
    advance: Advance,
    finished: Callable[[Grade | NoGrade], None],
) -> None:
    """Grade as many players at a time as there are cores, and pass each grade to `finished`.

    Each player advances the work by 1.
    """
    positions = questioning.open_positions()
    processes = [PlayerProcess(player, seconds) for player in players]
    with cores.working_with(processes) as pool:
        grades = cores.as_finished(pool, partial(_grade, advance=advance), processes)
        for position in positions:  # Work out the right answers while the first players think.
            skill_tested(position)
        for _, grade in grades:
            finished(grade)


def _grade(process: PlayerProcess, advance: Advance) -> Grade | NoGrade:
    player = process.player
    if player.level:
        advance(1)
        return _judge(player, questioning.ask_level(player.level))
    try:
        with closing(process):
            found = questioning.ask_file(process, advance)
            is_cs50 = process.function == "minimax"
            results = {name: process.check(name) for name in checks.FUNCTIONS} if is_cs50 else None
    except CannotLoad as fault:
        advance(1)
        return NoGrade(player, str(fault))
    return _judge(player, found)._replace(checks=results)


def _judge(player: Player, found: dict[BasePosition, Answers]) -> Grade:
    games = [explore(side, lambda position: found[position].squares) for side in SIDES]
    reached = {position for game in games for position in game.reached}
    defeat = min((game.defeat for game in games if game.defeat), key=len, default=None)

    mistakes: dict[MistakeKind, list[WrongMove]] = {kind: [] for kind in KINDS}
    tested, right = Counter[MistakeKind | None](), Counter[MistakeKind | None]()
    # The best example is one that the player's own games reach, with as few marks as possible.
    for position in sorted(found, key=lambda position: position not in reached):
        answers, skill = found[position], skill_tested(position)
        tested[skill] += 1
        if answers.squares and not answers.fault:
            if mistake := most_basic(position, answers.squares):
                mistakes[mistake.kind].append(mistake)
            else:
                right[skill] += 1

    everything = found.values()
    slow = [answers for answers in everything if not (answers.squares or answers.fault)]
    return Grade(
        player=player,
        positions=len(found),
        mistakes=mistakes,
        skills={kind: Skill(right[kind], tested[kind]) for kind in KINDS},
        faults=Counter(answers.fault for answers in everything if answers.fault),
        slow=len(slow),
        time_out=next((answers.time_out for answers in slow if answers.time_out), ""),
        reading=next((answers.reading for answers in everything if answers.reading), ""),
        uses_chance=any(answers.vary for answers in everything),
        defeat=defeat,
        can_be_beaten="yes" if defeat else _without_defeat([found[each] for each in reached]),
    )


def _without_defeat(reached: list[Answers]) -> str:
    """Say whether a player that loses no game can be beaten in another way."""
    if any(answers.fault for answers in reached):
        return "by forfeit"
    return "no" if all(answers.squares for answers in reached) else "unknown"
