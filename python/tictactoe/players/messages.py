"""What is sent to a player's process, and what comes back. Each travels as a JSON list."""

from collections.abc import Sequence
from typing import NamedTuple

CPU_TIME_OUT = "Timeout (CPU)"
"""The line that a process writes when its CPU time is used up. Its stack follows."""


class TimeLimit(NamedTuple):
    cpu: float
    """Seconds of CPU time, or 0 if only the clock counts."""
    clock: float


class Question(NamedTuple):
    """A request for the player's move, after those moves."""

    rules: str
    moves: Sequence[int]
    seed: int
    tries: int = 1
    """How often to ask at most, in order to see each move that the player may make."""
    is_thorough: bool = False
    """Whether to use every try, even if the answer seems unlikely to change."""


class Reply(NamedTuple):
    """The answer to any request. After loading, `reason` names the function that plays."""

    squares: Sequence[int] = ()
    """Each square that the player chose."""
    reason: str = ""
    fault: str = ""
    """The error that ended the tries, or ""."""
    used_random: bool = False
    """Whether the player drew a number from the module `random`."""
    cpu_seconds: float = 0
    has_ended: bool = False
    """Whether the process has ended instead of answering. `fault` or `time_out` says why."""
    time_out: str = ""

    @property
    def problem(self) -> str:
        return self.fault or self.time_out

    @property
    def varies(self) -> bool:
        return len(self.squares) + bool(self.fault) > 1
