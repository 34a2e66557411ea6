"""What is sent to a player's process, and what comes back. Each travels as a JSON list."""

from collections.abc import Sequence
from typing import NamedTuple


class Question(NamedTuple):
    rules: str
    moves: Sequence[int]
    seed: int
    tries: int = 1
    """How often to ask at most, in order to see each move that the player may make."""
    is_thorough: bool = False
    """Whether to use every try, even if nothing new seems likely to come."""


class Reply(NamedTuple):
    squares: list[int]
    """Each square that it chose."""
    reason: str
    reading: str
    """How an answer of two numbers was read, or ""."""
    fault: str
    """The error that ended the tries, or ""."""
    used_random: bool
    """Whether it drew a number from the module `random`."""
